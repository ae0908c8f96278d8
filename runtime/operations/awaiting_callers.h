// runtime/operations/awaiting_callers.h: finds the async functions that wait for the running job, for stacks.
#pragma once

#include "runtime/tiers.h"

namespace hunch {

// Innermost first, each at its `await`, until there are `limit` frames. It stops at a promise that several wait for.
void append_awaiting_callers(Vm& vm, size_t limit, std::vector<StackFrame>& frames);

}  // namespace hunch
