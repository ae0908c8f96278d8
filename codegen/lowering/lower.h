// codegen/lowering/lower.h: from a graph to LLVM IR.
#pragma once

#include "codegen/backend.h"

namespace llvm {
class Function;
class Module;
}  // namespace llvm

namespace hunch {

class RegisterExits;

// Without `register_exits`, each exit stores its live values in a buffer. Debug locations hold sites: see listings.h.
llvm::Function& lower(const ir::Graph& graph, const CodegenOptions& options, RegisterExits* register_exits,
                      llvm::Module& module);

}  // namespace hunch
