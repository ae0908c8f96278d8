// reports/deopts_report.h: `hunch deopts`: the exits and invalidations of a run, grouped by site.
#pragma once

#include "reports/ics_report.h"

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
  double ms = 0;                // In the interpreter until new code was ready, and waiting for the compiler.
  std::vector<Member> members;  // Never empty.
};

// The most frequent first.
std::vector<DeoptGroup> group_deopts(const Recording& recording, const Selection& selection);
void write_deopts(Text& text, const Recording& recording, std::vector<DeoptGroup> groups, Extent extent);

}  // namespace hunch
