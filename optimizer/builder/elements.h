// optimizer/builder/elements.h: indexed properties: of arrays, typed arrays and strings.
#pragma once

#include "optimizer/builder/builder.h"

namespace hunch::ir {

ShapeIds plain_array_shapes(Realm& realm);
bool are_dense(Vm& vm, const ShapeIds& shapes);

// `value` is null for a load. Gives null if the access needs the general path.
Node* try_element_access(Emitter& out, const Activation& frame, PropertySlot& slot, Node* object, Node* key,
                         Node* value);

}  // namespace hunch::ir
