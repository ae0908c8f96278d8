// shell/commands/commands.h: carries out `hunch ir`, `deopts`, `ics`, `explain`, `profile` and `diff`.
#pragma once

#include <string>
#include <vector>

#include "reports/ir_report.h"
#include "reports/profile/breakdown.h"
#include "shell/options.h"

namespace hunch {

struct ReportRequest {
  enum class Command : uint8_t { Ir, Deopts, Ics, Explain, Profile, Diff };
  Command command{};
  RunOptions run;
  std::vector<std::string> logs;  // Instead of a run: one, or for `diff` two.
  std::string output = "-";
  std::vector<std::string> functions;
  bool wants_json = false;
  bool wants_all = false;
  ProfileView view = ProfileView::Function;
  IrChoice ir;
  bool wants_passes = false;
  bool wants_glossary = false;
  std::string page;  // A path, or empty for none. So are the next two.
  std::string sarif;
  std::string baseline;
  std::vector<std::string> denied_kinds;
};

// Returns the exit status.
int make_report(const ReportRequest& request);

}  // namespace hunch
