// optimizer/builder/slot_summary.h: what any sort of feedback slot says, boiled down to what a bet is remembered by.
#pragma once

#include <optional>

#include "feedback/feedback_vector.h"

namespace hunch::ir {

struct SlotSummary {
  bool has_run = true;
  size_t evidence = 0;  // Changes when the slot has learned something, and not when it only counts.
};

// Empty if the instruction has no slot.
std::optional<SlotSummary> summarize_slot(FeedbackVector& vector, BytecodeOffset offset);

}  // namespace hunch::ir
