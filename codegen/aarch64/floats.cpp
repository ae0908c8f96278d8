// Arithmetic on floats, and the conversions to and from them.
//
// A NaN that this processor makes is positive, and that of x86-64 is negative. Both are safe to box, and either
// processor passes on no other NaN than one that it was given.
#include "codegen/aarch64/selector.h"

namespace hunch::aarch64 {

using enum Opcode;

void Selector::through_float32(Opcode to_float32, Opcode from_float32) {
  Register value = allocator_.use(input(0));
  Register result = allocator_.define_near(input(0));
  out_.emit(to_float32, float_scratch, value);
  out_.emit(from_float32, result, float_scratch);
}

// The instruction saturates. No double converts to the highest Int64 in any other way, and one more is the lowest.
void Selector::convert_to_integer() {
  if (current().kind != Kind::Int64) return unary(FCVTZSUWDr);
  Register number = allocator_.use(input(0));
  Register result = allocator_.define();
  out_.emit(FCVTZSUXDr, result, number);
  out_.emit(ADDSXri, zero, result, 1, unshifted);
  out_.emit(CSINCXr, result, result, result, flags::no_overflow);
}

void Selector::select_float(const Instruction& instruction) {
  bool is_from_wide = code_[input(0)].kind == Kind::Int64;
  switch (instruction.op) {
    case Op::FloatAdd: return binary(FADDDrr);
    case Op::FloatSubtract: return binary(FSUBDrr);
    case Op::FloatMultiply: return binary(FMULDrr);
    case Op::FloatDivide: return binary(FDIVDrr);
    // These two treat NaN and -0 as JavaScript does.
    case Op::FloatMin: return binary(FMINDrr);
    case Op::FloatMax: return binary(FMAXDrr);
    case Op::FloatNegate: return unary(FNEGDr);
    case Op::FloatAbs: return unary(FABSDr);
    case Op::FloatSqrt: return unary(FSQRTDr);
    case Op::FloatFloor: return unary(FRINTMDr);
    case Op::FloatCeil: return unary(FRINTPDr);
    case Op::FloatTrunc: return unary(FRINTZDr);
    case Op::FloatRoundToEven: return unary(FRINTNDr);
    case Op::RoundToFloat32: return through_float32(FCVTSDr, FCVTDSr);
    case Op::FloatToInt: return convert_to_integer();
    case Op::IntToFloat: return unary(is_from_wide ? SCVTFUXDri : SCVTFUWDri);
    case Op::BitsToFloat: return is_from_wide ? unary(FMOVXDr) : through_float32(FMOVWSr, FCVTDSr);
    case Op::FloatToBits: return instruction.kind == Kind::Int64 ? unary(FMOVDXr) : through_float32(FCVTSDr, FMOVSWr);
    default: unreachable();
  }
}

}  // namespace hunch::aarch64
