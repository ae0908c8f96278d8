// codegen/machine/mc_target.h: LLVM's MC layer, set up to encode one processor's instructions.
#pragma once

#include <llvm/ADT/SmallVector.h>

#include <memory>
#include <span>
#include <vector>

namespace llvm {
class MCInst;
class MCInstrInfo;
class MCRegisterInfo;
}  // namespace llvm

namespace hunch {

using Bytes = llvm::SmallVector<char, 0>;

class McTarget {
 public:
  McTarget(const char* triple, const char* processor);
  ~McTarget();

  const llvm::MCInstrInfo& instructions() const;
  const llvm::MCRegisterInfo& registers() const;
  // LLVM does not install the headers that number its instructions, so they are looked up by name.
  std::vector<unsigned> find_opcodes(std::span<const char* const> names) const;
  // Appends. An operand that LLVM would leave to a linker stays zero.
  void encode(const llvm::MCInst& instruction, Bytes& bytes);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace hunch
