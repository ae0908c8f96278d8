// Arithmetic: on int32 where the feedback has only that, on float64 for other numbers, and otherwise by a call.
#include "optimizer/builder/arithmetic.h"

#include "optimizer/builder/bigints.h"
#include "optimizer/builder/cold_code.h"
#include "optimizer/builder/strings.h"

namespace hunch::ir {
namespace {

struct Arithmetic {
  std::optional<Op> on_int32;
  std::optional<Op> on_float64;
  BinaryOperator general;
};

struct Bitwise {
  Op op;
  BinaryOperator general;
};

bool has_stayed_int32(const Activation& frame, const ArithmeticSlot& slot, Expected operands) {
  return operands.is(Seen::int32) && !slot.has_left_int32 && frame.caution() == 0;
}

Node* checked(Emitter& out, Op op, Node* left, Node* right) {
  return out.check(op, DeoptReason::Int32Overflow, {to_int32(out, left), to_int32(out, right)});
}

Node* truncate(Emitter& out, Node* value, Expected expected) {
  return out.emit(Op::Truncate, {number_operand(out, value, expected)});
}

Node* build_binary(Emitter& out, Activation& frame, const Arithmetic& operation, Node* left, Node* right,
                   ArithmeticSlot& slot) {
  if (leave_out_if(out, frame, slot.left.is_empty())) return out.undefined();
  Expected left_types = expect(out, frame, left, slot.left);
  Expected right_types = expect(out, frame, right, slot.right);
  if (operation.on_int32 && has_stayed_int32(frame, slot, left_types | right_types))
    return checked(out, *operation.on_int32, left, right);
  if (left_types.is_within(Seen::number_or_oddball) && right_types.is_within(Seen::number_or_oddball)) {
    left = number_operand(out, left, left_types);
    right = number_operand(out, right, right_types);
    if (operation.on_float64) return out.emit(*operation.on_float64, {left, right});
    if (operation.general == operators::power) return power(out, left, right);
    return out.call_pure({number_remainder, "remainder"}, {left, right}, Type::Number);
  }
  if ((left_types | right_types).is(Seen::bigint))
    return build_bigint_operator(out, frame, operation.general, left, right, slot);
  if (operation.general == operators::add && frame.may_bet() && is_printable(left_types) && is_printable(right_types)) {
    left = string_operand(out, left, left_types);
    right = string_operand(out, right, right_types);
    return concatenate(out, left, right);
  }
  return call_operator(out, frame, operation.general, left, right, slot);
}

Node* build_binary(Emitter& out, Activation& frame, const Bitwise& operation, Node* left, Node* right,
                   ArithmeticSlot& slot) {
  if (leave_out_if(out, frame, slot.left.is_empty())) return out.undefined();
  Expected left_types = expect(out, frame, left, slot.left);
  Expected right_types = expect(out, frame, right, slot.right);
  if ((left_types | right_types).is(Seen::bigint))
    return build_bigint_operator(out, frame, operation.general, left, right, slot);
  if (!left_types.is_within(Seen::number_or_oddball) || !right_types.is_within(Seen::number_or_oddball))
    return call_operator(out, frame, operation.general, left, right, slot);
  left = truncate(out, left, left_types);
  right = truncate(out, right, right_types);
  Node* result = out.emit(operation.op, {left, right});
  bool clears_top_bit = right->is_constant() && (right->integer() & 31) != 0;
  if (operation.op != Op::ShiftRightUnsigned || clears_top_bit) return result;
  Node* number = out.emit(Op::Uint32ToFloat64, {result});
  bool has_fitted = !slot.has_left_int32 && slot.both().only(Seen::int32) && frame.caution() == 0;
  return has_fitted ? to_int32(out, number, DeoptReason::Int32Overflow) : number;
}

Node* build_step(Emitter& out, Activation& frame, Node* value, int32_t step, ArithmeticSlot& slot) {
  if (leave_out_if(out, frame, slot.left.is_empty())) return out.undefined();
  Expected types = expect(out, frame, value, slot.left);
  if (has_stayed_int32(frame, slot, types)) return checked(out, Op::CheckedAdd, value, out.int32(step));
  if (types.is_within(Seen::number_or_oddball))
    return out.emit(Op::FloatAdd, {number_operand(out, value, types), out.graph.float64(step)});
  return call_operator(out, frame, step > 0 ? operators::increment : operators::decrement, value, slot);
}

Node* build_negation(Emitter& out, Activation& frame, Node* value, ArithmeticSlot& slot) {
  if (leave_out_if(out, frame, slot.left.is_empty())) return out.undefined();
  Expected types = expect(out, frame, value, slot.left);
  if (has_stayed_int32(frame, slot, types)) return checked(out, Op::CheckedMultiply, value, out.int32(-1));
  if (types.is_within(Seen::number_or_oddball)) return out.emit(Op::FloatNegate, {number_operand(out, value, types)});
  return call_operator(out, frame, operators::negate, value, slot);
}

Node* build_bit_not(Emitter& out, Activation& frame, Node* value, ArithmeticSlot& slot) {
  if (leave_out_if(out, frame, slot.left.is_empty())) return out.undefined();
  Expected types = expect(out, frame, value, slot.left);
  if (!types.is_within(Seen::number_or_oddball)) return call_operator(out, frame, operators::bit_not, value, slot);
  return out.emit(Op::BitXor, {truncate(out, value, types), out.int32(-1)});
}

}  // namespace

Node* call_operator(Emitter& out, Activation& frame, BinaryOperator general, Node* left, Node* right,
                    ArithmeticSlot& slot) {
  Node* function = out.address(reinterpret_cast<void*>(general));
  return out.call(HELPER(slow::binary),
                  {out.address(&frame.vector), out.address(&slot), function, out.tagged(left), out.tagged(right)});
}

Node* call_operator(Emitter& out, Activation& frame, UnaryOperator general, Node* value, ArithmeticSlot& slot,
                    Type result) {
  Node* function = out.address(reinterpret_cast<void*>(general));
  return out.call(HELPER(slow::unary), {out.address(&frame.vector), out.address(&slot), function, out.tagged(value)},
                  region::all, result);
}

Node* power(Emitter& out, Node* base, Node* exponent) {
  if (exponent == out.graph.float64(2)) return out.emit(Op::FloatMultiply, {base, base});
  return out.call_pure({number_power, "power"}, {base, exponent}, Type::Number);
}

#define BINARY(name, right_operand, ...)                                                                             \
  void build(Builder& builder, Activation& frame, const bytecode::name& op) {                                        \
    frame.set(op.result,                                                                                             \
              build_binary(builder.out, frame, __VA_ARGS__, frame.get(op.left), right_operand, frame.feedback(op))); \
  }
#define REGISTER_FORM(name, ...) BINARY(name, frame.get(op.right), __VA_ARGS__)
#define BOTH_FORMS(name, ...)      \
  REGISTER_FORM(name, __VA_ARGS__) \
  BINARY(name##Int, builder.out.int32(op.right), __VA_ARGS__)

BOTH_FORMS(Add, Arithmetic{Op::CheckedAdd, Op::FloatAdd, operators::add})
BOTH_FORMS(Subtract, Arithmetic{Op::CheckedSubtract, Op::FloatSubtract, operators::subtract})
BOTH_FORMS(Multiply, Arithmetic{Op::CheckedMultiply, Op::FloatMultiply, operators::multiply})
REGISTER_FORM(Divide, Arithmetic{Op::CheckedDivide, Op::FloatDivide, operators::divide})
REGISTER_FORM(Remainder, Arithmetic{Op::CheckedRemainder, {}, operators::remainder})
REGISTER_FORM(Power, Arithmetic{{}, {}, operators::power})
BOTH_FORMS(BitAnd, Bitwise{Op::BitAnd, operators::bit_and})
BOTH_FORMS(BitOr, Bitwise{Op::BitOr, operators::bit_or})
REGISTER_FORM(BitXor, Bitwise{Op::BitXor, operators::bit_xor})
BOTH_FORMS(ShiftLeft, Bitwise{Op::ShiftLeft, operators::shift_left})
BOTH_FORMS(ShiftRight, Bitwise{Op::ShiftRight, operators::shift_right})
BOTH_FORMS(ShiftRightUnsigned, Bitwise{Op::ShiftRightUnsigned, operators::shift_right_unsigned})

void build(Builder& builder, Activation& frame, const bytecode::Increment& op) {
  frame.set(op.result, build_step(builder.out, frame, frame.get(op.value), 1, frame.feedback(op)));
}

void build(Builder& builder, Activation& frame, const bytecode::Decrement& op) {
  frame.set(op.result, build_step(builder.out, frame, frame.get(op.value), -1, frame.feedback(op)));
}

void build(Builder& builder, Activation& frame, const bytecode::Negate& op) {
  frame.set(op.result, build_negation(builder.out, frame, frame.get(op.value), frame.feedback(op)));
}

void build(Builder& builder, Activation& frame, const bytecode::BitNot& op) {
  frame.set(op.result, build_bit_not(builder.out, frame, frame.get(op.value), frame.feedback(op)));
}

}  // namespace hunch::ir
