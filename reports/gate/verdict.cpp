// reports/gate/verdict.cpp: asks the comments first, then the cost, and then the baseline.
#include "reports/gate/verdict.h"

#include "reports/gate/ignore_comments.h"

namespace hunch {

double Verdict::covered_ms() const {
  double ms = 0;
  for (const Finding& finding : shown) ms += finding.estimated_ms();
  return ms;
}

Verdict judge(const Recording& recording, const Selection& selection, Extent extent, const Baseline* baseline) {
  const IgnoreComments comments(recording);
  Verdict verdict{.has_baseline = baseline != nullptr, .warnings = comments.mistakes()};
  for (Finding& finding : diagnose(recording)) {
    if (!concerns(finding, selection)) continue;
    if (comments.ignores(finding)) {
      verdict.ignored.push_back(std::move(finding));
    } else if (!finding.matters && extent != Extent::Everything) {
      verdict.minor.push_back(std::move(finding));
    } else if (baseline && baseline->has(recording, finding)) {
      verdict.known.push_back(std::move(finding));
    } else {
      verdict.shown.push_back(std::move(finding));
    }
  }
  return verdict;
}

}  // namespace hunch
