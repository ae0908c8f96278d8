// shell/outputs/clashes.h: finds, before anything runs, an output that would destroy something of the user's.
#pragma once

#include "shell/options.h"

namespace hunch {

// The files that a command names besides those in its RunOptions. An empty name stands for none.
struct CommandFiles {
  std::vector<std::string> inputs;
  std::vector<std::string> outputs;
};

// Whether an output is an input, another output or source code. If so, says that on standard error.
bool has_clashing_files(const RunOptions& options, CommandFiles files = {});

}  // namespace hunch
