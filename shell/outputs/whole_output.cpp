// shell/outputs/whole_output.cpp: writes to a stream, or replaces a file.
#include "shell/outputs/whole_output.h"

#include <fmt/core.h>
#include <unistd.h>

#include "host/files.h"
#include "shell/outputs/replace_file.h"

namespace hunch {

WholeOutput::WholeOutput(const std::string& name) : destination_(Destination::find(name)) {
  if (destination_.kind == Destination::Kind::File) {
    check(check_replaceable(destination_.path));
    return;
  }
  stream_ = destination_.open_stream();
  if (stream_ < 0) check(errno);
}

WholeOutput::~WholeOutput() {
  if (stream_ >= 0) close(stream_);
}

void WholeOutput::check(int error) {
  if (error == 0) return;
  has_failed_ = true;
  destination_.report_failure(error);
}

void WholeOutput::write(std::string_view contents, EarlierFile earlier) {
  if (has_failed_) return;
  if (destination_.kind != Destination::Kind::File) {
    check(write_all(stream_, contents));
  } else if (was_loaded(destination_.path)) {
    has_failed_ = true;
    destination_.report_failure("the program loads that file");
  } else if (earlier == EarlierFile::Keep && is_file(destination_.path)) {
    write_all(STDERR_FILENO,
              fmt::format("hunch: {} is left as it was, as a part of the program did not load\n", destination_.name));
  } else {
    check(replace_file(destination_.path, contents));
  }
}

}  // namespace hunch
