// codegen/thorough/narrow_bytes.h: an LLVM pass that works out `bytes[i] = (a * b + c) >> 8` in 16 bits, so that a
// vector holds twice as many. LLVM does that itself only if every operand comes from a cast, which a counter does not.
#pragma once

#include <llvm/IR/PassManager.h>

namespace hunch {

struct NarrowBytes : llvm::PassInfoMixin<NarrowBytes> {
  static llvm::PreservedAnalyses run(llvm::Function& function, llvm::FunctionAnalysisManager& analyses);
};

}  // namespace hunch
