// runtime/regexp/candidates.h: skips the positions at which no match can start, for the matcher and for machine code.
#pragma once

#include "runtime/regexp/program.h"

namespace hunch::regexp {

// The first position from `start` to `last` that fits the plan's prefix, or one past `last`. There must be a prefix.
// Defined for both widths.
template <typename Unit>
int32_t find_candidate(const SearchPlan& plan, const Unit* subject, int32_t start, int32_t last);

}  // namespace hunch::regexp
