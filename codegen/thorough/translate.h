// codegen/thorough/translate.h: lowered code to LLVM IR, one instruction at a time.
#pragma once

#include "codegen/lowered/code.h"

namespace llvm {
class Function;
class Module;
}  // namespace llvm

namespace hunch {

class RegisterExits;

struct Translation {
  const lowered::Code& lowered;
  OptimizedCode& code;
  RegisterExits* register_exits;  // Null if exits store their values in a buffer.
  bool has_line_table;
};

llvm::Function& translate(const Translation& translation, llvm::Module& module);

}  // namespace hunch
