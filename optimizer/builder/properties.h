// optimizer/builder/properties.h: property accesses: by the shapes that the slot has seen, or else by a call.
#pragma once

#include "optimizer/builder/builder.h"

namespace hunch::ir {

// `value` is null for a load.
Node* build_keyed(Builder& builder, PropertySlot& slot, Node* object, Node* key, Node* value);

}  // namespace hunch::ir
