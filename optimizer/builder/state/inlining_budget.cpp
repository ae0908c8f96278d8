#include "optimizer/builder/state/inlining_budget.h"

namespace hunch::ir {

// Sizes are in bytes of bytecode. LLVM's time grows faster than the graph, so the budget is what keeps it short.
constexpr size_t tiny_function = 160;
constexpr size_t largest_inlined_function = 2000;
constexpr size_t thorough_budget = 6000;
constexpr size_t quick_budget = 500;
constexpr size_t deepest_inlining = 8;
constexpr double lowest_frequency = 0.08;
constexpr double lowest_frequency_in_loop = 1.5;

InliningBudget::InliningBudget(Effort effort) : total_(effort == Effort::Quick ? quick_budget : thorough_budget) {}

const char* InliningBudget::refusal(FunctionInfo& function, const Activation& caller, double frequency) const {
  constexpr const char* used_up = "the caller's inlining budget is used up";
  FeedbackVector* vector = FeedbackVector::of(function);
  if (!vector || vector->call_count == 0) return "it had never run";
  size_t size = function.code()->bytecode.size();
  if (size > largest_inlined_function) return "it is too large";
  size_t depth = 0;
  size_t recursion = 0;
  for (const Activation* frame = &caller; frame; frame = frame->caller) {
    depth++;
    if (&frame->vector == vector) recursion++;
  }
  if (depth > deepest_inlining) return "the call is nested too deeply";
  if (recursion > (size <= 2 * tiny_function ? 1 : 0)) return "it is recursive";
  if (function.vm().is_stack_full()) return "the stack was nearly full";
  if (size <= tiny_function) return spent_ > 2 * total_ ? used_up : nullptr;
  if (frequency < lowest_frequency) return "the call is rare";
  // Calls in loops may use all of the budget, and others part of it.
  size_t limit = frequency > lowest_frequency_in_loop ? total_ : total_ * 2 / 3;
  return spent_ + size > limit ? used_up : nullptr;
}

}  // namespace hunch::ir
