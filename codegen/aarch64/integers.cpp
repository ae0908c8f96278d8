// Arithmetic on integers. An instruction on 32 bits clears the upper half of its result.
#include "codegen/aarch64/selector.h"

namespace hunch::aarch64 {

using enum Opcode;

#define SIZED(name, form) \
  Sized { name##W##form, name##X##form }
constexpr SumForms add_forms{SIZED(ADD, rs), SIZED(ADD, ri), SIZED(SUB, ri)};
constexpr SumForms subtract_forms{SIZED(SUB, rs), SIZED(SUB, ri), SIZED(ADD, ri)};
// But for 0, which is never negated here, subtracting a number and adding its negation set the same flags.
constexpr SumForms checked_add_forms{SIZED(ADDS, rs), SIZED(ADDS, ri), SIZED(SUBS, ri)};
constexpr SumForms comparison_forms{SIZED(SUBS, rs), SIZED(SUBS, ri), SIZED(ADDS, ri)};
constexpr BitwiseForms and_forms{SIZED(AND, rs), SIZED(AND, ri)};
constexpr BitwiseForms or_forms{SIZED(ORR, rs), SIZED(ORR, ri)};
constexpr BitwiseForms xor_forms{SIZED(EOR, rs), SIZED(EOR, ri)};
constexpr BitwiseForms test_forms{SIZED(ANDS, rs), SIZED(ANDS, ri)};

// Only for an operand that cannot be the stack pointer.
Register Selector::use_or_zero(Id value) {
  return as_number(value) == 0 && code_[value].kind != Kind::Float64 ? zero : allocator_.use(value);
}

Register Selector::define(Result result) { return result == Result::Kept ? allocator_.define_near(input(0)) : zero; }

void Selector::sum(const SumForms& forms, Result result) {
  Kind kind = code_[input(0)].kind;
  Register left = allocator_.use(input(0));
  std::optional<int64_t> number = as_number(input(1));
  if (number && fits_sum(std::abs(*number))) {
    Opcode opcode = *number < 0 ? forms.opposite_with_number[kind] : forms.with_number[kind];
    return out_.emit(opcode, define(result), left, static_cast<int32_t>(std::abs(*number)), unshifted);
  }
  Register right = allocator_.use(input(1));
  out_.emit(forms.with_register[kind], define(result), left, right, unshifted);
}

void Selector::bitwise(const BitwiseForms& forms, Result result) {
  Kind kind = code_[input(0)].kind;
  Register left = allocator_.use(input(0));
  const Instruction& source = code_[input(1)];
  std::optional<int32_t> mask = source.op == Op::Constant ? encode_mask(source.bits, kind) : std::nullopt;
  if (mask) return out_.emit(forms.with_mask[kind], define(result), left, *mask);
  Register right = use_or_zero(input(1));
  out_.emit(forms.with_register[kind], define(result), left, right, unshifted);
}

void Selector::multiply() {
  Register left = allocator_.use(input(0));
  Register right = allocator_.use(input(1));
  out_.emit(SIZED(MADD, rrr)[current().kind], allocator_.define_near(input(0)), left, right, zero);
}

// No multiplication sets flags. The product fits if its upper half only repeats the sign of the lower.
void Selector::multiply_checking() {
  Register left = allocator_.use(input(0));
  Register right = allocator_.use(input(1));
  Register result = allocator_.define_near(input(0));
  if (current().kind == Kind::Int64) {
    out_.emit(SMULHrr, scratch, left, right);
    out_.emit(MADDXrrr, result, left, right, zero);
    out_.emit(SUBSXrs, zero, scratch, result, shifted_right_with_sign(63));
  } else {
    out_.emit(SMADDLrrr, scratch, left, right, zero);
    out_.emit(SUBSXrx, zero, scratch, scratch, as_signed_low_half);
    emit_widening(Kind::Int32, result, scratch);
  }
  leave_if(flags::not_equal);
}

// A division never traps here. Nothing relies on that or on a trap, as the divisor is known to be positive.
void Selector::remainder() {
  Register dividend = allocator_.use(input(0));
  Register divisor = allocator_.use(input(1));
  Register result = allocator_.define_near(input(0));
  out_.emit(SIZED(SDIV, r)[current().kind], scratch, dividend, divisor);
  out_.emit(SIZED(MSUB, rrr)[current().kind], result, scratch, divisor, dividend);
}

// By a register, the processor counts modulo the width, as it should. By a number, a shift is a move of a field of
// bits.
void Selector::shift(Sized by_register, Sized by_number) {
  Kind kind = current().kind;
  std::optional<int32_t> number = as_number(input(1));
  if (!number) return binary(by_register[kind]);
  int32_t width = kind == Kind::Int64 ? 64 : 32;
  int32_t count = *number & (width - 1);
  bool goes_left = current().op == Op::ShiftLeft;
  int32_t rotation = goes_left ? (width - count) % width : count;
  int32_t highest_kept = goes_left ? width - 1 - count : width - 1;
  Register value = allocator_.use(input(0));
  out_.emit(by_number[kind], allocator_.define_near(input(0)), value, rotation, highest_kept);
}

void Selector::unary(Opcode opcode) {
  Register value = allocator_.use(input(0));
  out_.emit(opcode, allocator_.define_near(input(0)), value);
}

void Selector::binary(Opcode opcode) {
  Register left = allocator_.use(input(0));
  Register right = allocator_.use(input(1));
  out_.emit(opcode, allocator_.define_near(input(0)), left, right);
}

void Selector::select_integer(const Instruction& instruction) {
  switch (instruction.op) {
    case Op::Add: return sum(add_forms);
    case Op::Subtract: return sum(subtract_forms);
    case Op::CheckedAdd: sum(checked_add_forms); return leave_if(flags::overflow);
    case Op::CheckedSubtract: sum(comparison_forms); return leave_if(flags::overflow);
    case Op::Multiply: return multiply();
    case Op::CheckedMultiply: return multiply_checking();
    case Op::Divide: return binary(SIZED(SDIV, r)[instruction.kind]);
    case Op::Remainder: return remainder();
    case Op::And: return bitwise(and_forms);
    case Op::Or: return bitwise(or_forms);
    case Op::Xor: return bitwise(xor_forms);
    case Op::ShiftLeft: return shift(SIZED(LSLV, r), SIZED(UBFM, ri));
    case Op::ShiftRight: return shift(SIZED(ASRV, r), SIZED(SBFM, ri));
    case Op::ShiftRightUnsigned: return shift(SIZED(LSRV, r), SIZED(UBFM, ri));
    case Op::CountLeadingZeros: return unary(CLZWr);
    case Op::SwapBytes: return unary(SIZED(REV, r)[instruction.kind]);
    case Op::ZeroExtend: allocator_.define_over(input(0)); return;
    case Op::SignExtend: {
      constexpr int32_t sign_bit = 31;
      Register value = allocator_.use(input(0));
      return out_.emit(SBFMXri, allocator_.define_near(input(0)), value, unshifted, sign_bit);
    }
    case Op::Narrow: {
      Register value = allocator_.use(input(0));
      return emit_widening(Kind::Int32, allocator_.define_near(input(0)), value);
    }
    default: unreachable();
  }
}

#undef SIZED

}  // namespace hunch::aarch64
