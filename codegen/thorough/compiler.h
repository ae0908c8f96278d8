// codegen/thorough/compiler.h: the thorough effort: through LLVM IR, its passes, its code generator and its linker.
#pragma once

#include "codegen/backend.h"
#include "codegen/lowered/code.h"

namespace hunch {

class ThoroughCompiler {
 public:
  virtual ~ThoroughCompiler() = default;
  // Null if there is no memory for code.
  virtual std::unique_ptr<MachineCode> compile(const lowered::Code& lowered, OptimizedCode& code,
                                               const CodegenOptions& options) = 0;
  virtual void translate(regexp::Translation& translation) = 0;
  // These serve the listings of quick code too.
  virtual Listing list_as_llvm(const lowered::Code& lowered, OptimizedCode& code) = 0;
  virtual Listing disassemble(const MachineCode& code) = 0;
};

std::unique_ptr<ThoroughCompiler> make_thorough_compiler();

}  // namespace hunch
