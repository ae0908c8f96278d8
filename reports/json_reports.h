// reports/json_reports.h: the reports as JSON, for scripts and for other tools.
#pragma once

#include "reports/diff_report.h"
#include "reports/gate/verdict.h"

namespace hunch {

std::string findings_as_json(const Recording& recording, const Verdict& verdict);
std::string deopts_as_json(const Recording& recording, const std::vector<DeoptGroup>& groups);
std::string ics_as_json(const Recording& recording, const std::vector<const CacheSite*>& sites);
std::string comparison_as_json(const RunComparison& comparison);

}  // namespace hunch
