#include "optimizer/builder/dispatch.h"

namespace hunch::ir {

// Whether the slot lists every shape that it has met, and none of these.
static bool has_met_only_others(PropertySlot& slot, const Shapes& shapes) {
  if (slot.count == 0 || slot.state == CacheState::Megamorphic) return false;
  for (size_t i = 0; i < slot.count; i++) {
    if (std::ranges::binary_search(shapes.ids, slot.entry(i).shape)) return false;
  }
  return true;
}

// Null if nothing hints at them.
static const Shapes* hinted_shapes(Emitter& out, const Activation& frame, PropertySlot& slot, Node* object) {
  const Shapes* known = known_shapes(out, object);
  if (known || frame.caution() > 0) return known;
  const Shapes* likely = likely_shapes(out, object);
  // Then a call, such as that for `{...other}`, has changed the shape that the object had.
  bool is_outdated = likely && !constant_object(object) && has_met_only_others(slot, *likely);
  return is_outdated ? nullptr : likely;
}

std::vector<CacheEntry> shapes_to_expect(Emitter& out, const Activation& frame, PropertySlot& slot, Node* object,
                                         PropertyKey key) {
  const Shapes* known = hinted_shapes(out, frame, slot, object);
  std::vector<CacheEntry> expected;
  slot.sort_by_hits();
  for (size_t i = 0; i < slot.count && slot.key == key && frame.may_bet(); i++) {
    CacheEntry entry = slot.entry(i);
    if (known && !std::ranges::binary_search(known->ids, entry.shape)) continue;
    // The slot holds it weakly, and planning the access may allocate.
    if (entry.shape >= ShapeId::FirstObject) out.cell(out.vm.shapes[entry.shape]);
    expected.push_back(entry);
  }
  if (known && expected.empty()) {
    for (ShapeId shape : known->ids) expected.push_back({shape, 1, {}});
  }
  return expected;
}

// Numbers and booleans have no cell to hold a shape.
static std::optional<Type> type_instead_of_shape(const Arm& arm) {
  if (arm.shapes[0] == ShapeId::Number) return Type::Number;
  if (arm.shapes[0] == ShapeId::Boolean) return Type::Boolean;
  return {};
}

Node* dispatch(Emitter& out, Node* object, const Arms& arms, const std::function<Node*(const Arm&, Node*)>& build_arm) {
  uint64_t remaining = 0;
  for (const Arm& arm : arms) remaining += arm.hits;
  Label done;
  for (const Arm& arm : arms) {
    std::optional<Type> type = type_instead_of_shape(arm);
    Path otherwise;
    if (&arm != &arms.back()) {
      Node* matches = type ? has_type(out, object, *type) : has_shapes(out, object, arm.shapes);
      otherwise = out.split(matches, static_cast<double>(arm.hits) / static_cast<double>(remaining));
    }
    remaining -= arm.hits;
    // After a test, this only gives the refinement.
    Node* refined = type ? guard_type(out, object, *type) : guard_shapes(out, object, arm.shapes);
    if (out.is_reachable()) out.jump(done, {build_arm(arm, refined)});
    out.resume(std::move(otherwise));
  }
  return out.bind_value(done);
}

}  // namespace hunch::ir
