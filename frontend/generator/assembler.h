// frontend/generator/assembler.h: lays instructions out in memory, with their jumps, feedback slots and positions.
// Invariant: code that cannot be reached is left out.
#pragma once

#include <boost/container/small_vector.hpp>
#include <initializer_list>
#include <optional>
#include <span>
#include <vector>

#include "frontend/bytecode/bytecodes.h"
#include "frontend/bytecode/function_code.h"

namespace hunch::generator {

// A place further on in the code.
class Label {
 public:
  bool is_used() const { return is_used_; }
  BytecodeOffset offset() const { return offset_; }  // Once it is bound.

 private:
  friend class Assembler;
  bool is_used_ = false;
  uint32_t last_jump_ = 0;  // Counts from 1.
  BytecodeOffset offset_{};
};

// Any operand but a feedback slot, which the assembler allots, or a register list.
struct Operand {
  template <class T>
    requires std::is_enum_v<T> || std::is_integral_v<T>
  Operand(T value) : bits(static_cast<uint32_t>(value)) {}
  Operand(Label& target) : label(&target) {}

  uint32_t bits = 0;
  Label* label = nullptr;
};

struct PendingSwitch {
  std::optional<BytecodeOffset> instruction;  // Empty if it cannot be reached.
};

class Assembler {
 public:
  explicit Assembler(FunctionCode& code) : code_(code) {}

  BytecodeOffset offset() const { return BytecodeOffset(size_); }
  bool is_reachable() const { return is_reachable_; }
  void set_position(uint32_t position) { position_ = SourceOffset(position); }

  // `operands` are in the order of the table in bytecodes.h.
  void emit(Opcode opcode, std::initializer_list<Operand> operands, std::span<const Register> list = {});
  void bind(Label& label);
  ConstantIndex add_constant(Constant constant);

  BytecodeOffset begin_loop();
  void end_loop(BytecodeOffset header);

  // The table is given later, when its targets have been placed.
  PendingSwitch begin_switch(Register value);
  void add_switch_target(Label& label) const { label.is_used_ |= is_reachable_; }
  void end_switch(PendingSwitch pending, JumpTable table);

  // The next instruction is reached from a Switch, as the one after a Suspend is.
  void resume_here() { is_reachable_ = true; }
  // The next instruction handles the exceptions of [start, end).
  void begin_handler(BytecodeOffset start, BytecodeOffset end, Register exception);

  void finish();

 private:
  struct ForwardJump {
    uint32_t instruction;
    uint32_t operand;
    uint32_t previous;  // To the same label.
  };

  uint32_t allot_slots(SlotKind kind, uint32_t count);

  FunctionCode& code_;
  uint32_t size_ = 0;
  // Most functions fit in these. `finish` copies them, so the code asks for memory once, and for no more than it needs.
  boost::container::small_vector<uint8_t, 1024> bytes_;
  boost::container::small_vector<PositionEntry, 128> positions_;
  boost::container::small_vector<SlotEntry, 64> slots_;
  boost::container::small_vector<Constant, 32> constants_;
  boost::container::small_vector<ForwardJump, 32> jumps_;
  SourceOffset position_{};
  BytecodeOffset last_loop_header_{};
  bool is_reachable_ = true;
};

}  // namespace hunch::generator
