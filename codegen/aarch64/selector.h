// codegen/aarch64/selector.h: chooses AArch64 instructions for lowered code.
#pragma once

#include "codegen/aarch64/assembly.h"
#include "codegen/quick/selector.h"

namespace hunch::aarch64 {

using lowered::Instruction;
using lowered::Kind;
using lowered::Op;

// One instruction on integers, in both sizes.
struct Sized {
  Opcode operator[](Kind kind) const { return kind == Kind::Int64 ? wide : narrow; }

  Opcode narrow;
  Opcode wide;
};

// The forms of a sum or a difference. The opposite one takes the negated number.
struct SumForms {
  Sized with_register;
  Sized with_number;
  Sized opposite_with_number;
};

struct BitwiseForms {
  Sized with_register;
  Sized with_mask;
};

class Selector final : public lowered::Selector {
 public:
  Selector(Assembly& out, lowered::QuickExits& exits);

 private:
  enum class Result : uint8_t { Kept, OnlyFlags };

  // integers.cpp
  void select_integer(const Instruction& instruction) override;
  Register use_or_zero(Id value);
  Register define(Result result);
  void sum(const SumForms& forms, Result result = Result::Kept);
  void bitwise(const BitwiseForms& forms, Result result = Result::Kept);
  void multiply();
  void multiply_checking();
  void remainder();
  void shift(Sized by_register, Sized by_number);
  void unary(Opcode opcode);
  void binary(Opcode opcode);

  // floats.cpp
  void select_float(const Instruction& instruction) override;
  void through_float32(Opcode to_float32, Opcode from_float32);
  void convert_to_integer();

  // conditions.cpp
  Flag compare() override;
  void select_compare() override;
  void select_choice() override;

  // memory.cpp
  void load() override;
  void store() override;
  struct Address;
  Address address(std::span<const Id> base_and_index);
  void access(const AccessForms& forms, Register value, const Address& address);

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

  void emit_epilogue();

  Assembly& out_;
};

extern const SumForms comparison_forms;
extern const BitwiseForms test_forms;
extern const lowered::CallRegisters call_registers;

}  // namespace hunch::aarch64
