// Folding comparisons, tests, and the guards and refinements that say nothing new.
#include "optimizer/folding/folder.h"

namespace hunch::ir {
namespace {

template <class Number>
bool compare(Op op, Number left, Number right) {
  if (op == Op::Equal) return left == right;
  return op == Op::LessEqual ? left <= right : left < right;
}

// Whether the value has one of the shapes, at any time.
bool always_has(const Node& value, const Shapes& shapes) {
  if (value.type == Type::String) return std::ranges::binary_search(shapes.ids, ShapeId::String);
  return value.has_own_shapes() && value.shapes->are_stable() && shapes.includes(*value.shapes);
}

bool says_nothing_new(const Node& refinement) {
  const Node& value = *refinement.input(0);
  if (refinement.rep != Rep::Tagged && !refinement.shapes) return false;  // It is there for its reason.
  if (!value.claims_as_much_as(refinement)) return false;
  return !refinement.has_own_shapes() || value.shapes->are_stable();
}

}  // namespace

Node* Folder::fold_tagged_equality(Node* node) {
  Node* left = node->input(0);
  Node* right = node->input(1);
  if (!may_be(testable(left->type), testable(right->type))) return graph_.boolean(false);
  if (node->op == Op::StrictEqual) {
    if (is(left->type | right->type, Type::Number)) {
      Node* left_number = to_float64(left);
      return emit(Op::Equal, {left_number, to_float64(right)});
    }
    if (!is(left->type, Type::Identity) && !is(right->type, Type::Identity)) return nullptr;
    node->op = Op::Equal;
  }
  if (origin(left) == origin(right)) return graph_.boolean(true);
  if (origin(left)->is_constant() && origin(right)->is_constant()) return graph_.boolean(false);
  if (unboxed(left)->rep != Rep::Bool || !right->is_constant()) return nullptr;
  return right->value().is_true() ? unboxed(left) : emit(Op::Not, {unboxed(left)});
}

Node* Folder::fold_float_comparison(Node* node) {
  Node* left = node->input(0);
  Node* right = node->input(1);
  if (has_constant_inputs(node)) return graph_.boolean(compare(node->op, left->real(), right->real()));
  if (as_int32(left) && as_int32(right)) return emit(node->op, {as_int32(left), as_int32(right)});
  Node* left_bits = as_uint32(left);
  Node* right_bits = as_uint32(right);
  if (!left_bits || !right_bits) return nullptr;
  if (node->op == Op::LessEqual) return emit(Op::Not, {emit(Op::UnsignedLess, {right_bits, left_bits})});
  return emit(node->op == Op::Less ? Op::UnsignedLess : Op::Equal, {left_bits, right_bits});
}

Node* Folder::fold_comparison(Node* node) {
  Node* left = node->input(0);
  Node* right = node->input(1);
  if (left->rep == Rep::Tagged) return fold_tagged_equality(node);
  if (left->rep == Rep::Float64) return fold_float_comparison(node);
  if (left == right) return graph_.boolean(compare(node->op, 0, 0));
  if (!has_constant_inputs(node)) return nullptr;
  if (node->op == Op::UnsignedLess) return graph_.boolean(left->bits() < right->bits());
  return graph_.boolean(compare(node->op, left->integer(), right->integer()));
}

Node* Folder::fold_test(Node* node) {
  Node* value = node->input(0);
  switch (node->op) {
    case Op::Not:
      if (value->is_constant()) return graph_.boolean(!value->is_true());
      return value->op == Op::Not ? value->input(0) : nullptr;
    case Op::Select:
      if (node->rep == Rep::Tagged) node->type = node->input(1)->type | node->input(2)->type;
      return value->is_constant() ? node->input(value->is_true() ? 1 : 2) : nullptr;
    case Op::HasType:
      if (is(value->type, node->tested_type())) return graph_.boolean(true);
      return may_be(value->type, node->tested_type()) ? nullptr : graph_.boolean(false);
    case Op::HasShape:
      if (always_has(*value, node->tested_shapes())) return graph_.boolean(true);
      return may_be(value->type, node->tested_shapes().type) ? nullptr : graph_.boolean(false);
    case Op::IsBoxedInt32:
      if (value->is_constant()) return graph_.boolean(value->value().is_int32());
      if (unboxed(value)->rep == Rep::Int32) return graph_.boolean(true);
      return may_be(value->type, Type::Number) ? nullptr : graph_.boolean(false);
    case Op::Guard: return value == graph_.boolean(true) ? graph_.done() : nullptr;
    case Op::GuardValue: return origin(value) == node->input(1) ? graph_.done() : nullptr;
    default: unreachable();
  }
}

Node* Folder::fold_to_boolean(Node* node) {
  Node* value = unboxed(node->input(0));
  node->inputs[0] = value;
  if (value->rep == Rep::Bool) return value;
  if (value->is_constant() && value->type == Type::Boolean) return graph_.boolean(value->value().is_true());
  if (value->is_constant() && value->type == Type::Int32) return graph_.boolean(value->number() != 0);
  if (is(value->type, Type::Object)) return graph_.boolean(true);
  if (is(value->type, Type::Nullish)) return graph_.boolean(false);
  if (value->rep != Rep::Int32) return nullptr;
  return emit(Op::Not, {emit(Op::Equal, {value, graph_.int32(0)})});
}

Node* Folder::fold_refinement(Node* node) {
  Node* value = node->input(0);
  if (may_be(node->type, value->type)) node->type = node->type & value->type;
  switch (node->op) {
    case Op::RefineBy:
      if (node->input(1) == graph_.done()) node->become(Op::Refine, {value});
      [[fallthrough]];
    case Op::Refine: return says_nothing_new(*node) ? value : nullptr;
    case Op::GuardType: return is(value->type, node->tested_type()) ? value : nullptr;
    case Op::GuardShape:
      return always_has(*value, node->tested_shapes()) ? with_claims_of(*node, value, value) : nullptr;
    case Op::GuardFunction: return origin(node->input(1)) == node->input(2) ? value : nullptr;
    case Op::GuardBounds:
      if (has_constant_inputs(node) && value->integer() >= 0 && value->integer() < node->input(1)->integer())
        node->become(Op::InBounds, node->inputs);
      return nullptr;
    default: unreachable();
  }
}

}  // namespace hunch::ir
