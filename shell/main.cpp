// shell/main.cpp: the `hunch` program: picks the command.
#include <unistd.h>

#include <cstdio>

#include "shell/exit_status.h"
#include "shell/reports/command_options.h"
#include "shell/reports/observed_run.h"
#include "shell/signals.h"

int main(int argc, char** argv) {
  using namespace hunch;
  install_signal_handlers();
  std::vector<std::string> words(argv + 1, argv + argc);
  if (std::optional<int> status = try_report_command(words)) {
    std::fflush(stdout);
    _exit(*status);
  }
  bool says_run = !words.empty() && words[0] == "run";
  if (says_run) words.erase(words.begin());

  RunOptions options;
  if (std::optional<int> status = parse_run_command(std::move(words), options)) return *status;
  if (says_run && !options.names_a_program()) {
    std::fputs("hunch: run needs a FILE\n", stderr);
    return exit_status::wrong_usage;
  }
  _exit(run_observed(options));  // Nothing is left unwritten, and a compilation may still be running.
}
