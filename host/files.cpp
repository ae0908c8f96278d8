// host/files.cpp: the system calls behind files.h.
#include "host/files.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <climits>
#include <cstring>
#include <set>

#include "runtime/limits.h"

namespace hunch {
namespace {

constexpr int poll_milliseconds = 20;

bool wait_until_ready(int descriptor, short event) {
  pollfd request{.fd = descriptor, .events = event, .revents = 0};
  return poll(&request, 1, poll_milliseconds) > 0;
}

mode_t type_of_file(const std::string& path) {
  struct stat status;
  return path.find('\0') == std::string::npos && stat(path.c_str(), &status) == 0 ? status.st_mode & S_IFMT : 0;
}

std::set<FileIdentity>& loaded_files() {
  static std::set<FileIdentity> files;
  return files;
}

}  // namespace

int read_all(int descriptor, std::string& contents, Vm* vm) {
  constexpr size_t largest_file = INT32_MAX;
  struct stat status;
  if (fstat(descriptor, &status) != 0) return errno;
  if (static_cast<size_t>(status.st_size) > largest_file) return EFBIG;
  if (vm && require_memory(*vm, status.st_size).is_throw()) return EINTR;
  contents.resize(status.st_size + 1);
  for (size_t used = 0;;) {
    if (vm && vm->poll_interrupts().is_throw()) return EINTR;
    if (!S_ISREG(status.st_mode) && !wait_until_ready(descriptor, POLLIN)) continue;
    if (used > largest_file) return EFBIG;
    if (used == contents.size()) {
      if (vm && require_memory(*vm, used).is_throw()) return EINTR;
      contents.resize(std::max<size_t>(2 * used, 1 << 14));
    }
    ssize_t count = read(descriptor, contents.data() + used, contents.size() - used);
    if (count < 0 && errno != EINTR && errno != EAGAIN) return errno;
    if (count > 0) used += count;
    if (count != 0) continue;
    contents.resize(used);
    return 0;
  }
}

int read_file(const std::string& path, std::string& contents, Vm* vm) {
  int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return errno;
  int error = read_all(descriptor, contents, vm);
  close(descriptor);
  return error;
}

std::string read_start(const std::string& path, size_t size) {
  int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return {};
  std::string start(size, '\0');
  ssize_t count = read(descriptor, start.data(), size);
  close(descriptor);
  start.resize(std::max<ssize_t>(count, 0));
  return start;
}

int write_all(int descriptor, std::string_view bytes, Vm* vm) {
  while (!bytes.empty()) {
    ssize_t count = write(descriptor, bytes.data(), bytes.size());
    if (count >= 0) {
      bytes.remove_prefix(count);
    } else if (errno == EAGAIN) {
      wait_until_ready(descriptor, POLLOUT);
    } else if (errno != EINTR) {
      return errno;
    }
    if (!bytes.empty() && vm && is_told_to_stop(*vm)) return EINTR;
  }
  return 0;
}

TextFile TextFile::read(const std::string& path, Vm* vm) {
  if (std::optional<FileIdentity> identity = identify_file(path)) loaded_files().insert(*identity);
  TextFile file;
  int error = path == "-" ? read_all(STDIN_FILENO, file.text, vm) : read_file(path, file.text, vm);
  std::string_view start = std::string_view(file.text).substr(0, 4);
  bool is_utf16 = start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF") ||
                  (start.size() == 4 && ((!start[0] && !start[2]) || (!start[1] && !start[3])));
  const char* cause = error != 0                              ? std::strerror(error)
                      : is_utf16                              ? "it is UTF-16 or binary; save it as UTF-8"
                      : file.text.size() > String::max_length ? "it is larger than 512 MiB"
                                                              : nullptr;
  if (cause) file.problem = fmt::format("cannot read {}: {}", path == "-" ? "standard input" : path, cause);
  if (start.starts_with("\xEF\xBB\xBF")) file.text.erase(0, 3);
  return file;
}

std::optional<FileIdentity> identify_file(const std::string& path) {
  struct stat status;
  int result = path == "-" ? fstat(STDIN_FILENO, &status) : stat(path.c_str(), &status);
  if (result != 0) return std::nullopt;
  return FileIdentity{status.st_dev, status.st_ino};
}

bool was_loaded(const std::string& path) {
  std::optional<FileIdentity> identity = identify_file(path);
  return identity && loaded_files().contains(*identity);
}

bool is_file(const std::string& path) { return type_of_file(path) == S_IFREG; }
bool is_directory(const std::string& path) { return type_of_file(path) == S_IFDIR; }

std::string real_path(const std::string& path) {
  char resolved[PATH_MAX];
  return realpath(path.c_str(), resolved) ? resolved : "";
}

std::string path_of_this_program() {
  const char* launcher = std::getenv("HUNCH_LAUNCHER");
  return real_path(launcher ? launcher : "/proc/self/exe");
}

std::string directory_of(const std::string& path) {
  size_t slash = path.rfind('/');
  return slash == std::string::npos ? "." : path.substr(0, std::max<size_t>(slash, 1));
}

bool uses_color(int descriptor) {
  if (const char* forced = std::getenv("FORCE_COLOR")) return std::strcmp(forced, "0") != 0;
  const char* refused = std::getenv("NO_COLOR");
  const char* terminal = std::getenv("TERM");
  return isatty(descriptor) && !(refused && *refused) && !(terminal && std::strcmp(terminal, "dumb") == 0);
}

}  // namespace hunch
