// codegen/x86/selector.h: chooses x86-64 instructions for lowered code.
#pragma once

#include "codegen/quick/selector.h"
#include "codegen/x86/assembly.h"

namespace hunch::x86 {

using lowered::Instruction;
using lowered::Kind;
using lowered::Op;

// The forms of one operation on integers.
struct ArithmeticForms {
  struct ForSize {
    Opcode with_register;
    Opcode with_memory;
    Opcode with_number;
    Opcode with_byte;
  };
  ForSize narrow;
  ForSize wide;
};

class Selector final : public lowered::Selector {
 public:
  Selector(Assembly& out, lowered::QuickExits& exits);

 private:
  // The right side of an instruction: a register, memory, or a number of 32 bits.
  struct Source {
    Register held_in = Register::None;
    std::optional<Operand> memory{};
    int32_t number = 0;
  };

  // integers.cpp
  Source source(Id value);
  void emit_arithmetic(const ArithmeticForms& forms, Kind kind, Register left, const Source& right);
  void arithmetic(const ArithmeticForms& forms);
  void select_integer(const Instruction& instruction) override;
  void add();
  void shift(Opcode narrow_by_number, Opcode wide_by_number, Opcode narrow_by_register, Opcode wide_by_register);
  void divide();
  void count_leading_zeros();
  void convert(Opcode opcode);

  // floats.cpp
  void select_float(const Instruction& instruction) override;
  void float_arithmetic(Opcode with_register, Opcode with_memory);
  void float_extreme(Opcode opcode, Opcode for_zeros);
  void with_mask(Opcode opcode, uint64_t mask);
  void in_place(Opcode opcode, int64_t mode = 0);

  // conditions.cpp
  Flag compare() override;
  Flag compare_floats();
  Flag test_bits();
  void select_compare() override;
  void select_choice() override;

  // memory.cpp
  Memory address(const Instruction& access, std::span<const Id> base_and_index);
  void load() override;
  void store() override;

  // control.cpp
  lowered::RegisterSet kept_by_call() const override;
  void emit_table_jump(Register key, Register temporary, JumpTable table) override;
  void emit_trap() override;
  void emit_widening(Kind kind, Register to, Register from) override;
  void emit_save(Register saved, size_t index) override;
  void emit_restore(Register saved, size_t index) override;
  void emit_call(const Instruction& target) override;
  void emit_tail_call(const Instruction& target) override;
  void emit_prologue(int32_t frame_size) override;
  void emit_return() override;
  void emit_departure_number(uint32_t departure) override;
  void emit_exit_call(const lowered::QuickExits& exits) override;

  Assembly& out_;
};

extern const ArithmeticForms comparison_forms;
extern const lowered::CallRegisters call_registers;

}  // namespace hunch::x86
