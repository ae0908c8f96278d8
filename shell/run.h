// shell/run.h: runs a program to its end: its scripts, its entry, and then whatever they have scheduled.
#pragma once

#include "engine/runtime.h"
#include "shell/options.h"

namespace hunch {

struct RunResult {
  int status;
  bool failed_to_load;  // It ended because one of its files could not be read, parsed or linked.
  std::string error;    // The report of the exception that nothing caught, if there was one.
};

// Reports any error on standard error. The runtime can still be inspected afterwards.
RunResult run_program(Runtime& runtime, const RunOptions& options);

}  // namespace hunch
