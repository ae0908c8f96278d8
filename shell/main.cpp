// shell/main.cpp: the `hunch` program: picks the command.
#include <fcntl.h>
#include <unistd.h>

#include <cstdio>

#include "shell/commands/command_options.h"
#include "shell/commands/observed_run.h"
#include "shell/exit_status.h"
#include "shell/outputs/clashes.h"
#include "shell/signals.h"

namespace hunch {
namespace {

// A new file gets the lowest free descriptor, and would be taken for the standard stream that has that number.
bool occupy_standard_descriptors() {
  for (int descriptor : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    bool is_closed = fcntl(descriptor, F_GETFD) < 0;
    if (is_closed && open("/dev/null", O_RDWR) < 0) return false;
  }
  return true;
}

int carry_out(std::vector<std::string> words) {
  if (std::optional<int> status = try_report_command(words)) return *status;
  bool says_run = !words.empty() && words[0] == "run";
  if (says_run) words.erase(words.begin());

  RunOptions options;
  if (std::optional<int> status = parse_run_command(std::move(words), options)) return *status;
  if (says_run && !options.names_a_program()) {
    std::fputs("hunch: run needs a FILE\n", stderr);
    return exit_status::wrong_usage;
  }
  if (has_clashing_files(options)) return exit_status::wrong_usage;
  return run_observed(options).status;
}

}  // namespace
}  // namespace hunch

int main(int argc, char** argv) {
  using namespace hunch;
  if (!occupy_standard_descriptors()) {
    std::perror("hunch: cannot open /dev/null in place of a closed standard stream");
    return exit_status::wrong_usage;
  }
  install_signal_handlers();
  int status = carry_out({argv + 1, argv + argc});
  std::fflush(stdout);
  end_process(status);
}
