// reports/profile/profile_report.h: `hunch profile`, for people and for scripts.
#pragma once

#include "reports/ics_report.h"
#include "reports/profile/breakdown.h"

namespace hunch {

void write_profile(Text& text, const Recording& recording, const Breakdown& breakdown, Extent extent);
std::string profile_as_json(const Recording& recording, const Breakdown& breakdown);

// Such as `priceOf`, `(collector)` or `the top level of a.js`.
std::string label_of(const ProfileRow& row);

}  // namespace hunch
