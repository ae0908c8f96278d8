#include "optimizer/builder/guards.h"

namespace hunch::ir {
namespace {

// The refinement that proves the value's present shapes, or null.
Node* with_known_shapes(Emitter& out, Node* value) {
  Fact fact = out.facts().about(value);
  if (fact.has_shapes_now()) return fact.refined;
  if (fact.refined->has_own_shapes() && out.assumptions.assume_stable(fact.refined->shapes->ids)) return fact.refined;
  Object* object = constant_object(value);
  if (!object || !out.assumptions.assume_stable(object->shape_id())) return nullptr;
  fact.value->shapes = out.assumptions.tested_shapes({object->shape_id()});
  return fact.value;
}

bool are_among(const Shapes* known, const ShapeIds& wanted) {
  return known && std::ranges::all_of(known->ids, [&](ShapeId id) { return std::ranges::count(wanted, id) != 0; });
}

// A guard that cannot pass still has to exit, but nothing follows it.
Node* add_guard(Emitter& out, Op op, Node* value, Type wanted, Payload payload, DeoptReason reason) {
  Node* refined = out.check(op, reason, {value}, payload);
  if (may_be(value->type, wanted)) {
    out.facts().learn(refined);
  } else {
    out.terminate(Op::Unreachable);
  }
  return refined;
}

}  // namespace

const Shapes* known_shapes(Emitter& out, Node* value) {
  if (Node* refined = with_known_shapes(out, value)) return refined->shapes;
  return out.type_of(value) == Type::String ? out.assumptions.shapes({ShapeId::String}) : nullptr;
}

const Shapes* likely_shapes(Emitter& out, Node* value) {
  if (const Shapes* known = known_shapes(out, value)) return known;
  if (Object* object = constant_object(value)) return out.assumptions.shapes({object->shape_id()});
  return out.facts().about(value).likely_shapes;
}

Node* has_type(Emitter& out, Node* value, Type type) {
  Type known = out.type_of(value);
  if (is(known, type) || !may_be(known, type)) return out.boolean(may_be(known, type));
  return out.emit(Op::HasType, {out.tagged(value)}, type);
}

Node* has_shapes(Emitter& out, Node* value, const ShapeIds& shapes) {
  if (are_among(known_shapes(out, value), shapes)) return out.boolean(true);
  return out.emit(Op::HasShape, {out.tagged(value)}, out.assumptions.tested_shapes(shapes));
}

Node* is_same(Emitter& out, Node* left, Node* right) {
  return out.emit(Op::Equal, {out.tagged(left), out.tagged(right)});
}

Node* is_true(Emitter& out, Node* result) { return is_same(out, result, out.boolean(true)); }

Node* guard_type(Emitter& out, Node* value, Type type, DeoptReason reason) {
  value = out.tagged(value);
  return is(value->type, type) ? value : add_guard(out, Op::GuardType, value, type, type, reason);
}

Node* guard_not_hole(Emitter& out, Node* value, DeoptReason reason) {
  return may_be(value->type, Type::Hole) ? guard_type(out, value, Type::Any - Type::Hole, reason) : value;
}

Node* guard_shapes(Emitter& out, Node* value, const ShapeIds& shapes, DeoptReason reason) {
  if (Node* refined = with_known_shapes(out, value); refined && are_among(refined->shapes, shapes)) return refined;
  value = out.tagged(value);
  if (value->type == Type::String && std::ranges::count(shapes, ShapeId::String) != 0) return value;
  const Shapes* tested = out.assumptions.tested_shapes(shapes);
  return add_guard(out, Op::GuardShape, value, tested->type, tested, reason);
}

Node* guard_value(Emitter& out, Node* value, const Cell* expected, DeoptReason reason) {
  Node* constant = out.cell(expected);
  out.check(Op::GuardValue, reason, {out.tagged(value), constant});
  return constant;
}

Node* guard_bounds(Emitter& out, Node* index, Node* length) {
  return out.check(Op::GuardBounds, DeoptReason::OutOfBounds, {index, length});
}

Node* jump_unless_in_bounds(Emitter& out, Node* index, Node* length, Label& label, double probability, Values values) {
  out.jump_unless(out.emit(Op::UnsignedLess, {index, length}), label, probability, std::move(values));
  return out.emit(Op::InBounds, {index, length});
}

Node* to_int32(Emitter& out, Node* value, DeoptReason reason) {
  value = unboxed(value);
  if (value->rep == Rep::Int32) return value;
  if (value->rep == Rep::Float64) return out.check(Op::CheckedToInt32, reason, {value});
  Node* integer = out.check(Op::GuardInt32, reason, {out.tagged(value)});
  // Not Int32: the guard may later come to accept a whole double, and a second one is removed anyway.
  if (may_be(out.type_of(value), Type::Number)) out.refine(value, Type::Number, nullptr, integer);
  return integer;
}

Node* to_float64(Emitter& out, Node* value, DeoptReason reason) {
  return to_float64(out, value, Oddballs::Fail, reason);
}

Node* to_float64(Emitter& out, Node* value, Oddballs oddballs, DeoptReason reason) {
  value = unboxed(value);
  if (value->rep == Rep::Float64) return value;
  if (value->rep == Rep::Bool && oddballs == Oddballs::Convert) value = out.emit(Op::BoolToInt32, {value});
  if (value->rep == Rep::Int32) return out.emit(Op::Int32ToFloat64, {value});
  value = out.tagged(value);
  if (is(value->type, Type::Number)) return out.emit(Op::UnboxNumber, {value});
  Node* number = out.check(Op::GuardNumber, reason, {value}, oddballs);
  Type accepted = oddballs == Oddballs::Convert ? Type::Number | Type::Oddball : Type::Number;
  if (may_be(value->type, accepted)) out.refine(value, accepted, nullptr, number);
  return number;
}

}  // namespace hunch::ir
