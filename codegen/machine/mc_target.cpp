#include "codegen/machine/mc_target.h"

#include <llvm/ADT/StringMap.h>
#include <llvm/MC/MCAsmInfo.h>
#include <llvm/MC/MCCodeEmitter.h>
#include <llvm/MC/MCContext.h>
#include <llvm/MC/MCFixup.h>
#include <llvm/MC/MCInstrInfo.h>
#include <llvm/MC/MCRegisterInfo.h>
#include <llvm/MC/MCSubtargetInfo.h>
#include <llvm/MC/MCTargetOptions.h>
#include <llvm/MC/TargetRegistry.h>

#include <bitset>

#include "frontend/support/check.h"

namespace hunch {

static const llvm::Target& find_target(const llvm::Triple& triple) {
  std::string error;
  const llvm::Target* target = llvm::TargetRegistry::lookupTarget(triple, error);
  HUNCH_CHECK(target);
  return *target;
}

struct McTarget::Parts {
  Parts(const char* triple, const char* processor_name) : triple(triple), processor_name(processor_name) {}

  llvm::Triple triple;
  const char* processor_name;
  const llvm::Target& target = find_target(triple);
  std::unique_ptr<llvm::MCRegisterInfo> registers{target.createMCRegInfo(triple)};
  std::unique_ptr<llvm::MCAsmInfo> assembly{target.createMCAsmInfo(*registers, triple, {})};
  std::unique_ptr<llvm::MCInstrInfo> instructions{target.createMCInstrInfo()};
  std::unique_ptr<llvm::MCSubtargetInfo> processor{target.createMCSubtargetInfo(triple, processor_name, "")};
  llvm::MCContext context{triple, assembly.get(), registers.get(), processor.get()};
  std::unique_ptr<llvm::MCCodeEmitter> emitter{target.createMCCodeEmitter(*instructions, context)};
  llvm::SmallVector<llvm::MCFixup, 1> fixups;
};

McTarget::McTarget(const char* triple, const char* processor) : parts_(std::make_unique<Parts>(triple, processor)) {}
McTarget::~McTarget() = default;

const llvm::MCInstrInfo& McTarget::instructions() const { return *parts_->instructions; }
const llvm::MCRegisterInfo& McTarget::registers() const { return *parts_->registers; }

std::vector<unsigned> McTarget::find_opcodes(std::span<const char* const> names) const {
  llvm::StringMap<size_t> wanted;
  std::bitset<UINT8_MAX + 1> initials;  // These rule out thousands of names without a look-up.
  for (size_t i = 0; i < names.size(); i++) {
    wanted[names[i]] = i;
    initials[static_cast<uint8_t>(names[i][0])] = true;
  }
  std::vector<unsigned> opcodes(names.size());
  const llvm::MCInstrInfo& all = instructions();
  for (unsigned opcode = 0; opcode < all.getNumOpcodes(); opcode++) {
    llvm::StringRef name = all.getName(opcode);
    if (!initials[static_cast<uint8_t>(name.front())]) continue;
    if (auto found = wanted.find(name); found != wanted.end()) opcodes[found->second] = opcode;
  }
  for (size_t i = 0; i < names.size(); i++) {
    if (opcodes[i] == 0) internal_error(names[i]);
  }
  return opcodes;
}

void McTarget::encode(const llvm::MCInst& instruction, Bytes& bytes) {
  parts_->emitter->encodeInstruction(instruction, bytes, parts_->fixups, *parts_->processor);
  parts_->fixups.clear();
}

}  // namespace hunch
