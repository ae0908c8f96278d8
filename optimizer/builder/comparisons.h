// optimizer/builder/comparisons.h: comparisons and tests, as values and as conditional jumps.
#pragma once

#include "optimizer/builder/builder.h"

namespace hunch::ir {

Node* is_truthy(Emitter& out, const Activation& frame, Node* value, Seen seen = {});

}  // namespace hunch::ir
