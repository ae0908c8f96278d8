// What the thorough effort and the listings need of AArch64. The rest is in trampolines.cpp.
//
// LLVM lengthens the jumps within a function as far as they need. Its constants lie in the same piece of the arena,
// well within the 4 GB that ADRP reaches. Our helpers are called through a register, and `memcpy` through a stub of
// JITLink's.
#include "codegen/target.h"

#include <llvm/ExecutionEngine/Orc/JITTargetMachineBuilder.h>
#include <llvm/IR/IRBuilder.h>

#include "codegen/aarch64/instructions.h"

namespace hunch::target {

// Armv8.0, whatever this processor has. With SVE a frame can have a size that no stack map can express.
llvm::orc::JITTargetMachineBuilder describe_processor() {
  llvm::orc::JITTargetMachineBuilder builder(llvm::Triple("aarch64-unknown-linux-gnu"));
  builder.setCPU("generic");
  return builder;
}

// The instruction saturates, so the highest Int64 has to become the lowest.
llvm::Value* convert_to_integer(llvm::IRBuilderBase& builder, llvm::Value* number, llvm::Type* integer) {
  llvm::Value* saturated = builder.CreateIntrinsic(integer, llvm::Intrinsic::fptosi_sat, {number});
  if (integer != builder.getInt64Ty()) return saturated;
  llvm::Value* is_too_large = builder.CreateICmpEQ(saturated, builder.getInt64(INT64_MAX));
  return builder.CreateSelect(is_too_large, builder.getInt64(INT64_MIN), saturated);
}

// Three moves make the trampoline's address, which has 48 bits, and the fourth instruction calls it.
uint32_t patchpoint_size() { return 4 * aarch64::instruction_size; }

ListingStyle listing_style() {
  constexpr unsigned arm_syntax = 0;
  return {arm_syntax, ListingStyle::BranchBase::Instruction};
}

}  // namespace hunch::target
