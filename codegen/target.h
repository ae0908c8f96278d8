// codegen/target.h: what the thorough effort and the listings need of the processor. x86/ and aarch64/ each implement
// it, and the build picks one. The quick effort's part is `make_quick_compiler`.
#pragma once

#include <cstddef>
#include <cstdint>

namespace llvm {
class IRBuilderBase;
class Type;
class Value;
namespace orc {
class JITTargetMachineBuilder;
}
}  // namespace llvm

namespace hunch::target {

// The processor for which LLVM generates code.
llvm::orc::JITTargetMachineBuilder describe_processor();

// `Op::FloatToInt`. LLVM's `fptosi` would give poison for what is out of range, and then drop the test for it.
llvm::Value* convert_to_integer(llvm::IRBuilderBase& builder, llvm::Value* number, llvm::Type* integer);

// A patchpoint calls this with a RegisterExits. It saves all registers, and hands them to that one's `take`.
const void* register_exit_trampoline();
// In bytes. The call ends it.
uint32_t patchpoint_size();
// Where the trampoline saves a register.
size_t saved_index(uint8_t dwarf_register);

struct ListingStyle {
  enum class BranchBase : uint8_t { Instruction, NextInstruction };
  unsigned syntax;  // As LLVM numbers the target's.
  BranchBase branch_base;
};
ListingStyle listing_style();

}  // namespace hunch::target
