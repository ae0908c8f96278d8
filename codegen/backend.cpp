// The steps from a graph to machine code: lowering, which both efforts share, and then the one effort's own.
#include "codegen/backend.h"

#include <llvm/Support/TargetSelect.h>

#include <mutex>

#include "codegen/lowering/lower.h"
#include "codegen/quick/compiler.h"
#include "codegen/thorough/compiler.h"

// Both are null unless the program is linked with deferred_constructors.ld.
extern "C" [[gnu::weak, gnu::visibility("hidden")]] void (*const llvm_constructors_start[])();
extern "C" [[gnu::weak, gnu::visibility("hidden")]] void (*const llvm_constructors_end[])();

namespace hunch {
namespace {

class LlvmBackend final : public Backend {
 public:
  void compile(const ir::Graph& graph, const CodegenOptions& options) override {
    OptimizedCode& code = graph.code;
    lowered::Code lowered = lower(graph, options);
    if (code.effort == Effort::Thorough) {
      code.machine_code = thorough().compile(lowered, code, options);
    } else {
      auto positions = options.is_observed ? QuickCompiler::Positions::Kept : QuickCompiler::Positions::Dropped;
      code.machine_code = quick().compile(lowered, code, positions);
      if (options.llvm) *options.llvm = thorough().list_as_llvm(lowered, code);
    }
    if (options.assembly && code.machine_code) *options.assembly = thorough().disassemble(*code.machine_code);
  }

  void translate(regexp::Translation& translation) override { thorough().translate(translation); }

 private:
  // A thread seldom needs both.
  QuickCompiler& quick() {
    if (!quick_) quick_ = make_quick_compiler();
    return *quick_;
  }
  ThoroughCompiler& thorough() {
    if (!thorough_) thorough_ = make_thorough_compiler();
    return *thorough_;
  }

  std::unique_ptr<QuickCompiler> quick_;
  std::unique_ptr<ThoroughCompiler> thorough_;
};

}  // namespace

std::unique_ptr<Backend> make_llvm_backend() {
  static std::once_flag is_registered;
  std::call_once(is_registered, [] {
    for (auto* construct : std::span(llvm_constructors_start, llvm_constructors_end)) construct();
    llvm::InitializeNativeTarget();
    llvm::InitializeNativeTargetAsmPrinter();
    llvm::InitializeNativeTargetDisassembler();
  });
  return std::make_unique<LlvmBackend>();
}

}  // namespace hunch
