// optimizer/loops/hole_checks.h: looks for holes once, before a counted loop, among the elements that it will read.
#pragma once

#include "optimizer/loops/counted_loop.h"

namespace hunch::ir {

// `hoisted` has the checks that are now made before the loop.
void hoist_hole_checks(CountedLoop& counted, const NodeSet& hoisted);

}  // namespace hunch::ir
