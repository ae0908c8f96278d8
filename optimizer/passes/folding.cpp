#include "optimizer/passes/folding.h"

#include <cmath>

#include "optimizer/graph/layout.h"

namespace hunch::ir {

static bool is_constant(const Node* node, int64_t value) { return node->is_constant() && node->integer() == value; }
static bool has_constant_inputs(const Node* node) { return std::ranges::all_of(node->inputs, &Node::is_constant); }

// What `x | 0` or `x + 0` comes to, or null. A checked conversion stands for the number that it converts, and some of
// its users go back to that number, which may be -0 or too large. So it cannot stand for such a result too.
static Node* unchanged(Node* operand) { return operand->op == Op::CheckedToInt32 ? nullptr : operand; }

Node* Folder::append(Node* node) {
  if (Node* simpler = fold(node)) return simpler;
  node->block = block_;
  std::vector<Node*>& nodes = block_->nodes;
  bool is_finished = !nodes.empty() && nodes.back()->category() == Category::Terminator;
  nodes.insert(nodes.end() - is_finished, node);
  return node;
}

Node* Folder::emit(Op op, Rep rep, std::initializer_list<Node*> inputs, uint32_t detail) {
  Node* node = graph_.create(op, rep, inputs);
  node->detail = detail;
  node->site = site_;
  return append(node);
}

void Folder::hoisted_guard(Node* condition, DeoptReason reason, const Loop& loop) {
  Node* node = graph_.create(Op::Guard, Rep::None, {condition});
  node->site = site_;
  node->reason = reason;
  node->state = loop.preheader()->terminator()->state;
  node->is_hoisted = true;
  append(node);
}

Node* Folder::to_float64(Node* number) {
  number = unboxed(number);
  if (number->rep == Rep::Float64) return number;
  if (number->rep == Rep::Int32) return emit(Op::Int32ToFloat64, Rep::Float64, {number});
  if (number->type == Type::Int32) return to_float64(emit(Op::UnboxInt32, Rep::Int32, {number}));
  return emit(number->type == Type::Double ? Op::UnboxDouble : Op::UnboxNumber, Rep::Float64, {number});
}

Node* Folder::fold(Node* node) {
  auto is_among = [op = node->op](Op first, Op last) { return first <= op && op <= last; };
  if (is_among(Op::UnboxInt32, Op::UnboxNumber) || is_among(Op::GuardInt32, Op::GuardNumber))
    return fold_unboxing(node);
  if (is_among(Op::BoolToInt32, Op::Int32ToWord) || is_among(Op::IntAdd, Op::ShiftRightUnsigned))
    return fold_integer(node);
  if (is_among(Op::Int32ToFloat64, Op::Uint32ToFloat64) || is_among(Op::FloatAdd, Op::RoundToFloat32))
    return fold_float(node);
  if (is_among(Op::CheckedAdd, Op::CheckedRemainder)) return fold_checked(node);
  if (is_among(Op::Equal, Op::UnsignedLess) || node->op == Op::StrictEqual) return fold_comparison(node);
  if (is_among(Op::Not, Op::ToBoolean) || is_among(Op::Guard, Op::GuardBounds)) return fold_test(node);
  if (node->op == Op::CheckedToInt32) return fold_to_int32(node);
  if (node->op == Op::Truncate) return fold_truncation(node);
  return fold_access(node);
}

Node* Folder::fold_unboxing(Node* node) {
  Node* value = unboxed(node->input(0));
  if (value->is_constant() && value->rep == Rep::Tagged && value->value().is_number()) {
    value = value->value().is_int32() ? graph_.int32(value->value().as_int32())
                                      : graph_.float64(value->value().as_double());
  }
  if (value->rep == Rep::Bool) {
    return node->op == Op::GuardNumber && node->detail == 1 ? to_float64(emit(Op::BoolToInt32, Rep::Int32, {value}))
                                                            : nullptr;
  }
  if (value->rep == Rep::Tagged) {
    if (node->op == Op::GuardInt32 && value->type == Type::Int32) return emit(Op::UnboxInt32, Rep::Int32, {value});
    bool is_vague = node->op == Op::GuardNumber || (node->op == Op::UnboxNumber && value->type != Type::Number);
    return is_vague && is(value->type, Type::Number) ? to_float64(value) : nullptr;
  }
  if (node->rep == Rep::Float64) return to_float64(value);
  if (value->rep == Rep::Int32) return value;
  if (node->op == Op::UnboxInt32) return emit(Op::Truncate, Rep::Int32, {value});
  node->op = Op::CheckedToInt32;
  node->inputs = {value};
  return fold_to_int32(node);
}

static std::optional<int64_t> compute_integer(Op op, int64_t a, int64_t b) {
  auto wide = static_cast<uint64_t>(a);
  switch (op) {
    case Op::BoolToInt32:
    case Op::Int32ToWord: return a;
    case Op::IntAdd: return wide + b;
    case Op::IntSubtract: return wide - b;
    case Op::IntMultiply: return wide * b;
    case Op::IntDivide: return a / b;
    case Op::IntMin: return std::min(a, b);
    case Op::IntMax: return std::max(a, b);
    case Op::BitAnd: return a & b;
    case Op::BitOr: return a | b;
    case Op::BitXor: return a ^ b;
    case Op::ShiftLeft: return wide << (b & 31);
    case Op::ShiftRight: return a >> (b & 31);
    case Op::ShiftRightUnsigned: return static_cast<uint32_t>(a) >> (b & 31);
    default: return {};
  }
}

Node* Folder::fold_integer(Node* node) {
  Op op = node->op;
  if (has_constant_inputs(node)) {
    std::optional<int64_t> result = compute_integer(op, node->input(0)->integer(), node->inputs.back()->integer());
    if (!result) return nullptr;
    if (node->rep == Rep::Bool) return graph_.boolean(*result != 0);
    return node->rep == Rep::Word ? graph_.word(*result) : graph_.int32(static_cast<int32_t>(*result));
  }
  if (node->inputs.size() != 2) return nullptr;
  bool commutes = op == Op::IntAdd || op == Op::IntMultiply || op == Op::BitAnd || op == Op::BitOr || op == Op::BitXor;
  if (commutes && node->input(0)->is_constant()) std::swap(node->inputs[0], node->inputs[1]);
  Node* left = node->input(0);
  Node* right = node->input(1);
  if (op == Op::IntMin || op == Op::IntMax || !right->is_constant()) return nullptr;
  int64_t ones = node->rep == Rep::Bool ? 1 : -1;
  int64_t identity = op == Op::IntMultiply || op == Op::IntDivide ? 1 : op == Op::BitAnd ? ones : 0;
  if (right->integer() == identity) return unchanged(left);
  // A product with 0 keeps its other factor, whose check may be what rules out NaN.
  bool absorbs = op == Op::BitOr ? right->integer() == ones : op == Op::BitAnd && right->integer() == 0;
  return absorbs ? right : nullptr;
}

static double compute_float(Op op, double a, double b) {
  if (op == Op::FloatAdd || op == Op::CheckedAdd) return a + b;
  if (op == Op::FloatSubtract || op == Op::CheckedSubtract) return a - b;
  if (op == Op::FloatMultiply || op == Op::CheckedMultiply) return a * b;
  return op == Op::CheckedRemainder ? std::fmod(a, b) : a / b;
}

Node* Folder::fold_checked(Node* node) {
  if (has_constant_inputs(node)) {
    Value result = Value::number(compute_float(node->op, static_cast<double>(node->input(0)->integer()),
                                               static_cast<double>(node->input(1)->integer())));
    return result.is_int32() ? graph_.int32(result.as_int32()) : nullptr;
  }
  bool commutes = node->op == Op::CheckedAdd || node->op == Op::CheckedMultiply;
  if (commutes && node->input(0)->is_constant()) std::swap(node->inputs[0], node->inputs[1]);
  if (node->op == Op::CheckedRemainder) return nullptr;
  return is_constant(node->input(1), node->op >= Op::CheckedMultiply ? 1 : 0) ? unchanged(node->input(0)) : nullptr;
}

// The Int32 that a Float64 plainly is, or null.
Node* Folder::as_int32(Node* float64) {
  if (float64->op == Op::Int32ToFloat64) return float64->input(0);
  Value number = float64->is_constant() ? Value::number(float64->real()) : Value();
  return number.is_int32() ? graph_.int32(number.as_int32()) : nullptr;
}

Node* Folder::fold_to_int32(Node* node) {
  Node* value = node->input(0);
  if (Node* integer = as_int32(value)) return integer;
  if (Node* integer = value->op == Op::FloatAbs ? as_int32(value->input(0)) : nullptr) {
    Node* negated = graph_.clone(*node);
    negated->op = Op::CheckedSubtract;
    negated->inputs = {graph_.int32(0), integer};
    return emit(Op::IntMax, Rep::Int32, {integer, append(negated)});
  }
  if (value->op != Op::FloatFloor || value->input(0)->op != Op::FloatDivide) return nullptr;
  Node* dividend = as_int32(value->input(0)->input(0));
  Node* divisor = as_int32(value->input(0)->input(1));
  if (!dividend || !divisor || !divisor->is_constant() || divisor->integer() <= 0 ||
      !std::has_single_bit(divisor->immediate))
    return nullptr;
  return emit(Op::ShiftRight, Rep::Int32, {dividend, graph_.int32(std::countr_zero(divisor->immediate))});
}

Node* Folder::fold_float(Node* node) {
  Op op = node->op;
  Node* first = node->input(0);
  if (op == Op::Int32ToFloat64)
    return first->is_constant() ? graph_.float64(static_cast<double>(first->integer())) : nullptr;
  if (op == Op::Uint32ToFloat64)
    return first->is_constant() ? graph_.float64(static_cast<uint32_t>(first->integer())) : nullptr;
  if (has_constant_inputs(node)) {
    if (op <= Op::FloatDivide) return graph_.float64(compute_float(op, first->real(), node->input(1)->real()));
    if (op == Op::FloatNegate) return graph_.float64(-first->real());
  }
  if (op >= Op::FloatFloor && op <= Op::FloatRound) return as_int32(first) ? first : nullptr;
  if ((op != Op::FloatMin && op != Op::FloatMax) || !as_int32(first) || !as_int32(node->input(1))) return nullptr;
  return to_float64(
      emit(op == Op::FloatMin ? Op::IntMin : Op::IntMax, Rep::Int32, {as_int32(first), as_int32(node->input(1))}));
}

Node* Folder::fold_tagged_equality(Node* node) {
  Node* left = node->input(0);
  Node* right = node->input(1);
  auto widened = [](Type type) { return may_be(type, Type::Number) ? type | Type::Number : type; };
  if (!may_be(widened(left->type), widened(right->type))) return graph_.boolean(false);
  if (node->op == Op::StrictEqual) {
    if (is(left->type | right->type, Type::Number))
      return emit(Op::Equal, Rep::Bool, {to_float64(left), to_float64(right)});
    if (!is(left->type, Type::Identity) && !is(right->type, Type::Identity)) return nullptr;
    node->op = Op::Equal;
  }
  if (left == right || has_constant_inputs(node)) return graph_.boolean(left == right);
  if (unboxed(left)->rep != Rep::Bool || !right->is_constant()) return nullptr;
  return right->value().is_true() ? unboxed(left) : emit(Op::Not, Rep::Bool, {unboxed(left)});
}

Node* Folder::fold_comparison(Node* node) {
  Node* left = node->input(0);
  Node* right = node->input(1);
  if (left->rep == Rep::Tagged) return fold_tagged_equality(node);
  auto compare = [this, op = node->op](auto a, auto b) {
    return graph_.boolean(op == Op::Equal ? a == b : op == Op::LessEqual ? a <= b : a < b);
  };
  if (has_constant_inputs(node)) {
    if (left->rep == Rep::Float64) return compare(left->real(), right->real());
    return node->op == Op::UnsignedLess ? compare(left->immediate, right->immediate)
                                        : compare(left->integer(), right->integer());
  }
  // Not even `x === x`: that could be the only use of a checked operation, which is all that rules out NaN.
  if (left->rep != Rep::Float64) return nullptr;
  return as_int32(left) && as_int32(right) ? emit(node->op, Rep::Bool, {as_int32(left), as_int32(right)}) : nullptr;
}

Node* Folder::fold_test(Node* node) {
  Node* value = node->input(0);
  auto holds_if = [this](bool condition) { return condition ? graph_.boolean(true) : nullptr; };
  auto wanted = static_cast<Type>(node->detail);
  switch (node->op) {
    case Op::Not:
      return value->is_constant()   ? graph_.boolean(value->immediate == 0)
             : value->op == Op::Not ? value->input(0)
                                    : nullptr;
    case Op::Select:
      node->type = node->input(1)->type | node->input(2)->type;
      return value->is_constant() ? node->input(value->immediate != 0 ? 1 : 2) : nullptr;
    case Op::HasType: return may_be(value->type, wanted) ? holds_if(is(value->type, wanted)) : graph_.boolean(false);
    case Op::HasShape: return may_be(value->type, Type::Cell) ? nullptr : graph_.boolean(false);
    case Op::ToBoolean:
      value = node->inputs[0] = unboxed(value);
      if (value->rep == Rep::Bool) return value;
      if (value->is_constant() && value->type == Type::Boolean) return graph_.boolean(value->value().is_true());
      if (value->is_constant() && value->type == Type::Int32 && value->rep == Rep::Tagged)
        return graph_.boolean(value->number() != 0);
      if (is(value->type, Type::Object) || is(value->type, Type::Nullish))
        return graph_.boolean(is(value->type, Type::Object));
      return value->rep == Rep::Int32 ? emit(Op::Not, Rep::Bool, {emit(Op::Equal, Rep::Bool, {value, graph_.int32(0)})})
                                      : nullptr;
    case Op::Guard: return holds_if(is_constant(value, 1));
    case Op::GuardType: return holds_if(is(value->type, wanted));
    case Op::GuardValue: return holds_if(value == node->input(1));
    case Op::GuardBounds:
      return has_constant_inputs(node) && value->integer() >= 0 && value->integer() < node->input(1)->integer()
                 ? value
                 : nullptr;
    default: return nullptr;
  }
}

// An element of a new array, at a constant index, is like any field: escape analysis can follow it.
Node* Folder::fold_access(Node* node) {
  if (node->inputs.empty() || node->input(0)->op != Op::Allocate) return nullptr;
  auto capacity = static_cast<int32_t>(node->input(0)->immediate);
  if (node->op == Op::Load && node->immediate == Layout::capacity && node->reads == region::none)
    return graph_.int32(capacity);
  Node* index = node->inputs.back();
  if ((node->op != Op::LoadElement && node->op != Op::StoreElement) || !index->is_constant()) return nullptr;
  if (index->integer() < 0 || index->integer() >= capacity || ((node->reads | node->writes) & region::elements) == 0)
    return nullptr;
  node->op = node->op == Op::LoadElement ? Op::Load : Op::Store;
  node->immediate = Layout::element(index->integer());
  node->inputs.pop_back();
  return nullptr;
}

}  // namespace hunch::ir
