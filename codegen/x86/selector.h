// codegen/x86/selector.h: chooses x86-64 instructions for lowered code, in one forward pass.
// Each operation asks for all its registers first, as that may emit moves, and only then emits what it does.
#pragma once

#include "codegen/x86/quick_exits.h"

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

class Selector {
 public:
  Selector(const lowered::Code& code, QuickExits& exits);
  Assembly::Encoded run(Encoder& encoder, bool keeps_positions);

 private:
  // The right side of an instruction: a register, memory, or a number of 32 bits.
  struct Source {
    Register held_in = Register::None;
    std::optional<Operand> memory{};
    int32_t number = 0;
  };

  // selector.cpp: the pass, and the frame.
  void select(const Instruction& instruction);
  Id input(size_t index) const { return inputs_[index]; }
  const Instruction& current() const { return code_[position_]; }
  std::optional<int32_t> as_number(Id value) const;
  void emit_return();
  void add_exits();
  void add_prologue(uint32_t frame_words);

  // integers.cpp
  Source source(Id value);
  void emit_arithmetic(const ArithmeticForms& forms, Kind kind, Register left, const Source& right);
  void arithmetic(const ArithmeticForms& forms);
  void select_integer(const Instruction& instruction);
  void add();
  void shift(Opcode narrow_by_number, Opcode wide_by_number, Opcode narrow_by_register, Opcode wide_by_register);
  void divide();
  void count_leading_zeros();
  void convert(Opcode opcode);

  // floats.cpp
  void select_float(const Instruction& instruction);
  void float_arithmetic(Opcode with_register, Opcode with_memory);
  void float_extreme(Opcode opcode, Opcode for_zeros);
  void with_mask(Opcode opcode, uint64_t mask);
  void in_place(Opcode opcode, int64_t mode = 0);

  // conditions.cpp
  Flag compare();
  Flag compare_floats();
  Flag test_bits();
  void select_compare();
  void select_choice();

  // memory.cpp
  Memory address(const Instruction& access, std::span<const Id> base_and_index);
  void load();
  void store();

  // calls.cpp
  lowered::Moves moves_for_call();
  bool ends_function() const;
  void call();
  void pass_on();

  // control.cpp
  void leave_if(std::optional<Flag> flag);
  void jump_if();
  void jump();
  void jump_by();
  void enter_label();

  const lowered::Code& code_;
  QuickExits& exits_;
  lowered::Liveness liveness_;
  Assembly out_;
  lowered::Allocator allocator_;
  const Mark leave_;
  Id position_{};
  std::span<const Id> inputs_;
  uint32_t most_saved_by_a_call_ = 0;
  std::vector<std::pair<Mark, uint32_t>> departures_;  // Their stubs go last.
};

extern const ArithmeticForms comparison_forms;
// Of `preserve_none`, in order.
inline constexpr Register entry_arguments[] = {r12, r13, r14, r15, rdi, rsi, rdx, rcx, r8, r9};

}  // namespace hunch::x86
