// reports/deopts_report.h: `hunch deopts`: the exits and invalidations of a run, grouped by site.
#pragma once

#include "reports/selection.h"
#include "reports/text.h"

namespace hunch {

// The failures of the guards that one operation had for one reason, or the invalidations that one write caused.
struct DeoptGroup {
  struct Member {
    const Version* version;
    const FailedGuard* deopt;  // Null for an invalidation.
  };
  bool is_invalidation() const { return !members[0].deopt; }

  Location at;
  std::string reason;
  uint64_t count = 0;
  std::vector<Member> members;  // Never empty.
};

// The most frequent first.
std::vector<DeoptGroup> group_deopts(const Recording& recording, const Selection& selection);
void write_deopts(Text& text, const Recording& recording, const std::vector<DeoptGroup>& groups);

}  // namespace hunch
