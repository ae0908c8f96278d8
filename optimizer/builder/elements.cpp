#include "optimizer/builder/elements.h"

#include "optimizer/builder/dense_elements.h"
#include "optimizer/builder/dispatch.h"
#include "optimizer/builder/strings.h"
#include "optimizer/builder/typed_arrays.h"

namespace hunch::ir {
namespace {

using Kind = Handler::Kind;

// Dense elements are stored alike whatever their kind, so arrays share one arm, and other objects another.
bool can_share(Handler one, Handler other) {
  bool are_dense = one.is_dense_element() && other.is_dense_element();
  return one == other || (are_dense && one.is(Kind::ArrayElement) == other.is(Kind::ArrayElement));
}

// Gives no arms if any shape needs the general path.
Arms plan(Emitter& out, const std::vector<CacheEntry>& entries, Access access, Absence absence) {
  Arms arms;
  for (const CacheEntry& entry : entries) {
    Handler handler = compute_element_handler(out.vm, entry.shape, access);
    if (handler.is(Kind::Generic)) return {};
    bool may_add = handler.is_dense_element() && is_store(access) && absence == Absence::Expected;
    if (may_add && !out.vm.shapes[entry.shape]->is_extensible()) return {};
    bool may_meet_hole = absence == Absence::Expected || (is_store(access) && !is_packed(handler.elements_kind()));
    bool consults_prototypes = may_meet_hole && !handler.is(Kind::TypedElement) && access != Access::Define;
    if (consults_prototypes && !out.assumptions.assume_no_inherited_elements({entry.shape})) return {};
    auto same = std::ranges::find_if(arms, [handler](const Arm& arm) { return can_share(arm.handler, handler); });
    if (same == arms.end()) same = arms.insert(same, {{}, handler, 0});
    same->shapes.push_back(entry.shape);
    same->hits += uint64_t{entry.hits} + 1;
  }
  return arms;
}

Node* index_for(Emitter& out, const PropertySlot& slot, Node* key) {
  Node* index = unboxed(key);
  if (slot.has_seen(PropertySlot::double_key) && out.type_of(index) != Type::Int32) index = to_float64(out, index);
  if (index->rep != Rep::Float64) return to_int32(out, index);
  return out.check(Op::CheckedToInt32, DeoptReason::NotInt32, {index}, MinusZero::Ignored);
}

Node* count_elements(Emitter& out, const Arm& arm, Node* object) {
  if (arm.handler.is(Kind::TypedElement)) return typed_array_length(out, object);
  if (arm.handler.is(Kind::StringElement)) return string_length(out, object);
  return DenseElements(out, object, arm.shapes).length();
}

// Jumps to `absent`, or exits if that is null, unless there is an element.
Node* load_present_element(Emitter& out, const Arm& arm, Node* object, Node* index, Label* absent) {
  Node* count = count_elements(out, arm, object);
  index = absent ? jump_unless_in_bounds(out, index, count, *absent, 0.9) : guard_bounds(out, index, count);
  if (!out.is_reachable()) return out.undefined();
  if (arm.handler.is(Kind::StringElement)) return out.emit(Op::FromCodeUnit, {code_unit_at(out, object, index)});
  if (arm.handler.is_dense_element()) return DenseElements(out, object, arm.shapes).load(index, absent);
  return load_typed(out, {arm.handler.elements_kind()}, typed_array_bytes(out, object, arm.shapes), index);
}

Node* load_element(Emitter& out, const Arm& arm, Node* object, Node* index, Absence absence, Access access) {
  Label absent;
  Label done;
  Node* element = load_present_element(out, arm, object, index, absence == Absence::Expected ? &absent : nullptr);
  out.jump(done, {access == Access::Has ? out.boolean(true) : element});
  out.bind(absent);
  // A negative number is a name like any other, except to a typed array.
  if (out.is_reachable() && !arm.handler.is(Kind::TypedElement))
    out.guard(out.emit(Op::LessEqual, {out.int32(0), index}), DeoptReason::OutOfBounds, index);
  out.jump(done, {access == Access::Has ? out.boolean(false) : out.undefined()});
  return out.bind_value(done);
}

void store_typed_element(Emitter& out, const Activation& frame, const Arm& arm, Node* array, Node* index, Node* value,
                         Absence absence) {
  TypedAccess access{arm.handler.elements_kind()};
  value = admit_to_typed_elements(out, frame, access, value);
  Node* length = typed_array_length(out, array);
  Label done;
  index = absence == Absence::Expected ? jump_unless_in_bounds(out, index, length, done, 0.99)
                                       : guard_bounds(out, index, length);
  out.write(Op::StoreTyped, {typed_array_bytes(out, array, arm.shapes), value, index}, access);
  out.jump(done);
  out.bind(done);
}

}  // namespace

ShapeIds plain_array_shapes(Realm& realm) {
  using enum ElementsKind;
  ShapeIds shapes;
  for (ElementsKind kind : {PackedInt32, HoleyInt32, PackedDouble, HoleyDouble, PackedAny, HoleyAny})
    shapes.push_back(realm.array_shape(kind)->id());
  return shapes;
}

bool are_dense(Vm& vm, const ShapeIds& shapes) {
  return std::ranges::all_of(
      shapes, [&vm](ShapeId id) { return id >= ShapeId::FirstObject && is_dense(vm.shapes[id]->elements_kind()); });
}

Node* try_element_access(Emitter& out, const Activation& frame, PropertySlot& slot, Node* object, Node* key,
                         Node* value) {
  bool is_unsure = slot.has_seen(PropertySlot::uncached) || slot.has_seen(PropertySlot::name_key);
  if (is_unsure && (key->rep != Rep::Int32 || frame.caution() > 0)) return nullptr;
  std::vector<CacheEntry> entries = shapes_to_expect(out, frame, slot, object, {});
  if (entries.empty() && slot.state == CacheState::Megamorphic && !slot.has_seen(PropertySlot::other_receiver)) {
    for (ShapeId shape : plain_array_shapes(frame.realm())) entries.push_back({shape, 1, {}});
  }
  auto expected_if = [&](auto event) { return slot.has_seen(event) || frame.caution() > 0; };
  Absence absence = expected_if(PropertySlot::absent_element) ? Absence::Expected : Absence::Exits;
  Widening widening = expected_if(PropertySlot::widened_elements) ? Widening::Expected : Widening::Exits;
  Arms arms = plan(out, entries, slot.access, absence);
  if (arms.empty()) return nullptr;
  Node* index = index_for(out, slot, key);
  return dispatch(out, object, arms, [&](const Arm& arm, Node* refined) {
    if (!value) return load_element(out, arm, refined, index, absence, slot.access);
    if (arm.handler.is(Kind::TypedElement)) {
      store_typed_element(out, frame, arm, refined, index, value, absence);
    } else {
      DenseElements(out, refined, arm.shapes).store(index, value, absence, widening);
    }
    return out.undefined();
  });
}

}  // namespace hunch::ir
