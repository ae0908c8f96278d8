// reports/gate/verdict.h: which findings a user is shown, and why each of the others is not.
#pragma once

#include "reports/gate/baseline.h"
#include "reports/ics_report.h"

namespace hunch {

// Each list has the costliest first.
struct Verdict {
  double covered_ms() const;

  std::vector<Finding> shown;
  std::vector<Finding> minor;    // Too cheap to matter.
  std::vector<Finding> known;    // The baseline has them.
  std::vector<Finding> ignored;  // By a comment.
  bool has_baseline = false;
  std::vector<std::string> warnings;  // Of mistakes in comments.
};

// `baseline` may be null.
Verdict judge(const Recording& recording, const Selection& selection, Extent extent, const Baseline* baseline);

}  // namespace hunch
