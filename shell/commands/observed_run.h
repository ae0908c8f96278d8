// shell/commands/observed_run.h: runs a program with a recorder, and writes whatever its options ask for.
#pragma once

#include "engine/events/recorder.h"
#include "reports/recording.h"
#include "shell/options.h"
#include "shell/outputs/whole_output.h"

namespace hunch {

struct ObservedRun {
  int status;
  bool has_started = false;  // If not, there is nothing to report.
  EarlierFile earlier_reports = EarlierFile::Replace;
};

// `recording`, if given, gets every event, and `wanted` says which listings. Ask `has_clashing_files` first.
// The runtime is left for the system to take back, which is much faster than destroying it.
ObservedRun run_observed(const RunOptions& options, Recording* recording = nullptr, RecorderOptions wanted = {});

}  // namespace hunch
