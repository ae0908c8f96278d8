// codegen/quick/compiler.h: the quick effort: lowered code straight to machine code. Each target's folder has one.
#pragma once

#include <memory>

#include "codegen/lowered/code.h"
#include "codegen/machine/code_arena.h"

namespace hunch {

namespace lowered {
struct Encoded;
class QuickExits;
}  // namespace lowered

class QuickCompiler {
 public:
  enum class Positions : uint8_t { Dropped, Kept };

  virtual ~QuickCompiler() = default;
  // Null if there is no memory for code.
  std::unique_ptr<MachineCode> compile(const lowered::Code& lowered, OptimizedCode& code, Positions positions);

 private:
  // The bytes run at any address. There are none if the function is too large for the processor's jumps.
  virtual lowered::Encoded encode(const lowered::Code& lowered, lowered::QuickExits& exits, Positions positions) = 0;

  CodeArena arena_;
};

std::unique_ptr<QuickCompiler> make_quick_compiler();

}  // namespace hunch
