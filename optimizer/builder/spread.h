// optimizer/builder/spread.h: `f(...rest)` and `[...pair, x]` become plain calls and literals where the arrays were
// made in this graph.
#pragma once

#include "optimizer/builder/builder.h"

namespace hunch::ir {

// For AppendSpread and AppendElements. Gives an array to use in place of the first argument, or null if it takes a
// call.
Node* try_append(Emitter& out, const Activation& frame, Intrinsic intrinsic, const Values& arguments);

}  // namespace hunch::ir
