// codegen/aarch64/numbers.h: which numbers fit into an instruction, and the instructions for those that do not.
// None of these changes the flags.
#pragma once

#include <boost/container/static_vector.hpp>

#include "codegen/aarch64/instructions.h"

namespace hunch::aarch64 {

using Sequence = boost::container::static_vector<MachineInstruction, 5>;

// For ADD and SUB.
constexpr bool fits_sum(int64_t number) { return number >= 0 && number < 1 << 12; }
// For AND, ORR and EOR on integers of that kind: the operand that stands for these bits.
std::optional<int32_t> encode_mask(uint64_t bits, lowered::Kind kind);

Sequence set_to(Register result, uint64_t bits);
// Either register may be the stack pointer.
Sequence add_offset(Register result, Register base, int32_t offset);

// The forms of one load or store.
struct AccessForms {
  Opcode with_scaled_offset;
  Opcode with_small_offset;
  Opcode with_index;
  int32_t size;
};
const AccessForms& load_forms(lowered::Width width);
const AccessForms& store_forms(lowered::Width width);
Sequence access_at(const AccessForms& forms, Register value, Register base, int32_t offset);
enum class IndexUnit : uint8_t { Byte, Element };
MachineInstruction access_by_index(const AccessForms& forms, Register value, Register base, Register index,
                                   IndexUnit unit);

}  // namespace hunch::aarch64
