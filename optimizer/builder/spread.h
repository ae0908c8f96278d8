// optimizer/builder/spread.h: `f(...rest)` and `[...pair, x]` become plain calls and literals where the arrays were
// made in this graph.
#pragma once

#include "optimizer/builder/builder.h"

namespace hunch::ir {

// The elements, behind guards. Empty unless the array is new, short and packed.
std::optional<Values> try_read_new_array(Emitter& out, const Activation& frame, Node* array);
// For AppendSpread and AppendElements. Gives an array to use in place of the first argument, or null if it takes a
// call.
Node* try_append(Emitter& out, const Activation& frame, Intrinsic intrinsic, const Values& arguments);

}  // namespace hunch::ir
