// reports/diff_report.h: `hunch diff`: the findings and deopts that a change to a program removed or added.
#pragma once

#include "reports/deopts_report.h"
#include "reports/findings/finding.h"
#include "reports/ics_report.h"

namespace hunch {

template <class Item>
struct Difference {
  std::vector<Item> removed;
  std::vector<Item> added;
  std::vector<std::pair<Item, Item>> kept;
};

struct RunComparison {
  const Recording& before;
  const Recording& after;
  Difference<Finding> findings;
  Difference<DeoptGroup> deopts;
};

struct SelectedRun {
  const Recording& recording;
  const Selection& selection;
};

RunComparison compare_runs(SelectedRun before, SelectedRun after);
void write_comparison(Text& text, const RunComparison& comparison, Extent extent);

}  // namespace hunch
