// codegen/thorough/llvm_passes.h: the few LLVM passes that pay for themselves once our own have run.
#pragma once

#include <memory>

namespace llvm {
class Function;
class TargetMachine;
}  // namespace llvm

namespace hunch {

enum class LlvmPipeline : uint8_t { Lean, Vectorizing };

class LlvmPasses {
 public:
  virtual ~LlvmPasses() = default;
  virtual void run(llvm::Function& function, LlvmPipeline pipeline) = 0;
};

std::unique_ptr<LlvmPasses> make_llvm_passes(llvm::TargetMachine& machine);

}  // namespace hunch
