// codegen/quick/compiler.h: the quick effort: lowered code straight to machine code. Each processor's folder has one.
#pragma once

#include <memory>

#include "codegen/lowered/code.h"

namespace hunch {

class QuickCompiler {
 public:
  enum class Positions : uint8_t { Dropped, Kept };

  virtual ~QuickCompiler() = default;
  // Null if there is no memory for code.
  virtual std::unique_ptr<MachineCode> compile(const lowered::Code& lowered, OptimizedCode& code,
                                               Positions positions) = 0;
};

std::unique_ptr<QuickCompiler> make_quick_compiler();

}  // namespace hunch
