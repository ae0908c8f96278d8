// codegen/x86/llvm_intrinsics.h: what lowered code needs of LLVM IR, and only this processor's intrinsics can say.
#pragma once

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicsX86.h>

namespace hunch::x86 {

// `fptosi` would give poison for what is out of range, and LLVM would then drop the test for it.
inline llvm::Value* convert_or_give_lowest(llvm::IRBuilder<>& builder, llvm::Value* number, llvm::Type* integer) {
  llvm::Value* pair = llvm::PoisonValue::get(llvm::FixedVectorType::get(number->getType(), 2));
  llvm::Value* lane = builder.CreateInsertElement(pair, number, uint64_t{0});
  bool is_wide = integer == builder.getInt64Ty();
  return builder.CreateIntrinsic(
      integer, is_wide ? llvm::Intrinsic::x86_sse2_cvttsd2si64 : llvm::Intrinsic::x86_sse2_cvttsd2si, {lane});
}

}  // namespace hunch::x86
