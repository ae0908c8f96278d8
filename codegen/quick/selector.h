// codegen/quick/selector.h: the one forward pass over lowered code. It decides on jumps, exits and calls, and each
// target derives from it to choose the instructions.
// Each operation asks for all its registers first, as that may emit moves, and only then emits what it does.
#pragma once

#include "codegen/quick/assembly.h"
#include "codegen/quick/exits.h"

namespace hunch::lowered {

// Where a call has what. Arguments are in order.
struct CallRegisters {
  std::span<const Register> plain_arguments;
  std::span<const Register> entry_arguments;
  std::span<const Register> float_arguments;  // The first is also for a result.
  Register integer_result;
  Register target;  // If that is no constant.
};

class Selector {
 public:
  // Fills the assembly, and lays out its frame.
  void run();

 protected:
  // A Switch whose cases are a run of numbers, so that one table serves.
  struct JumpTable {
    int32_t lowest;
    std::vector<Mark> targets;
    Mark otherwise;
  };

  Selector(Assembly& assembly, QuickExits& exits, const RegisterFile& registers, const CallRegisters& calls);
  ~Selector() = default;

  const Instruction& current() const { return code_[position_]; }
  Id input(size_t index) const { return inputs_[index]; }
  std::span<const Id> inputs() const { return inputs_; }
  std::optional<int32_t> as_number(Id value) const;
  void leave_if(std::optional<Flag> flag);

  const Code& code_;
  Liveness liveness_;
  Allocator allocator_;

 private:
  // These are for the current instruction. A comparison sets the flags, and says which test means that it holds.
  virtual Flag compare() = 0;
  virtual void select_compare() = 0;
  virtual void select_choice() = 0;
  virtual void select_integer(const Instruction& instruction) = 0;
  virtual void select_float(const Instruction& instruction) = 0;
  virtual void load() = 0;
  virtual void store() = 0;
  virtual RegisterSet kept_by_call() const = 0;

  virtual void emit_table_jump(Register key, Register temporary, JumpTable table) = 0;
  virtual void emit_trap() = 0;
  // For what another function gives: a calling convention says nothing of the bits above a narrow value.
  virtual void emit_widening(Kind kind, Register to, Register from) = 0;
  // By the index of a word at the bottom of the frame.
  virtual void emit_save(Register saved, size_t index) = 0;
  virtual void emit_restore(Register saved, size_t index) = 0;
  virtual void emit_call(const Instruction& target) = 0;
  virtual void emit_tail_call(const Instruction& target) = 0;
  virtual void emit_prologue(int32_t frame_size) = 0;
  virtual void emit_return() = 0;
  // The first puts the number where the second expects it. That one calls the trampoline, which calls `exits.take`.
  virtual void emit_departure_number(uint32_t departure) = 0;
  virtual void emit_exit_call(const QuickExits& exits) = 0;

  // selector.cpp
  void select(const Instruction& instruction);
  void receive_parameter();
  void return_value();

  // control.cpp
  void jump_if();
  void jump();
  void jump_by();
  void enter_label();
  void add_exits();

  // calls.cpp
  Moves moves_for_call();
  bool ends_function() const;
  void call();
  void pass_on();

  Assembly& assembly_;
  QuickExits& exits_;
  const CallRegisters& calls_;
  Id position_{};
  std::span<const Id> inputs_;
  std::vector<std::pair<Mark, uint32_t>> departures_;  // Their stubs go last.
};

}  // namespace hunch::lowered
