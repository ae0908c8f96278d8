// shell/run.h: runs a program to its end: its scripts, its entry, and then whatever they have scheduled.
#pragma once

#include "engine/runtime.h"
#include "shell/options.h"

namespace hunch {

// Reports any error on standard error, and returns the exit status. The runtime can still be inspected afterwards.
int run_program(Runtime& runtime, const RunOptions& options);

}  // namespace hunch
