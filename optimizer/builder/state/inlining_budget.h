// optimizer/builder/state/inlining_budget.h: decides which calls are inlined, and counts what that has cost.
#pragma once

#include "optimizer/builder/state/activation.h"

namespace hunch::ir {

class InliningBudget {
 public:
  explicit InliningBudget(Effort effort);

  // Why the function cannot be inlined into `caller` at a call of that frequency, or null.
  const char* refusal(FunctionInfo& function, const Activation& caller, double frequency) const;
  void spend_on(FunctionInfo& function) { spent_ += function.code()->bytecode.size(); }

 private:
  const size_t total_;
  size_t spent_ = 0;
};

}  // namespace hunch::ir
