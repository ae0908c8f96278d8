// codegen/aarch64/assembly.h: the AArch64 instructions that have been chosen for one function. It has no data: a
// constant is built by instructions, and a table is a row of jumps.
#pragma once

#include <variant>

#include "codegen/aarch64/encoder.h"
#include "codegen/aarch64/numbers.h"
#include "codegen/quick/layouter.h"

namespace hunch::aarch64 {

using lowered::Id;
using lowered::Mark;
using lowered::Place;

// A whole register's.
inline lowered::Width width_of(Register each) {
  return is_float(each) ? lowered::Width::Float64 : lowered::Width::Int64;
}

class Assembly final : public lowered::Assembly {
 public:
  explicit Assembly(const lowered::Code& code);

  template <class... Operands>
  void emit(Opcode opcode, Operands... operands) {
    add(MachineInstruction(opcode, operands...));
  }
  void emit(const Sequence& sequence);
  void access(const AccessForms& forms, Register value, Register base, int32_t offset);

  void move(Place to, Place from) override;
  void move(Register to, Register from);
  void spill_if_needed(Id value, Register held_in) override;

  lowered::Encoded encode(Encoder& encoder, QuickCompiler::Positions positions) const;

 private:
  // How many instructions this takes is known only once the frame is.
  struct FrameAccess {
    const AccessForms* forms;
    Register value;
    Id slot = Id::None;
    int32_t offset = 0;  // From the frame pointer, if it is no slot.
  };
  using Chosen = std::variant<MachineInstruction, FrameAccess>;
  class Layouter;

  void add(const Chosen& chosen, Id spilled = Id::None);
  void load_constant(Register to, const lowered::Instruction& constant);

  std::vector<Chosen> chosen_;
};

}  // namespace hunch::aarch64
