// reports/explain_report.h: `hunch explain`: each finding as a compiler would put an error, in at most 12 lines.
#pragma once

#include "reports/gate/verdict.h"
#include "reports/text.h"

namespace hunch {

// Such as `about 31 ms (15% of the run)`.
std::string describe_cost(const Recording& recording, const Finding& finding);
void write_findings(Text& text, const Recording& recording, const Verdict& verdict);

}  // namespace hunch
