// optimizer/builder/for_in.h: `for-in`. While an object keeps the shape that its keys were listed for, each key is an
// own property in a known slot.
#pragma once

#include "optimizer/builder/builder.h"

namespace hunch::ir {

// Jumps to `done` with the value, if `key` comes from a `for-in` over an object of this one's shape.
void try_load_listed(Emitter& out, Node* object, Node* key, Label& done);
// Likewise with `true`, for `hasOwnProperty`.
void try_find_listed(Emitter& out, Node* object, Node* key, Label& done);

}  // namespace hunch::ir
