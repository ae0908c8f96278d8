// codegen/x86/assembly.h: the x86-64 instructions that have been chosen for one function. After them come the constants
// that are too wide for an instruction, and the tables of jumps.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>

#include "codegen/quick/layouter.h"
#include "codegen/x86/encoder.h"

namespace hunch::x86 {

using lowered::Id;
using lowered::Mark;
using lowered::Place;

// Memory, or something that is memory once the frame and the code are laid out.
struct Operand {
  enum class Kind : uint8_t { Plain, Slot, Constant, Table };
  Operand() = default;
  Operand(Memory memory) : memory(memory) {}
  Operand(Kind kind, uint32_t which) : kind(kind), which(which) {}

  Memory memory;
  Kind kind = Kind::Plain;
  uint32_t which = 0;
};

class Assembly final : public lowered::Assembly {
 public:
  explicit Assembly(const lowered::Code& code);

  void emit(Opcode opcode, Register first = Register::None, Register second = Register::None, int64_t number = 0) {
    add({.instruction = {opcode, first, second, {}, number}});
  }
  void emit(Opcode opcode, Register first, Operand operand, int64_t number = 0) {
    add({{opcode, first, Register::None, operand.memory, number}, operand.kind, operand.which});
  }
  void emit_with_number(Opcode opcode, Register first, int64_t number) { emit(opcode, first, Register::None, number); }

  Operand constant(uint64_t bits);
  Operand table(std::vector<Mark> targets);  // Of 32-bit distances from the table's start.
  Memory buffer(lowered::BufferId id) const { return {.base = rbp, .offset = frame.offset_of(id)}; }
  // A place that is no register.
  Operand home_of(Id value);
  void move(Place to, Place from) override;
  void move(Register to, Register from);
  void spill_if_needed(Id value, Register held_in) override;

  lowered::Encoded encode(Encoder& encoder, QuickCompiler::Positions positions) const;

 private:
  struct Chosen {
    MachineInstruction instruction{};
    Operand::Kind operand = Operand::Kind::Plain;
    uint32_t which = 0;  // What the operand is.
  };
  class Layouter;

  void add(const Chosen& chosen, Id spilled = Id::None) {
    add_instruction(chosen_.size(), spilled);
    chosen_.push_back(chosen);
  }
  void load_constant(Register to, const lowered::Instruction& constant);

  std::vector<Chosen> chosen_;
  std::vector<uint64_t> constants_;
  boost::unordered_flat_map<uint64_t, uint32_t> constant_indexes_;
  std::vector<std::vector<Mark>> tables_;
};

}  // namespace hunch::x86
