// optimizer/builder/named_access.h: a named property of an object whose shape is one of a few.
#pragma once

#include "optimizer/builder/builder.h"

namespace hunch::ir {

struct NamedAccess {
  PropertySlot& slot;
  Node* object;
  PropertyKey key;
  Node* value = nullptr;     // Null for a load.
  Node* receiver = nullptr;  // For a getter, if it is not the object.
};

// Gives null if it needs the general path.
Node* try_named_access(Builder& builder, const NamedAccess& access);

}  // namespace hunch::ir
