// reports/gate/sarif.h: findings in SARIF 2.1.0, which code-review tools show beside the lines that they concern.
#pragma once

#include "reports/gate/verdict.h"

namespace hunch {

std::string findings_as_sarif(const Recording& recording, const Verdict& verdict, const char* hunch_version);

}  // namespace hunch
