#include "frontend/bytecode/bytecodes.h"

namespace hunch {

const char* name_of(Opcode opcode) {
#define HUNCH_NAME(name, operands) #name,
  static constexpr const char* names[] = {HUNCH_BYTECODES(HUNCH_NAME, HUNCH_NO_OPERAND)};
#undef HUNCH_NAME
  return names[raw(opcode)];
}

size_t instruction_size(const uint8_t* pc) {
  return visit_instruction(pc, [](const auto& instruction) { return bytecode::size_of(instruction); });
}

}  // namespace hunch
