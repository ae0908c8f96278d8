// optimizer/builder/dispatch.h: choosing by an object's shape. One shape: a guard. A few: a chain of tests.
#pragma once

#include "optimizer/builder/builder.h"

namespace hunch::ir {

// Shapes for which an access is the same.
struct Arm {
  ShapeIds shapes;
  Handler handler;
  uint64_t hits = 0;
};
using Arms = std::vector<Arm>;

// What the slot has seen, narrowed by what is known of this object; or that knowledge alone, if the slot is no help.
std::vector<CacheEntry> shapes_to_expect(Emitter& out, const Activation& frame, PropertySlot& slot, Node* object,
                                         PropertyKey key);

// Tests the arms' shapes in turn, with a guard for the last. Merges what `build_arm` gives for each arm and the object,
// which is refined to that arm's shapes.
Node* dispatch(Emitter& out, Node* object, const Arms& arms, const std::function<Node*(const Arm&, Node*)>& build_arm);

}  // namespace hunch::ir
