// Arithmetic, conversions and comparisons of unboxed values.
#include "codegen/lowering/context.h"
#include "runtime/operations/conversions.h"

namespace hunch::lowered {
namespace {

// For a node that is one instruction with the same inputs.
std::optional<Op> same_operation(ir::Op op) {
  switch (op) {
    case ir::Op::WordToInt32: return Op::Narrow;
    case ir::Op::Int32ToFloat64: return Op::IntToFloat;
    case ir::Op::BoolToInt32: return Op::ZeroExtend;
    case ir::Op::Int32ToWord: return Op::SignExtend;
    case ir::Op::IntAdd: return Op::Add;
    case ir::Op::IntSubtract: return Op::Subtract;
    case ir::Op::IntMultiply: return Op::Multiply;
    case ir::Op::IntDivide: return Op::Divide;
    case ir::Op::BitAnd: return Op::And;
    case ir::Op::BitOr: return Op::Or;
    case ir::Op::BitXor: return Op::Xor;
#define SAME(name) \
  case ir::Op::name: return Op::name;
      SAME(CountLeadingZeros)
      SAME(ShiftLeft)
      SAME(ShiftRight)
      SAME(ShiftRightUnsigned)
      SAME(FloatAdd)
      SAME(FloatSubtract)
      SAME(FloatMultiply)
      SAME(FloatDivide)
      SAME(FloatMin)
      SAME(FloatMax)
      SAME(FloatNegate)
      SAME(FloatAbs)
      SAME(FloatSqrt)
      SAME(FloatFloor)
      SAME(FloatCeil)
      SAME(FloatTrunc)
      SAME(RoundToFloat32)
      SAME(CheckedAdd)
      SAME(CheckedSubtract)
      SAME(CheckedMultiply)
#undef SAME
    default: return {};
  }
}

// Whether one iteration's value needs the result of the one before, so that the loop cannot be vectorized.
bool is_carried(ir::Node* node, const ir::Loop& loop, int depth) {
  if (loop.is_invariant(node) || node->category() == ir::Category::Reads) return false;
  if (node->op == ir::Op::Phi && node->block == loop.header)
    return node->input(1)->op != ir::Op::IntAdd || !node->input(1)->never_overflows();
  return depth == 0 ||
         std::ranges::any_of(node->inputs, [&](ir::Node* input) { return is_carried(input, loop, depth - 1); });
}

// Longer than the other way, but without a branch, so it can be vectorized.
Id truncate_by_arithmetic(Writer& out, Id number) {
  Id whole = out.unary(Op::FloatTrunc, number);
  Id high = out.unary(Op::FloatTrunc, out.binary(Op::FloatMultiply, number, out.real(0x1p-32)));
  Id low = out.binary(Op::FloatSubtract, whole, out.binary(Op::FloatMultiply, high, out.real(0x1p32)));
  Id unless_nan = out.select({Condition::Equal, low, low}, low, out.real(0));
  // This sum leaves the integer in the low bits.
  return low_half(out, bits_of(out, out.binary(Op::FloatAdd, unless_nan, out.real(0x1.8p52))));
}

Id truncate_by_conversion(Writer& out, Id number) {
  Id wide = out.emit(Op::FloatToInt, Kind::Int64, {number});
  Join join(out);
  join.arrive_if(!out.equals(wide, INT64_MIN), Odds::Mostly, low_half(out, wide));
  return join.finish(call_helper(out, Kind::Int32, double_to_int32_slow, {number}));
}

Id truncate(Context& context, const ir::Node& node) {
  constexpr int deepest_search = 8;
  Writer& out = context.out;
  ir::Node* number = node.input(0);
  const ir::Loop* loop = node.block->loop;
  bool is_unboxed_here = number->op == ir::Op::GuardNumber || number->op == ir::Op::UnboxNumber;
  bool has_guard_in_loop = number->op == ir::Op::GuardNumber && number->block->loop == loop;
  if (loop && loop->is_counted() && !has_guard_in_loop && !is_carried(number, *loop, deepest_search))
    return truncate_by_arithmetic(out, context.values.of(number));
  if (!is_unboxed_here) return truncate_by_conversion(out, context.values.of(number));
  // Operands of bit operations are mostly int32s, even where one has been something else.
  Id value = context.input(*number, 0);
  Join join(out);
  join.arrive_if(is_int32(out, value), Odds::Unknown, low_half(out, value));
  bool may_be_oddball = number->op == ir::Op::GuardNumber && number->oddballs() == ir::Oddballs::Convert;
  Id other = may_be_oddball ? unbox_number_or_oddball(out, value) : unbox_double(out, value);
  return join.finish(truncate_by_conversion(out, other));
}

Id smaller(Writer& out, Id left, Id right) { return out.select({Condition::Less, left, right}, left, right); }
Id larger(Writer& out, Id left, Id right) { return out.select({Condition::Less, right, left}, left, right); }

Id clamp_to_byte(Context& context, ir::Node* value) {
  Writer& out = context.out;
  if (value->op == ir::Op::Int32ToFloat64)
    return smaller(out, larger(out, context.input(*value, 0), out.int32(0)), out.int32(UINT8_MAX));
  Id positive = larger(out, context.values.of(value), out.real(0));  // NaN becomes 0.
  Id clamped = smaller(out, positive, out.real(UINT8_MAX));
  return out.exact(Op::FloatToInt, Kind::Int32, {out.unary(Op::FloatRoundToEven, clamped)});
}

Id round_half_up(Writer& out, Id number) {
  Id up = out.unary(Op::FloatCeil, number);
  Test is_too_far{Condition::Less, number, out.binary(Op::FloatSubtract, up, out.real(0.5))};
  return out.binary(Op::FloatSubtract, up, out.select(is_too_far, out.real(1), out.real(0)));
}

// LLVM takes all NaNs for the same, and would drop a choice between two. So it does not get to see that this is one.
Id purify(Writer& out, Id number) {
  static const double pure_nan = Value::nan().as_double();
  return out.select({Condition::Equal, number, number}, number, out.load(Width::Float64, out.address(&pure_nan)));
}

// The exit is taken if a product or a remainder is 0 and has a negative operand.
void guard_against_minus_zero(Writer& out, Id result, Id left, Id right, Odds odds_of_other_result,
                              Departure departure) {
  Join join(out);
  join.arrive_if(!out.equals(result, 0), odds_of_other_result);
  out.guard(out.test(Condition::NotLess, out.binary(Op::Or, left, right), 0), departure);
  join.finish();
}

Id checked_to_int32(Writer& out, Id number, ir::MinusZero minus_zero, Departure departure) {
  Id whole = out.emit(Op::FloatToInt, Kind::Int32, {number});
  Id back = to_float(out, whole);
  if (minus_zero == ir::MinusZero::Ignored) {
    out.guard({Condition::Equal, back, number}, departure);
  } else {
    out.guard({Condition::Equal, bits_of(out, back), bits_of(out, number)}, departure);
  }
  return whole;
}

}  // namespace

Id lower_arithmetic(Context& context, const ir::Node& node) {
  Writer& out = context.out;
  if (node.op == ir::Op::ClampToByte) return clamp_to_byte(context, node.input(0));
  if (node.op == ir::Op::Truncate) return truncate(context, node);
  Id first = context.input(node, 0);
  Id second = node.inputs.size() > 1 ? context.input(node, 1) : Id::None;
  if (std::optional<Op> op = same_operation(node.op)) {
    Kind kind = kind_of(node.rep);
    if (second == Id::None) return out.emit(*op, kind, {first});
    return node.never_overflows() ? out.exact(*op, kind, {first, second}) : out.emit(*op, kind, {first, second});
  }
  switch (node.op) {
    case ir::Op::UnboxInt32: return unbox_whole_number(out, first);
    case ir::Op::UnboxNumber: return unbox_number(out, first);
    case ir::Op::Uint32ToFloat64: return to_float(out, with_zeros(out, first));
    case ir::Op::PurifyNaN: return purify(out, first);
    case ir::Op::IntMin: return smaller(out, first, second);
    case ir::Op::IntMax: return larger(out, first, second);
    case ir::Op::FloatRound: return round_half_up(out, first);
    case ir::Op::Equal: return out.to_boolean({Condition::Equal, first, second});
    case ir::Op::Less: return out.to_boolean({Condition::Less, first, second});
    case ir::Op::LessEqual: return out.to_boolean({Condition::LessEqual, first, second});
    case ir::Op::UnsignedLess: return out.to_boolean({Condition::Below, first, second});
    case ir::Op::IsBoxedInt32: return out.to_boolean(is_int32(out, first));
    case ir::Op::Not: return out.to_boolean(!out.is_true(first));
    case ir::Op::Select: {
      Id third = context.input(node, 2);
      return out.select(out.is_true(first), second, third);
    }
    default: unreachable();
  }
}

Id lower_checked(Context& context, const ir::Node& node) {
  Writer& out = context.out;
  Departure departure = context.exits.for_check(node);
  if (ir::is_checked_uint32(node)) {
    Id bits = context.input(*node.input(0), 0);
    out.guard(out.test(Condition::NotLess, bits, 0), departure);
    return bits;
  }
  Id left = context.input(node, 0);
  if (node.op == ir::Op::CheckedToInt32) return checked_to_int32(out, left, node.minus_zero(), departure);
  Id right = context.input(node, 1);
  if (std::optional<Op> op = same_operation(node.op)) {
    Id result = out.checked(*op, left, right, departure);
    if (node.op == ir::Op::CheckedMultiply && node.minus_zero() == ir::MinusZero::Fails)
      guard_against_minus_zero(out, result, left, right, Odds::Mostly, departure);
    return result;
  }
  bool is_positive = out[right].op == Op::Constant && out[right].bits > 0;
  if (!is_positive) out.guard(out.test(Condition::NotLessEqual, right, 0), departure);
  if (node.op == ir::Op::CheckedRemainder) {
    Id remainder = out.binary(Op::Remainder, left, right);
    guard_against_minus_zero(out, remainder, left, right, Odds::Unknown, departure);
    return remainder;
  }
  Id quotient = out.binary(Op::Divide, left, right);
  out.guard({Condition::Equal, out.binary(Op::Multiply, quotient, right), left}, departure);
  return quotient;
}

}  // namespace hunch::lowered
