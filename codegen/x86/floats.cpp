// Arithmetic on floats, and the conversions to and from them.
#include "codegen/x86/selector.h"

namespace hunch::x86 {
namespace {

using enum Opcode;

constexpr uint64_t sign_bit = uint64_t{1} << 63;
// For ROUNDSD. Each also asks it not to report that the result is inexact.
constexpr int to_even = 8;
constexpr int downward = 9;
constexpr int upward = 10;
constexpr int toward_zero = 11;

}  // namespace

void Selector::float_arithmetic(Opcode with_register, Opcode with_memory) {
  Id left = input(0);
  Id right = input(1);
  bool commutes = current().op == Op::FloatAdd || current().op == Op::FloatMultiply;
  if (commutes && !allocator_.is_last_use(left) && allocator_.is_last_use(right) && !code_[right].is_constant())
    std::swap(left, right);
  Place operand = allocator_.use_anywhere(right);
  Register result = allocator_.define_over(left);
  if (operand.is_register()) return out_.emit(with_register, result, operand.held_in);
  out_.emit(with_memory, result, out_.home_of(right));
}

// The processor's own minimum ignores a NaN on one side, and takes -0 for 0.
void Selector::float_extreme(Opcode opcode, Opcode for_zeros) {
  Register right = allocator_.use(input(1));
  Register result = allocator_.define_over(input(0));
  Mark has_nan = out_.add_mark();
  Mark differ = out_.add_mark();
  Mark done = out_.add_mark();
  out_.emit(UCOMISDrr, result, right);
  out_.jump_if(flags::not_equal, differ);
  out_.jump_if(flags::parity, has_nan);
  out_.emit(for_zeros, result, right);
  out_.jump(done);
  out_.bind(has_nan);
  out_.emit(ADDSDrr, result, right);
  out_.jump(done);
  out_.bind(differ);
  out_.emit(opcode, result, right);
  out_.bind(done);
}

void Selector::with_mask(Opcode opcode, uint64_t mask) {
  Register result = allocator_.define_over(input(0));
  out_.emit(MOVSDrm, float_scratch, out_.constant(mask));
  out_.emit(opcode, result, float_scratch);
}

// These write half of a register, and so would wait for whatever was in another one.
void Selector::in_place(Opcode opcode, int64_t mode) {
  Register result = allocator_.define_over(input(0));
  out_.emit(opcode, result, result, mode);
}

void Selector::select_float(const Instruction& instruction) {
  bool is_from_wide = code_[input(0)].kind == Kind::Int64;
  bool is_to_wide = instruction.kind == Kind::Int64;
  switch (instruction.op) {
    case Op::FloatAdd: return float_arithmetic(ADDSDrr, ADDSDrm);
    case Op::FloatSubtract: return float_arithmetic(SUBSDrr, SUBSDrm);
    case Op::FloatMultiply: return float_arithmetic(MULSDrr, MULSDrm);
    case Op::FloatDivide: return float_arithmetic(DIVSDrr, DIVSDrm);
    case Op::FloatMin: return float_extreme(MINSDrr, ORPSrr);
    case Op::FloatMax: return float_extreme(MAXSDrr, ANDPSrr);
    case Op::FloatNegate: return with_mask(XORPSrr, sign_bit);
    case Op::FloatAbs: return with_mask(ANDPSrr, ~sign_bit);
    case Op::FloatSqrt: return in_place(SQRTSDr);
    case Op::FloatFloor: return in_place(ROUNDSDri, downward);
    case Op::FloatCeil: return in_place(ROUNDSDri, upward);
    case Op::FloatTrunc: return in_place(ROUNDSDri, toward_zero);
    case Op::FloatRoundToEven: return in_place(ROUNDSDri, to_even);
    case Op::FloatToInt: return convert(is_to_wide ? CVTTSD2SI64rr : CVTTSD2SIrr);
    case Op::RoundToFloat32: {
      Register result = allocator_.define_over(input(0));
      out_.emit(CVTSD2SSrr, result, result);
      return out_.emit(CVTSS2SDrr, result, result);
    }
    case Op::IntToFloat: {
      Register integer = allocator_.use(input(0));
      Register result = allocator_.define();
      out_.emit(XORPSrr, result, result);
      return out_.emit(is_from_wide ? CVTSI642SDrr : CVTSI2SDrr, result, integer);
    }
    case Op::BitsToFloat: {
      if (is_from_wide) return convert(MOV64toPQIrr);
      Register bits = allocator_.use(input(0));
      Register result = allocator_.define();
      out_.emit(MOVDI2PDIrr, result, bits);
      return out_.emit(CVTSS2SDrr, result, result);
    }
    case Op::FloatToBits: {
      if (is_to_wide) return convert(MOVPQIto64rr);
      Register number = allocator_.use(input(0));
      Register result = allocator_.define();
      out_.emit(CVTSD2SSrr, float_scratch, number);
      return out_.emit(MOVPDI2DIrr, result, float_scratch);
    }
    default: unreachable();
  }
}

}  // namespace hunch::x86
