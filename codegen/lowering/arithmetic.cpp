// Arithmetic and comparisons. No fast-math flag is ever set, and no conversion may give poison for any input.
#include <llvm/IR/IntrinsicsX86.h>

#include "codegen/lowering/lowering.h"
#include "runtime/operations/conversions.h"

namespace hunch::ir {

namespace intrinsic = llvm::Intrinsic;

// Gives INT32_MIN for what is out of range. `fptosi` would give poison, and LLVM would then drop the test for it.
Lowering::Bits Lowering::convert_if_small(Bits number) {
  Bits lane =
      builder_.CreateInsertElement(llvm::PoisonValue::get(llvm::FixedVectorType::get(double_, 2)), number, uint64_t{0});
  return builder_.CreateIntrinsic(int32_, intrinsic::x86_sse2_cvttsd2si, {lane});
}

// Whether one iteration's value needs the result of the one before, so that the loop cannot be vectorized.
static bool is_carried(const Node* node, const Loop& loop, int depth) {
  if (loop.is_invariant(const_cast<Node*>(node)) || node->category() == Category::Reads) return false;
  if (node->op == Op::Phi && node->block == loop.header)
    return node->input(1)->op != Op::IntAdd || !node->input(1)->never_overflows();
  return depth == 0 ||
         std::ranges::any_of(node->inputs, [&](const Node* input) { return is_carried(input, loop, depth - 1); });
}

Lowering::Bits Lowering::lower_truncate(const Node& node) {
  Bits number = get(node.input(0));
  if (const Loop* loop = node.block->loop; loop && loop->is_counted() && !is_carried(node.input(0), *loop, 8)) {
    // Longer, but without a branch, so it can be vectorized. The last sum leaves the integer in the low bits.
    Bits whole = builder_.CreateUnaryIntrinsic(intrinsic::trunc, number);
    Bits high = builder_.CreateUnaryIntrinsic(intrinsic::trunc, builder_.CreateFMul(number, real(0x1p-32)));
    Bits low = builder_.CreateFSub(whole, builder_.CreateFMul(high, real(0x1p32)));
    low = builder_.CreateSelect(builder_.CreateFCmpORD(low, low), low, real(0));
    return builder_.CreateTrunc(builder_.CreateBitCast(builder_.CreateFAdd(low, real(0x1.8p52)), word_), int32_);
  }
  Bits lane =
      builder_.CreateInsertElement(llvm::PoisonValue::get(llvm::FixedVectorType::get(double_, 2)), number, uint64_t{0});
  Bits wide = builder_.CreateIntrinsic(word_, intrinsic::x86_sse2_cvttsd2si64, {lane});
  Join join;
  leave_if(builder_.CreateICmpNE(wide, word(uint64_t{1} << 63)), join, builder_.CreateTrunc(wide, int32_),
           Odds::Mostly);
  return finish(join, call(int32_, double_to_int32_slow, {number}));
}

Lowering::Bits Lowering::lower_clamp(Node* value) {
  if (value->op == Op::Int32ToFloat64) {
    Bits positive = builder_.CreateBinaryIntrinsic(intrinsic::smax, get(value->input(0)), builder_.getInt32(0));
    return builder_.CreateBinaryIntrinsic(intrinsic::smin, positive, builder_.getInt32(UINT8_MAX));
  }
  Bits number = get(value);
  number = builder_.CreateSelect(builder_.CreateFCmpOGT(number, real(0)), number, real(0));
  number = builder_.CreateSelect(builder_.CreateFCmpOLT(number, real(UINT8_MAX)), number, real(UINT8_MAX));
  return builder_.CreateFPToSI(builder_.CreateUnaryIntrinsic(intrinsic::roundeven, number), int32_);
}

// LLVM takes all NaNs for the same, and would drop a choice between two. So it does not get to see that this is one.
Lowering::Bits Lowering::purify(Bits number) {
  static const double pure_nan = Value::nan().as_double();
  return builder_.CreateSelect(builder_.CreateFCmpUNO(number, number), load(double_, address(&pure_nan)), number);
}

Lowering::Bits Lowering::lower_pure(const Node& node) {
  switch (node.op) {
    case Op::RefineBy: return get(node.input(0));
    case Op::Truncate: return lower_truncate(node);
    case Op::ClampToByte: return lower_clamp(node.input(0));
    case Op::ToBoolean: return lower_to_boolean(node);
    case Op::StrictEqual: return lower_strict_equal(node);
    case Op::Characters: return lower_characters(node);
    case Op::FromCodeUnit: return lower_from_code_unit(node);
    default: return lower_arithmetic(node);
  }
}

Lowering::Bits Lowering::lower_arithmetic(const Node& node) {
  llvm::IRBuilder<>& emit = builder_;
  Bits a = get(node.input(0));
  Bits b = node.inputs.size() > 1 ? get(node.input(1)) : nullptr;
  bool is_exact = node.never_overflows();
  bool is_float = node.input(0)->rep == Rep::Float64;
  auto choose = [&](Bits takes_first) { return emit.CreateSelect(takes_first, a, b); };
  switch (node.op) {
    case Op::WordToInt32: return emit.CreateTrunc(a, int32_);
    case Op::UnboxInt32: return unbox_int32(a);
    case Op::UnboxNumber: return unbox_number(a);
    case Op::Int32ToFloat64: return emit.CreateSIToFP(a, double_);
    case Op::Uint32ToFloat64: return emit.CreateUIToFP(a, double_);
    case Op::BoolToInt32: return emit.CreateZExt(a, int32_);
    case Op::Int32ToWord: return emit.CreateSExt(a, word_);
    case Op::PurifyNaN: return purify(a);
    case Op::HasType: return has_type(a, node.tested_type(), node.input(0)->type);
    case Op::IsBoxedInt32: return is_int32(a);
    case Op::IntAdd: return emit.CreateAdd(a, b, "", false, is_exact);
    case Op::IntSubtract: return emit.CreateSub(a, b, "", false, is_exact);
    case Op::IntMultiply: return emit.CreateMul(a, b, "", false, is_exact);
    case Op::IntDivide: return emit.CreateSDiv(a, b);
    case Op::IntMin: return choose(emit.CreateICmpSLT(a, b));
    case Op::IntMax: return choose(emit.CreateICmpSGT(a, b));
    case Op::CountLeadingZeros: return emit.CreateBinaryIntrinsic(intrinsic::ctlz, a, emit.getFalse());
    case Op::BitAnd: return emit.CreateAnd(a, b);
    case Op::BitOr: return emit.CreateOr(a, b);
    case Op::BitXor: return emit.CreateXor(a, b);
    case Op::ShiftLeft: return emit.CreateShl(a, emit.CreateAnd(b, 31));
    case Op::ShiftRight: return emit.CreateAShr(a, emit.CreateAnd(b, 31));
    case Op::ShiftRightUnsigned: return emit.CreateLShr(a, emit.CreateAnd(b, 31));
    case Op::FloatAdd: return emit.CreateFAdd(a, b);
    case Op::FloatSubtract: return emit.CreateFSub(a, b);
    case Op::FloatMultiply: return emit.CreateFMul(a, b);
    case Op::FloatDivide: return emit.CreateFDiv(a, b);
    case Op::FloatMin: return emit.CreateMinimum(a, b);
    case Op::FloatMax: return emit.CreateMaximum(a, b);
    case Op::FloatNegate: return emit.CreateFNeg(a);
    case Op::FloatAbs: return emit.CreateUnaryIntrinsic(intrinsic::fabs, a);
    case Op::FloatSqrt: return emit.CreateUnaryIntrinsic(intrinsic::sqrt, a);
    case Op::FloatFloor: return emit.CreateUnaryIntrinsic(intrinsic::floor, a);
    case Op::FloatCeil: return emit.CreateUnaryIntrinsic(intrinsic::ceil, a);
    case Op::FloatTrunc: return emit.CreateUnaryIntrinsic(intrinsic::trunc, a);
    case Op::FloatRound: {
      Bits up = emit.CreateUnaryIntrinsic(intrinsic::ceil, a);
      Bits is_too_far = emit.CreateFCmpOGT(emit.CreateFSub(up, real(0.5)), a);
      return emit.CreateFSub(up, emit.CreateSelect(is_too_far, real(1), real(0)));
    }
    case Op::RoundToFloat32: return emit.CreateFPExt(emit.CreateFPTrunc(a, emit.getFloatTy()), double_);
    case Op::Equal: return is_float ? emit.CreateFCmpOEQ(a, b) : emit.CreateICmpEQ(a, b);
    case Op::Less: return is_float ? emit.CreateFCmpOLT(a, b) : emit.CreateICmpSLT(a, b);
    case Op::LessEqual: return is_float ? emit.CreateFCmpOLE(a, b) : emit.CreateICmpSLE(a, b);
    case Op::UnsignedLess: return emit.CreateICmpULT(a, b);
    case Op::Not: return emit.CreateNot(a);
    case Op::Select: return emit.CreateSelect(a, b, get(node.input(2)));
    default: unreachable();
  }
}

Lowering::Bits Lowering::lower_checked(const Node& node) {
  llvm::IRBuilder<>& emit = builder_;
  Bits a = get(node.input(0));
  bool allows_minus_zero = node.payload == Payload(MinusZero::Ignored);
  if (node.op == Op::CheckedToInt32) {
    Bits whole = convert_if_small(a);
    Bits back = emit.CreateSIToFP(whole, double_);
    exit_unless(allows_minus_zero ? emit.CreateFCmpOEQ(back, a)
                                  : emit.CreateICmpEQ(emit.CreateBitCast(back, word_), emit.CreateBitCast(a, word_)),
                node);
    return whole;
  }
  Bits b = get(node.input(1));
  Bits zero = emit.getInt32(0);
  Bits result = nullptr;
  if (node.op == Op::CheckedDivide || node.op == Op::CheckedRemainder) {
    exit_unless(emit.CreateICmpSGT(b, zero), node);
    result = node.op == Op::CheckedDivide ? emit.CreateSDiv(a, b) : emit.CreateSRem(a, b);
  } else {
    intrinsic::ID id = node.op == Op::CheckedAdd        ? intrinsic::sadd_with_overflow
                       : node.op == Op::CheckedSubtract ? intrinsic::ssub_with_overflow
                                                        : intrinsic::smul_with_overflow;
    Bits both = emit.CreateBinaryIntrinsic(id, a, b);
    result = emit.CreateExtractValue(both, 0);
    exit_if(emit.CreateExtractValue(both, 1), node);
  }
  if (node.op == Op::CheckedDivide) exit_unless(emit.CreateICmpEQ(emit.CreateMul(result, b), a), node);
  if (node.op == Op::CheckedRemainder || (node.op == Op::CheckedMultiply && !allows_minus_zero)) {
    Join join;
    leave_if(emit.CreateICmpNE(result, zero), join, nullptr,
             node.op == Op::CheckedMultiply ? Odds::Mostly : Odds::Even);
    exit_unless(emit.CreateICmpSGE(emit.CreateOr(a, b), zero), node);
    finish(join, nullptr);
  }
  return result;
}

}  // namespace hunch::ir
