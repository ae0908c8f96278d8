#include "codegen/thorough/llvm_passes.h"

#include <llvm/Passes/PassBuilder.h>

#include "codegen/thorough/narrow_bytes.h"

namespace hunch {
namespace {

constexpr const char* lean = "early-cse,instcombine<no-verify-fixpoint>,simplifycfg";
constexpr const char* vectorizing =
    "loop-mssa(loop-rotate,licm),loop(indvars),instcombine<no-verify-fixpoint>,simplifycfg,"
    "loop-vectorize,instcombine<no-verify-fixpoint>,simplifycfg,loop-mssa(licm)";

class Pipelines final : public LlvmPasses {
 public:
  explicit Pipelines(llvm::TargetMachine& machine) : builder_(&machine) {
    builder_.registerModuleAnalyses(modules_);
    builder_.registerCGSCCAnalyses(cycles_);
    builder_.registerFunctionAnalyses(functions_);
    builder_.registerLoopAnalyses(loops_);
    builder_.crossRegisterProxies(loops_, functions_, cycles_, modules_);
    llvm::cantFail(builder_.parsePassPipeline(lean_, lean));
    vectorizing_.addPass(NarrowBytes());
    llvm::cantFail(builder_.parsePassPipeline(vectorizing_, vectorizing));
  }

  void run(llvm::Function& function, LlvmPipeline pipeline) override {
    lean_.run(function, functions_);
    if (pipeline == LlvmPipeline::Vectorizing) vectorizing_.run(function, functions_);
    loops_.clear();
    functions_.clear();
  }

 private:
  llvm::LoopAnalysisManager loops_;
  llvm::FunctionAnalysisManager functions_;
  llvm::CGSCCAnalysisManager cycles_;
  llvm::ModuleAnalysisManager modules_;
  llvm::PassBuilder builder_;
  llvm::FunctionPassManager lean_;
  llvm::FunctionPassManager vectorizing_;
};

}  // namespace

std::unique_ptr<LlvmPasses> make_llvm_passes(llvm::TargetMachine& machine) {
  return std::make_unique<Pipelines>(machine);
}

}  // namespace hunch
