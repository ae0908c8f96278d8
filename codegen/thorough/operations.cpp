// Arithmetic, memory and calls in LLVM IR. No fast-math flag is ever set, and no input makes a conversion give poison.
#include "codegen/target.h"
#include "codegen/thorough/translator.h"

namespace hunch::lowered {

namespace intrinsic = llvm::Intrinsic;

llvm::Type* Translator::type_for(Kind kind) {
  switch (kind) {
    case Kind::None: return builder_.getVoidTy();
    case Kind::Bool: return builder_.getInt1Ty();
    case Kind::Int32: return int32_;
    case Kind::Int64: return word_;
    case Kind::Float64: return double_;
  }
  unreachable();
}

llvm::Type* Translator::type_for(Width width) {
  if (width == Width::Int8 || width == Width::Uint8) return builder_.getInt8Ty();
  if (width == Width::Int16 || width == Width::Uint16) return builder_.getInt16Ty();
  return width == Width::Float32 ? builder_.getFloatTy() : type_for(kind_of(width));
}

Translator::Bits Translator::get(Id value) {
  const Instruction& source = code_[value];
  if (source.op == Op::BufferAddress) return builder_.CreatePtrToInt(buffers_[raw(source.buffer)], word_);
  if (source.op != Op::Constant) return values_[raw(value)];
  if (source.kind == Kind::Float64) return llvm::ConstantFP::get(double_, std::bit_cast<double>(source.bits));
  return llvm::ConstantInt::get(type_for(source.kind), source.bits, source.kind == Kind::Int32);
}

Translator::Bits Translator::input(const Instruction& instruction, size_t index) {
  return get(code_.inputs_of(instruction)[index]);
}

Translator::Bits Translator::compare(const Instruction& instruction) {
  using enum llvm::CmpInst::Predicate;
  Bits left = input(instruction, 0);
  Bits right = input(instruction, 1);
  auto by = [&](llvm::CmpInst::Predicate for_integers, llvm::CmpInst::Predicate for_floats) {
    return builder_.CreateCmp(left->getType() == double_ ? for_floats : for_integers, left, right);
  };
  switch (instruction.condition) {
    case Condition::Equal: return by(ICMP_EQ, FCMP_OEQ);
    case Condition::NotEqual: return by(ICMP_NE, FCMP_UNE);
    case Condition::Less: return by(ICMP_SLT, FCMP_OLT);
    case Condition::NotLess: return by(ICMP_SGE, FCMP_UGE);
    case Condition::LessEqual: return by(ICMP_SLE, FCMP_OLE);
    case Condition::NotLessEqual: return by(ICMP_SGT, FCMP_UGT);
    case Condition::Below: return builder_.CreateICmpULT(left, right);
    case Condition::NotBelow: return builder_.CreateICmpUGE(left, right);
    case Condition::BelowEqual: return builder_.CreateICmpULE(left, right);
    case Condition::NotBelowEqual: return builder_.CreateICmpUGT(left, right);
    case Condition::SharesBits: return builder_.CreateIsNotNull(builder_.CreateAnd(left, right));
    case Condition::NotSharesBits: return builder_.CreateIsNull(builder_.CreateAnd(left, right));
  }
  unreachable();
}

Translator::Bits Translator::compute(const Instruction& instruction) {
  llvm::IRBuilder<>& emit = builder_;
  if (instruction.op == Op::Compare) return compare(instruction);
  if (instruction.op == Op::Select) {
    Bits condition = compare(instruction);
    return emit.CreateSelect(condition, input(instruction, 2), input(instruction, 3));
  }
  llvm::Type* type = type_for(instruction.kind);
  Bits left = input(instruction, 0);
  Bits right = instruction.input_count > 1 ? input(instruction, 1) : nullptr;
  auto shift_count = [&] { return emit.CreateAnd(right, type->getIntegerBitWidth() - 1); };
  switch (instruction.op) {
    case Op::Add: return emit.CreateAdd(left, right, "", false, instruction.is_exact);
    case Op::Subtract: return emit.CreateSub(left, right, "", false, instruction.is_exact);
    case Op::Multiply: return emit.CreateMul(left, right, "", false, instruction.is_exact);
    case Op::Divide: return emit.CreateSDiv(left, right);
    case Op::Remainder: return emit.CreateSRem(left, right);
    case Op::And: return emit.CreateAnd(left, right);
    case Op::Or: return emit.CreateOr(left, right);
    case Op::Xor: return emit.CreateXor(left, right);
    case Op::ShiftLeft: return emit.CreateShl(left, shift_count());
    case Op::ShiftRight: return emit.CreateAShr(left, shift_count());
    case Op::ShiftRightUnsigned: return emit.CreateLShr(left, shift_count());
    case Op::CountLeadingZeros: return emit.CreateBinaryIntrinsic(intrinsic::ctlz, left, emit.getFalse());
    case Op::SwapBytes: return emit.CreateUnaryIntrinsic(intrinsic::bswap, left);
    case Op::FloatAdd: return emit.CreateFAdd(left, right);
    case Op::FloatSubtract: return emit.CreateFSub(left, right);
    case Op::FloatMultiply: return emit.CreateFMul(left, right);
    case Op::FloatDivide: return emit.CreateFDiv(left, right);
    case Op::FloatMin: return emit.CreateMinimum(left, right);
    case Op::FloatMax: return emit.CreateMaximum(left, right);
    case Op::FloatNegate: return emit.CreateFNeg(left);
    case Op::FloatAbs: return emit.CreateUnaryIntrinsic(intrinsic::fabs, left);
    case Op::FloatSqrt: return emit.CreateUnaryIntrinsic(intrinsic::sqrt, left);
    case Op::FloatFloor: return emit.CreateUnaryIntrinsic(intrinsic::floor, left);
    case Op::FloatCeil: return emit.CreateUnaryIntrinsic(intrinsic::ceil, left);
    case Op::FloatTrunc: return emit.CreateUnaryIntrinsic(intrinsic::trunc, left);
    case Op::FloatRoundToEven: return emit.CreateUnaryIntrinsic(intrinsic::roundeven, left);
    case Op::RoundToFloat32: return emit.CreateFPExt(emit.CreateFPTrunc(left, emit.getFloatTy()), double_);
    case Op::ZeroExtend: return emit.CreateZExt(left, type);
    case Op::SignExtend: return emit.CreateSExt(left, type);
    case Op::Narrow: return emit.CreateTrunc(left, type);
    case Op::IntToFloat: return emit.CreateSIToFP(left, type);
    case Op::FloatToInt:
      return instruction.is_exact ? emit.CreateFPToSI(left, type) : target::convert_to_integer(emit, left, type);
    case Op::BitsToFloat:
      return emit.CreateFPExt(emit.CreateBitCast(left, left->getType() == word_ ? double_ : emit.getFloatTy()),
                              double_);
    case Op::FloatToBits:
      return emit.CreateBitCast(emit.CreateFPTrunc(left, type == word_ ? double_ : emit.getFloatTy()), type);
    default: unreachable();
  }
}

Translator::Bits Translator::pointer(const Instruction& access, std::span<const Id> base_and_index) {
  const Instruction& base = code_[base_and_index[0]];
  Bits start = nullptr;
  if (base.op == Op::Constant) {
    start = builder_.CreateIntToPtr(builder_.getInt64(base.bits + access.offset), builder_.getPtrTy());
  } else {
    start = base.op == Op::BufferAddress ? buffers_[raw(base.buffer)]
                                         : builder_.CreateIntToPtr(get(base_and_index[0]), builder_.getPtrTy());
    if (access.offset != 0) start = builder_.CreateInBoundsPtrAdd(start, builder_.getInt64(access.offset));
  }
  if (base_and_index.size() == 1) return start;
  // Widening the index with zeros is free, but the vectorizer understands a signed index better.
  Bits index = builder_.CreateIntCast(get(base_and_index[1]), word_, access.access.is_in_counted_loop);
  return builder_.CreateInBoundsGEP(builder_.getIntNTy(access.access.scale * CHAR_BIT), start, index);
}

static llvm::MaybeAlign alignment_of(Access access) { return access.is_aligned ? llvm::MaybeAlign() : llvm::Align(1); }

Translator::Bits Translator::load(const Instruction& instruction) {
  Access access = instruction.access;
  Bits address = pointer(instruction, code_.inputs_of(instruction));
  Bits value = builder_.CreateAlignedLoad(type_for(access.width), address, alignment_of(access), access.is_volatile);
  if (instruction.kind == Kind::Float64) return builder_.CreateFPExt(value, double_);
  bool is_signed = access.width == Width::Int8 || access.width == Width::Int16;
  return builder_.CreateIntCast(value, type_for(instruction.kind), is_signed);
}

void Translator::store(const Instruction& instruction) {
  Access access = instruction.access;
  llvm::Type* type = type_for(access.width);
  Bits value = input(instruction, 0);
  value = type->isIntegerTy() ? builder_.CreateTrunc(value, type) : builder_.CreateFPTrunc(value, type);
  Bits address = pointer(instruction, code_.inputs_of(instruction).subspan(1));
  builder_.CreateAlignedStore(value, address, alignment_of(access), access.is_volatile);
}

Translator::Bits Translator::call(const Instruction& instruction) {
  llvm::SmallVector<Bits, 10> arguments;
  llvm::SmallVector<llvm::Type*, 10> types;
  for (Id argument : code_.inputs_of(instruction).subspan(1)) {
    arguments.push_back(get(argument));
    types.push_back(arguments.back()->getType());
  }
  auto* signature =
      llvm::FunctionType::get(instruction.op == Op::PassOn ? word_ : type_for(instruction.kind), types, false);
  Bits target = builder_.CreateIntToPtr(input(instruction, 0), builder_.getPtrTy());
  llvm::CallInst* call = builder_.CreateCall(signature, target, arguments);
  if (instruction.convention == Convention::Sparing) call->setCallingConv(llvm::CallingConv::PreserveMost);
  if (instruction.convention == Convention::Entry) call->setCallingConv(llvm::CallingConv::PreserveNone);
  if (instruction.op == Op::PassOn) call->setTailCallKind(llvm::CallInst::TCK_MustTail);
  return call;
}

}  // namespace hunch::lowered
