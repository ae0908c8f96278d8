// shell/outputs/destination.cpp: follows a name's symbolic links, up to one that stands for a descriptor.
#include "shell/outputs/destination.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cstring>
#include <filesystem>

#include "host/files.h"

namespace hunch {

namespace fs = std::filesystem;

Destination Destination::find(const std::string& name) {
  constexpr int most_links = 40;
  if (name == "-") return {.name = name, .kind = Kind::Descriptor, .descriptor = STDOUT_FILENO};
  const Destination stream{.name = name, .kind = Kind::Stream, .path = name};
  fs::path path = name;
  for (int links = 0; links < most_links; links++) {
    fs::path directory = real_path(directory_of(path));
    if (directory.empty() || !path.has_filename()) return stream;
    path = directory / path.filename();
    std::error_code error;
    fs::file_type type = fs::symlink_status(path, error).type();
    if (type == fs::file_type::regular || type == fs::file_type::not_found) return {.name = name, .path = path};
    if (type != fs::file_type::symlink) return stream;
    // The links in /proc lead to what a process has open, which may have another name by now, or none.
    if (directory == real_path("/proc/self/fd"))
      return {.name = name, .kind = Kind::Descriptor, .descriptor = std::stoi(path.filename())};
    if (directory.native().starts_with("/proc/")) return stream;
    path = directory / fs::read_symlink(path, error);
  }
  return stream;
}

int Destination::open_stream() const {
  if (kind == Kind::Descriptor) return fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
  return open(path.c_str(), O_WRONLY | O_APPEND | O_NOCTTY | O_CLOEXEC);
}

void Destination::report_failure(int error) const {
  bool is_reader_done = error == EPIPE && descriptor == STDOUT_FILENO;  // As after `| head`.
  if (!is_reader_done) report_failure(std::strerror(error));
}

void Destination::report_failure(std::string_view cause) const {
  write_all(STDERR_FILENO, fmt::format("hunch: cannot write {}: {}\n", name == "-" ? "standard output" : name, cause));
}

}  // namespace hunch
