// shell/outputs/replace_file.cpp: writes a draft beside the file, and renames it once it is whole.
#include "shell/outputs/replace_file.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <random>

#include "host/files.h"

namespace hunch {
namespace {

int error_of(int result) { return result < 0 ? errno : 0; }

// While it exists, the signals that ask the process to end wait, so that they leave nothing half done.
class EndingPostponed {
 public:
  EndingPostponed() {
    sigset_t endings;
    sigemptyset(&endings);
    for (int signal : {SIGINT, SIGTERM, SIGHUP}) sigaddset(&endings, signal);
    pthread_sigmask(SIG_BLOCK, &endings, &earlier_mask_);
  }
  EndingPostponed(const EndingPostponed&) = delete;
  ~EndingPostponed() { pthread_sigmask(SIG_SETMASK, &earlier_mask_, nullptr); }

 private:
  sigset_t earlier_mask_;
};

int replace_by_renaming(const std::string& path, const std::function<int(int, const std::string&)>& fill) {
  EndingPostponed postponed;
  struct stat earlier;
  bool has_earlier = stat(path.c_str(), &earlier) == 0;
  std::string draft_path = fmt::format("{}/.hunch-{:08x}", directory_of(path), std::random_device()());
  int draft = open(draft_path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, has_earlier ? 0600 : 0666);
  if (draft < 0) return errno;
  int error = fill(draft, draft_path);
  if (has_earlier) {
    // Few users may give a file away, and some file systems have no permissions.
    static_cast<void>(!fchown(draft, earlier.st_uid, earlier.st_gid));
    fchmod(draft, earlier.st_mode & ACCESSPERMS);
  }
  if (error == 0) error = error_of(fsync(draft));
  close(draft);
  if (error == 0) error = error_of(rename(draft_path.c_str(), path.c_str()));
  if (error != 0) unlink(draft_path.c_str());
  return error;
}

// The space is reserved first, so a full disk is met before anything has changed.
int replace_in_place(const std::string& path, std::string_view contents) {
  EndingPostponed postponed;
  int file = open(path.c_str(), O_WRONLY | O_CLOEXEC);
  if (file < 0) return errno;
  auto size = static_cast<off_t>(contents.size());
  int error = size == 0 ? 0 : posix_fallocate(file, 0, size);
  if (error == 0) error = write_all(file, contents);
  if (error == 0) error = error_of(ftruncate(file, size));
  close(file);
  return error;
}

}  // namespace

int replace_file(const std::string& path, std::string_view contents) {
  int error = replace_by_renaming(path, [&](int draft, const std::string&) { return write_all(draft, contents); });
  // The file may be writable though its directory is not, or be mounted into a container by itself.
  bool is_name_fixed = error == EACCES || error == EPERM || error == EROFS || error == EBUSY;
  return is_name_fixed && is_file(path) ? replace_in_place(path, contents) : error;
}

int replace_file_by_draft(const std::string& path, const std::function<int(const std::string&)>& fill) {
  if (int error = check_replaceable(path)) return error;
  return replace_by_renaming(path, [&](int, const std::string& draft_path) { return fill(draft_path); });
}

int check_replaceable(const std::string& path) {
  if (is_file(path)) return error_of(access(path.c_str(), W_OK));
  return error_of(access(directory_of(path).c_str(), W_OK | X_OK));
}

}  // namespace hunch
