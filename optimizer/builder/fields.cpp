#include "optimizer/builder/fields.h"

#include "optimizer/builder/allocation.h"
#include "optimizer/helpers/helpers.h"

namespace hunch::ir {
namespace {

Facts::Place place_of(Shape& owner) { return Facts::Place{reinterpret_cast<uintptr_t>(&owner)}; }

Field describe(Emitter& out, Shape& owner, FieldType type) {
  Field field{.key = owner.key(), .offset = owner.offset().bytes, .region = out.region_for(owner.key().bits())};
  switch (type.representation) {
    case Representation::None:
    case Representation::Any: break;
    case Representation::Int32: field.storage = Storage::Int32; break;
    case Representation::Double: field.storage = Storage::Double; break;
    case Representation::Number:
      field.storage = Storage::Number;
      field.type = Type::Number;
      break;
    case Representation::Object:
      field.type = type.shape == ShapeId::None ? Type::Object : type_of_kind(out.vm.shapes[type.shape]->object_kind());
      break;
  }
  return field;
}

Node* slots_of(Emitter& out, Node* object, const Shapes* shapes) {
  return out.load(object, field::part_of(shapes, field::slots));
}

// Completes the description, and gives the cell that has the field: the object, or its slots.
Node* find_holder(Emitter& out, Node* object, const ShapeIds& shapes, Shape& owner, Field& field) {
  field.owner_shapes = out.assumptions.shapes(shapes);
  field.owner = owner.offset().is_in_object ? Type::Object : Type::ValueArray;
  return owner.offset().is_in_object ? object : slots_of(out, object, field.owner_shapes);
}

// Gives null unless the field is constant and its value is known.
Node* constant_content(Emitter& out, Node* object, const ShapeIds& shapes, Shape& owner) {
  Assumptions& assumptions = out.assumptions;
  if (!owner.is_field_constant() || !assumptions.may_assume(BreakReason::ConstantChanged)) return nullptr;
  Node* content = shapes.size() == 1 ? out.facts().content_of(object, place_of(owner)) : nullptr;
  Object* known = constant_object(object);
  if (known && known->shape_id() == shapes[0] && assumptions.assume_stable(known->shape_id()))
    content = out.constant(known->field(owner.offset()));
  if (content) assumptions.assume(owner.field_constant_assumption());
  return content;
}

FieldType assume_field_type(Emitter& out, const ShapeIds& shapes, PropertyKey key) {
  auto owner_in = [&](ShapeId id) { return out.vm.shapes[id]->find_field(key); };
  FieldType type = owner_in(shapes[0])->field_type();
  bool is_shared = std::ranges::all_of(shapes, [&](ShapeId id) { return owner_in(id)->field_type() == type; });
  if (!is_shared || type.representation == Representation::Any ||
      !out.assumptions.may_assume(BreakReason::FieldTypeChanged))
    return {Representation::Any};
  for (ShapeId id : shapes) out.assumptions.assume(owner_in(id)->field_type_assumption());
  return type;
}

void make_room(Emitter& out, Node* object, const Shapes* shapes, uint32_t slot_count) {
  Label ready;
  Node* needed = out.int32(slot_count);
  Node* capacity = out.load(slots_of(out, object, shapes), field::capacity);
  out.jump_unless(out.emit(Op::Less, {capacity, needed}), ready, 0.2);
  out.call_leaf(HELPER(helpers::grow_slots), {object, needed}, Type::None, region::slot_pointers);
  out.jump(ready);
  out.bind(ready);
}

}  // namespace

Field describe_field(Emitter& out, Shape& owner) {
  Field field = describe(out, owner, owner.field_type());
  if (field.type == Type::Value) field.type = Type::Any;
  return field;
}

Node* admit_to_field(Emitter& out, Shape& owner, Node* value) {
  constexpr DeoptReason reason = DeoptReason::UnexpectedFieldValue;
  FieldType type = owner.field_type();
  // A stale type would only be stricter, so this is not for safety: it replaces code that would keep failing.
  if (type.representation != Representation::Any && out.assumptions.may_assume(BreakReason::FieldTypeChanged))
    out.assumptions.assume(owner.field_type_assumption());
  switch (type.representation) {
    case Representation::None: out.deoptimize(reason); return out.undefined();
    case Representation::Int32: return to_int32(out, value, reason);
    case Representation::Double: return to_float64(out, value, reason);
    case Representation::Number: return guard_type(out, value, Type::Number, reason);
    case Representation::Object:
      if (type.shape == ShapeId::None) return guard_type(out, value, Type::Object, reason);
      return guard_shapes(out, value, {type.shape}, reason);
    case Representation::Any: return out.tagged(value);
  }
  unreachable();
}

void note_first_value(Emitter& out, Node* object, Shape& owner, Node* value) {
  if (origin(object)->op == Op::Allocate && owner.is_field_constant())
    out.facts().learn_content(object, place_of(owner), unboxed(value));
}

Node* load_field(Emitter& out, Node* object, const ShapeIds& shapes, PropertyKey key) {
  Shape& owner = *out.vm.shapes[shapes[0]]->find_field(key);
  if (Node* content = constant_content(out, object, shapes, owner)) return content;
  FieldType type = assume_field_type(out, shapes, key);
  Field field = describe(out, owner, type);
  if (type.shape != ShapeId::None && out.assumptions.assume_stable(type.shape))
    field.shapes = out.assumptions.tested_shapes({type.shape});
  Node* holder = find_holder(out, object, shapes, owner, field);
  return out.load(holder, field);
}

void store_field(Emitter& out, Node* object, const ShapeIds& shapes, PropertyKey key, Node* value) {
  Shape& owner = *out.vm.shapes[shapes[0]]->find_field(key);
  Field field = describe_field(out, owner);
  value = admit_to_field(out, owner, value);
  Node* holder = find_holder(out, object, shapes, owner, field);
  out.store(holder, field, value);
}

void add_field(Emitter& out, Node* object, const ShapeIds& shapes, Shape& next, Node* value) {
  constexpr uint32_t first_slot_count = 3;
  const Shapes* before = out.assumptions.shapes(shapes);
  Field field = describe_field(out, next);
  value = admit_to_field(out, next, value);
  if (!next.offset().is_in_object && next.out_of_line_count() == 1) {
    out.store(object, field::slots, allocate_values(out, first_slot_count, {out.graph.keep(field)}, {value}));
  } else {
    if (!next.offset().is_in_object) make_room(out, object, before, next.out_of_line_count());
    Node* holder = find_holder(out, object, shapes, next, field);
    out.write(Op::AddField, {holder, value}, out.graph.keep(field));
  }
  note_first_value(out, object, next, value);
  out.store_shape(object, *before, next.id());
}

}  // namespace hunch::ir
