// shell/reports/output_file.cpp: the system calls behind output_file.h.
#include "shell/reports/output_file.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cstring>
#include <utility>

#include "shell/files.h"

namespace hunch {

OutputFile::OutputFile(const std::string& path) : path_(path) {
  if (path == "-") {
    descriptor_ = STDOUT_FILENO;
    return;
  }
  descriptor_ = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  is_new_ = descriptor_ >= 0;
  if (!is_new_ && errno == EEXIST) descriptor_ = open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
  if (descriptor_ < 0) fail(errno);
}

OutputFile::~OutputFile() {
  if (is_new_ && !is_written_) unlink(path_.c_str());
  if (descriptor_ >= 0 && path_ != "-") close(descriptor_);
}

void OutputFile::fail(int error) {
  has_failed_ = true;
  bool is_reader_done = error == EPIPE && path_ == "-";  // As after `| head`.
  if (!is_reader_done)
    write_all(STDERR_FILENO, fmt::format("hunch: cannot write {}: {}\n", path_ == "-" ? "standard output" : path_,
                                         std::strerror(error)));
}

void OutputFile::write(std::string_view bytes) {
  if (has_failed_) return;
  // A pipe or a device has nothing to cut, and says so with EINVAL.
  if (!std::exchange(is_written_, true) && path_ != "-" && ftruncate(descriptor_, 0) != 0 && errno != EINVAL)
    return fail(errno);
  if (int error = write_all(descriptor_, bytes)) fail(error);
}

}  // namespace hunch
