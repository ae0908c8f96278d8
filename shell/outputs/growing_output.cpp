// shell/outputs/growing_output.cpp: locks the file, and writes it in place, where a reader such as `tail` can follow.
#include "shell/outputs/growing_output.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "engine/events/log.h"
#include "host/files.h"
#include "shell/outputs/replace_file.h"

namespace hunch {

constexpr const char* loaded_by_the_program = "the program loads that file";

GrowingOutput::GrowingOutput(const std::string& name) : destination_(Destination::find(name)) {
  if (is_a_file()) {
    open_file();
    return;
  }
  descriptor_ = destination_.open_stream();
  if (descriptor_ < 0) {
    check(errno);
    return;
  }
  // Everyone may write to a terminal or to /dev/null at once.
  struct stat status;
  bool is_named_pipe =
      destination_.kind == Destination::Kind::Stream && fstat(descriptor_, &status) == 0 && S_ISFIFO(status.st_mode);
  if (is_named_pipe) become_the_only_writer();
}

GrowingOutput::~GrowingOutput() {
  if (is_new_ && !has_begun_) unlink(destination_.path.c_str());
  if (descriptor_ >= 0) close(descriptor_);
}

void GrowingOutput::open_file() {
  bool was_missing = !is_file(destination_.path);
  descriptor_ = open(destination_.path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
  if (descriptor_ < 0) return check(errno);
  if (become_the_only_writer()) is_new_ = was_missing;
}

// A file system that has no locks is no reason to go without the output.
bool GrowingOutput::become_the_only_writer() {
  bool is_taken = flock(descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
  if (is_taken) fail("another run is writing it");
  return !is_taken;
}

void GrowingOutput::empty_the_file() {
  if (was_loaded(destination_.path)) return fail(loaded_by_the_program);
  if (!is_new_ && !read_start(destination_.path, log_opening.size()).starts_with(log_opening)) {
    std::string contents;
    if (read_file(destination_.path, contents) == 0) displaced_ = std::move(contents);
  }
  if (ftruncate(descriptor_, 0) != 0) check(errno);
}

void GrowingOutput::append(std::string_view bytes) {
  if (!has_failed_ && !has_begun_ && is_a_file()) empty_the_file();
  if (has_failed_) return;
  has_begun_ = true;
  check(write_all(descriptor_, bytes));
}

void GrowingOutput::finish() {
  if (!is_a_file() || !was_loaded(destination_.path)) return;
  if (!has_failed_) fail(loaded_by_the_program);
  if (displaced_) check(replace_file(destination_.path, *displaced_));
}

void GrowingOutput::check(int error) {
  if (error == 0) return;
  has_failed_ = true;
  destination_.report_failure(error);
}

void GrowingOutput::fail(std::string_view cause) {
  has_failed_ = true;
  destination_.report_failure(cause);
}

}  // namespace hunch
