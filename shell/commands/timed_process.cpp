// shell/commands/timed_process.cpp: its output goes to files in memory, so that it never waits for a reader.
#include "shell/commands/timed_process.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <boost/container_hash/hash.hpp>
#include <cstring>

#include "engine/stopwatch.h"

namespace hunch {
namespace {

class Capture {
 public:
  Capture() = default;
  Capture(const Capture&) = delete;
  ~Capture() { close(descriptor); }

  // At most one piece.
  std::string read_from(off_t offset) const {
    std::string piece(piece_size, '\0');
    piece.resize(std::max<ssize_t>(0, pread(descriptor, piece.data(), piece.size(), offset)));
    return piece;
  }
  off_t size() const { return lseek(descriptor, 0, SEEK_END); }

  static constexpr off_t piece_size = 1 << 16;
  const int descriptor = memfd_create("output", MFD_CLOEXEC);
};

double milliseconds_of(timeval time) {
  return static_cast<double>(time.tv_sec) * 1e3 + static_cast<double>(time.tv_usec) / 1e3;
}

}  // namespace

TimedProcess TimedProcess::run(std::vector<std::string> words) {
  constexpr int status_of_signals = 128;
  const Capture output;
  const Capture errors;
  if (output.descriptor < 0 || errors.descriptor < 0)
    return {.problem = fmt::format("cannot keep the output of {}: {}", words[0], std::strerror(errno))};
  std::vector<char*> arguments;
  arguments.reserve(words.size() + 1);
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, output.descriptor, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, errors.descriptor, STDERR_FILENO);
  const Stopwatch clock;
  pid_t child = 0;
  int error = posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) return {.problem = fmt::format("cannot run {}: {}", words[0], std::strerror(error))};

  int ending = 0;
  rusage usage{};
  if (TEMP_FAILURE_RETRY(wait4(child, &ending, 0, &usage)) < 0)
    return {.problem = fmt::format("cannot wait for {}: {}", words[0], std::strerror(errno))};
  TimedProcess process{.status = WIFSIGNALED(ending) ? status_of_signals + WTERMSIG(ending) : WEXITSTATUS(ending),
                       .processor_ms = milliseconds_of(usage.ru_utime) + milliseconds_of(usage.ru_stime),
                       .wall_ms = clock.milliseconds(),
                       .last_errors = errors.read_from(std::max<off_t>(0, errors.size() - Capture::piece_size))};
  for (off_t offset = 0; offset < output.size(); offset += Capture::piece_size)
    boost::hash_combine(process.output_hash, output.read_from(offset));
  return process;
}

}  // namespace hunch
