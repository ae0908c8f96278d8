// reports/findings/work/work_group.h: the samples of one kind of work at one site, and what they say of all its calls.
#pragma once

#include "reports/findings/evidence.h"

namespace hunch {

struct WorkGroup {
  double mean_size() const { return elements / calls; }

  Work work{};
  const Stacks::Site* site = nullptr;  // In the program's own code. For a loop of its own, the loop.
  std::string_view builtin;            // That the site called, if any.
  FrameIndex frame;                    // The stack with the most work.
  std::vector<uint64_t> sizes;         // In the order of time.
  // Estimates.
  double calls = 0;
  double elements = 0;
  double repeated_elements = 0;
  uint64_t largest = 0;
};

enum class Grouping : bool { BySite, BySiteAndCaller };

// Those with the most elements first, and no more than are worth looking at.
std::vector<WorkGroup> group_work(const Recording& recording, std::initializer_list<Work> kinds, Grouping grouping);

// Adds to the causes and the notes the loop that repeats this frame's work, and the calls that lead from it.
void blame_repetition(const Evidence& evidence, Finding& finding, FrameIndex frame);

// To two significant digits, as an estimate deserves.
std::string format_estimate(double count);

}  // namespace hunch
