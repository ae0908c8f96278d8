// LLVM's table of instructions says which operands are registers, and of what size, so ours need not.
#include "codegen/aarch64/encoder.h"

#include <llvm/MC/MCInst.h>
#include <llvm/MC/MCInstrInfo.h>
#include <llvm/MC/MCRegisterInfo.h>

namespace hunch::aarch64 {

#define HUNCH_NAME(name) #name,
constexpr const char* opcode_names[] = {HUNCH_AARCH64_INSTRUCTIONS(HUNCH_NAME)};
#undef HUNCH_NAME

Encoder::Encoder() : opcodes_(target_.find_opcodes(opcode_names)) {
  const llvm::MCRegisterInfo& registers = target_.registers();
  for (const llvm::MCRegisterClass& members : registers.regclasses()) {
    Bank& bank = banks_.emplace_back();
    for (llvm::MCPhysReg member : members) bank[registers.getEncodingValue(member) % bank_size] = member;
  }
}

void Encoder::encode(const MachineInstruction& instruction, Bytes& bytes) {
  llvm::MCInst described;
  described.setOpcode(opcodes_[raw(instruction.opcode)]);
  llvm::ArrayRef<llvm::MCOperandInfo> expected = target_.instructions().get(described.getOpcode()).operands();
  if (expected.size() != instruction.count) internal_error(opcode_names[raw(instruction.opcode)]);
  for (size_t i = 0; i < expected.size(); i++) {
    int32_t number = instruction.operands[i].number;
    bool is_register = expected[i].RegClass >= 0;
    described.addOperand(is_register ? llvm::MCOperand::createReg(banks_[expected[i].RegClass][number])
                                     : llvm::MCOperand::createImm(number));
  }
  target_.encode(described, bytes);
}

}  // namespace hunch::aarch64
