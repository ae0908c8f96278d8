// codegen/regexp/lower.h: turns a regular expression's program into LLVM IR.
#pragma once

#include "runtime/regexp/translation.h"

namespace llvm {
class Function;
class Module;
}  // namespace llvm

namespace hunch::regexp {

// The function is a MachineSearch. It refers to the program's tables, so the program has to outlive it.
llvm::Function& lower(const Translation& translation, llvm::Module& module);

}  // namespace hunch::regexp
