// What the thorough effort and the listings need of x86-64. The rest is in trampolines.cpp.
#include "codegen/target.h"

#include <llvm/ExecutionEngine/Orc/JITTargetMachineBuilder.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicsX86.h>

namespace hunch::target {

llvm::orc::JITTargetMachineBuilder describe_processor() {
  return llvm::cantFail(llvm::orc::JITTargetMachineBuilder::detectHost());
}

// The instruction gives the lowest integer for all that does not fit.
llvm::Value* convert_to_integer(llvm::IRBuilderBase& builder, llvm::Value* number, llvm::Type* integer) {
  llvm::Value* pair = llvm::PoisonValue::get(llvm::FixedVectorType::get(number->getType(), 2));
  llvm::Value* lane = builder.CreateInsertElement(pair, number, uint64_t{0});
  bool is_wide = integer == builder.getInt64Ty();
  return builder.CreateIntrinsic(
      integer, is_wide ? llvm::Intrinsic::x86_sse2_cvttsd2si64 : llvm::Intrinsic::x86_sse2_cvttsd2si, {lane});
}

uint32_t patchpoint_size() { return 13; }  // movabs r11, trampoline; call r11

ListingStyle listing_style() {
  constexpr unsigned intel_syntax = 1;
  return {intel_syntax, ListingStyle::BranchBase::NextInstruction};
}

}  // namespace hunch::target
