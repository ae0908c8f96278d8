#include "engine/api/log_file.h"

#include <sys/file.h>
#include <unistd.h>

#include "engine/events/log.h"

namespace hunch::v1::detail {

LogFile::LogFile(std::filesystem::path path)
    : path_(std::move(path)), file_(std::fopen(path_.c_str(), "a+e"), std::fclose) {
  if (!file_) fail(errno);
  if (std::filesystem::is_regular_file(path_)) discard_earlier_log();
}

void LogFile::discard_earlier_log() {
  int descriptor = fileno(file_.get());
  bool is_taken = flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
  if (is_taken) fail(EBUSY, ", which another engine is writing");
  char start[log_opening.size()];
  ssize_t count = pread(descriptor, start, sizeof(start), 0);
  if (count < 0) fail(errno);
  if (count != 0 && std::string_view(start, count) != log_opening) fail(EEXIST, ", which is no earlier log");
  if (ftruncate(descriptor, 0) != 0) fail(errno);
}

void LogFile::receive(const hunch::Event& event) {
  if (write_error_ != 0) return;
  std::string line = format_event(event) + '\n';
  if (std::fputs(line.c_str(), file_.get()) == EOF) write_error_ = errno;
}

void LogFile::flush() {
  if (write_error_ == 0 && std::fflush(file_.get()) == EOF) write_error_ = errno;
}

void LogFile::close() {
  flush();
  if (std::fclose(file_.release()) == EOF && write_error_ == 0) write_error_ = errno;
  if (write_error_ != 0) fail(write_error_);
}

void LogFile::fail(int error, const char* detail) const {
  throw std::system_error(error, std::generic_category(), "hunch::Engine: cannot write " + path_.string() + detail);
}

}  // namespace hunch::v1::detail
