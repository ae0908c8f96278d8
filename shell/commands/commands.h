// shell/commands/commands.h: carries out `hunch ir`, `deopts`, `ics`, `explain` and `diff`.
#pragma once

#include <string>
#include <vector>

#include "shell/options.h"

namespace hunch {

struct ReportRequest {
  enum class Command : uint8_t { Ir, Deopts, Ics, Explain, Diff };
  Command command{};
  RunOptions run;
  std::vector<std::string> logs;  // Instead of a run: one, or for `diff` two.
  std::string output = "-";
  std::vector<std::string> functions;
  bool wants_json = false;
  bool wants_all = false;
  std::string form = "graph";
  bool wants_passes = false;
  std::string page;
  std::vector<std::string> denied_kinds;
};

// Returns the exit status.
int make_report(const ReportRequest& request);

}  // namespace hunch
