// Folding conversions and arithmetic.
#include <cmath>

#include "optimizer/folding/folder.h"

namespace hunch::ir {
namespace {

std::optional<int64_t> compute_integer(Op op, int64_t left, int64_t right) {
  auto wrapping = static_cast<uint64_t>(left);
  int64_t shift = right & 31;
  switch (op) {
    case Op::BoolToInt32:
    case Op::Int32ToWord: return left;
    case Op::IntAdd: return wrapping + right;
    case Op::IntSubtract: return wrapping - right;
    case Op::IntMultiply: return wrapping * right;
    case Op::IntDivide: return left / right;
    case Op::IntMin: return std::min(left, right);
    case Op::IntMax: return std::max(left, right);
    case Op::BitAnd: return left & right;
    case Op::BitOr: return left | right;
    case Op::BitXor: return left ^ right;
    case Op::ShiftLeft: return wrapping << shift;
    case Op::ShiftRight: return left >> shift;
    case Op::ShiftRightUnsigned: return static_cast<uint32_t>(left) >> shift;
    default: return {};
  }
}

std::optional<double> compute_float(Op op, double left, double right) {
  switch (op) {
    case Op::Int32ToFloat64: return left;
    case Op::Uint32ToFloat64: return static_cast<uint32_t>(static_cast<int32_t>(left));
    case Op::FloatNegate: return -left;
    case Op::FloatAdd:
    case Op::CheckedAdd: return left + right;
    case Op::FloatSubtract:
    case Op::CheckedSubtract: return left - right;
    case Op::FloatMultiply:
    case Op::CheckedMultiply: return left * right;
    case Op::FloatDivide:
    case Op::CheckedDivide: return left / right;
    case Op::CheckedRemainder: return std::fmod(left, right);
    default: return {};
  }
}

// The right operand that leaves the left one as it is.
std::optional<int64_t> identity_of(const Node& node) {
  switch (node.op) {
    case Op::IntMin:
    case Op::IntMax:
    case Op::CheckedRemainder: return {};
    case Op::IntMultiply:
    case Op::IntDivide:
    case Op::CheckedMultiply:
    case Op::CheckedDivide: return 1;
    case Op::BitAnd: return node.rep == Rep::Bool ? 1 : -1;
    default: return 0;
  }
}

// The right operand that is also the result, whatever the left one is.
std::optional<int64_t> absorber_of(const Node& node) {
  if (node.op == Op::BitOr) return node.rep == Rep::Bool ? 1 : -1;
  if (node.op == Op::BitAnd || node.op == Op::IntMultiply) return 0;
  return {};
}

Node* fold_constant_operand(Node* node) {
  Op op = node->op;
  bool commutes = op == Op::IntAdd || op == Op::IntMultiply || op == Op::BitAnd || op == Op::BitOr ||
                  op == Op::BitXor || op == Op::CheckedAdd || op == Op::CheckedMultiply;
  if (commutes && node->input(0)->is_constant()) std::swap(node->inputs[0], node->inputs[1]);
  Node* right = node->input(1);
  if (!right->is_constant()) return nullptr;
  if (right->integer() == identity_of(*node)) return node->input(0);
  return right->integer() == absorber_of(*node) ? right : nullptr;
}

}  // namespace

Node* Folder::to_float64(Node* number) {
  number = unboxed(number);
  if (number->rep == Rep::Float64) return number;
  return emit(number->rep == Rep::Int32 ? Op::Int32ToFloat64 : Op::UnboxNumber, {number});
}

// The Int32 that a Float64 plainly is, or null.
Node* Folder::as_int32(Node* float64) {
  if (float64->op == Op::Int32ToFloat64) return float64->input(0);
  bool is_whole_constant = float64->is_constant() && float64->type == Type::Int32;
  return is_whole_constant ? graph_.int32(static_cast<int32_t>(float64->real())) : nullptr;
}

// The Int32 whose bits, read as unsigned, a Float64 plainly is. Otherwise null.
Node* Folder::as_uint32(Node* float64) {
  if (float64->op == Op::Uint32ToFloat64) return float64->input(0);
  if (!float64->is_constant()) return nullptr;
  double number = float64->real();
  bool fits = !std::signbit(number) && number <= UINT32_MAX && std::trunc(number) == number;
  return fits ? graph_.int32(static_cast<int32_t>(static_cast<uint32_t>(number))) : nullptr;
}

Node* Folder::fold_unboxing(Node* node) {
  Node* tagged = node->input(0);
  Node* value = unboxed(origin(tagged));
  if (value->is_constant() && is(value->type, Type::Number)) value = graph_.float64(value->number());
  if (value->rep == Rep::Bool) {
    bool converts = node->op == Op::GuardNumber && node->oddballs() == Oddballs::Convert;
    return converts ? to_float64(emit(Op::BoolToInt32, {value})) : nullptr;
  }
  if (value->rep == Rep::Tagged) {
    if (node->op == Op::GuardInt32 && tagged->type == Type::Int32) return emit(Op::UnboxInt32, {tagged});
    if (node->rep == Rep::Float64 && tagged->type == Type::Int32) return to_float64(emit(Op::UnboxInt32, {tagged}));
    return node->op == Op::GuardNumber && is(tagged->type, Type::Number) ? to_float64(tagged) : nullptr;
  }
  if (node->rep == Rep::Float64) return to_float64(value);
  if (value->rep == Rep::Int32) return value;
  if (node->op == Op::UnboxInt32) return emit(Op::Truncate, {value});
  node->op = Op::CheckedToInt32;
  node->payload = MinusZero::Fails;
  node->inputs = {value};
  return fold_to_int32(node);
}

Node* Folder::fold_integer(Node* node) {
  if (!has_constant_inputs(node)) return node->inputs.size() == 2 ? fold_constant_operand(node) : nullptr;
  std::optional<int64_t> result = compute_integer(node->op, node->input(0)->integer(), node->inputs.back()->integer());
  if (!result) return nullptr;
  if (node->rep == Rep::Bool) return graph_.boolean(*result != 0);
  return node->rep == Rep::Word ? graph_.word(*result) : graph_.int32(static_cast<int32_t>(*result));
}

Node* Folder::fold_checked(Node* node) {
  if (!has_constant_inputs(node)) return fold_constant_operand(node);
  double exact = compute_float(node->op, node->input(0)->number(), node->input(1)->number()).value();
  return as_int32(graph_.float64(exact));
}

Node* Folder::fold_to_int32(Node* node) {
  Node* value = node->input(0);
  if (Node* integer = as_int32(value)) return integer;
  if (Node* integer = value->op == Op::FloatAbs ? as_int32(value->input(0)) : nullptr) {
    Node* negated = graph_.clone(*node);
    negated->op = Op::CheckedSubtract;
    negated->payload = Nothing{};
    negated->inputs = {graph_.int32(0), integer};
    negated->check_use = CheckUse::Needed;
    return emit(Op::IntMax, {integer, append(negated)});
  }
  if (value->op != Op::FloatFloor || value->input(0)->op != Op::FloatDivide) return nullptr;
  Node* dividend = as_int32(value->input(0)->input(0));
  Node* divisor = as_int32(value->input(0)->input(1));
  if (!dividend || !divisor || !divisor->is_constant()) return nullptr;
  if (divisor->integer() <= 0 || !std::has_single_bit(divisor->bits())) return nullptr;
  return emit(Op::ShiftRight, {dividend, graph_.int32(std::countr_zero(divisor->bits()))});
}

Node* Folder::fold_float(Node* node) {
  Op op = node->op;
  Node* first = node->input(0);
  if (has_constant_inputs(node)) {
    if (std::optional<double> result = compute_float(op, first->number(), node->inputs.back()->number()))
      return graph_.float64(*result);
  }
  bool rounds = op == Op::FloatFloor || op == Op::FloatCeil || op == Op::FloatTrunc || op == Op::FloatRound;
  if (rounds) return as_int32(first) ? first : nullptr;
  if (op != Op::FloatMin && op != Op::FloatMax) return nullptr;
  Node* left = as_int32(first);
  Node* right = as_int32(node->input(1));
  return left && right ? to_float64(emit(op == Op::FloatMin ? Op::IntMin : Op::IntMax, {left, right})) : nullptr;
}

}  // namespace hunch::ir
