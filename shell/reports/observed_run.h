// shell/reports/observed_run.h: runs a program with a recorder, and writes whatever its options ask for.
#pragma once

#include "engine/events/recorder.h"
#include "shell/options.h"
#include "shell/reports/recording.h"

namespace hunch {

// Whether it is wrong to write to one of `outputs`, because it is also an input or another output. Says so if it is.
bool has_clashing_files(const RunOptions& options, std::vector<std::string> inputs, std::vector<std::string> outputs);

// Returns the exit status. `recording`, if given, gets every event, and `wanted` says which listings.
// The runtime is left for the system to take back, which is much faster than destroying it.
int run_observed(const RunOptions& options, Recording* recording = nullptr, RecorderOptions wanted = {});

}  // namespace hunch
