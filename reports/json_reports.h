// reports/json_reports.h: the reports as JSON, for scripts and for other tools.
#pragma once

#include "reports/diff_report.h"

namespace hunch {

std::string findings_as_json(const Recording& recording, const std::vector<Finding>& findings);
std::string deopts_as_json(const Recording& recording, const std::vector<DeoptGroup>& groups);
std::string ics_as_json(const Recording& recording, const std::vector<const CacheSite*>& sites);
std::string comparison_as_json(const RunComparison& comparison);
// In the format of Chrome's `.cpuprofile`. The recording needs stacks.
std::string cpu_profile_as_json(const Recording& recording);

}  // namespace hunch
