// shell/commands/timed_process.h: runs a command to its end, without input, and measures it.
#pragma once

#include <string>
#include <vector>

namespace hunch {

struct TimedProcess {
  // The first word is looked for on the PATH.
  static TimedProcess run(std::vector<std::string> words);

  std::string problem;      // If it could not be started.
  int status = 0;           // As a shell has it: 128 more than the signal, if one ended it.
  double processor_ms = 0;  // Of all its threads.
  double wall_ms = 0;
  size_t output_hash = 0;
  std::string last_errors;  // The end of its standard error.
};

}  // namespace hunch
