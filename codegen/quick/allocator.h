// codegen/quick/allocator.h: hands out registers in one forward pass, as the instructions are being chosen.
//
// A value that is ever read from its slot is stored there once, right where it is made. So taking a register away from
// a value costs no code, and at every point a value that is in no register is in its slot.
// The first jump to a label decides what each register holds there. Later jumps move their values to match.
#pragma once

#include <array>
#include <boost/container/small_vector.hpp>

#include "codegen/quick/liveness.h"
#include "codegen/quick/registers.h"

namespace hunch::lowered {

using Moves = boost::container::small_vector<Move, 16>;
using RegisterList = boost::container::small_vector<Register, 16>;

class Allocator {
 public:
  Allocator(const Code& code, const Liveness& liveness, const RegisterFile& registers, Mover& mover);

  // Around each instruction. A register that has been handed out in between is not handed out again.
  void begin(Id instruction);
  void end();

  Register use(Id value);
  // Where the value is now. A register is not kept for it, so ask after all else has been handed out.
  Place place_of(Id value);
  Place use_anywhere(Id value);
  // These are for the instruction's result.
  Register define();
  Register define_in(Register fixed);
  // Gives the input's register if nothing needs it afterwards. The instruction has to read it before it writes.
  Register define_near(Id input);
  // Gives a register that holds a copy of the input.
  Register define_over(Id input);
  bool is_last_use(Id value) const;
  Register take_temporary();  // For an integer.
  // Empties a register, for an instruction that needs that one.
  void reserve(Register fixed);

  // The registers that a call would destroy, with values in them that are needed after it.
  RegisterList live_across_call(RegisterSet kept) const;
  void release_for_call(RegisterSet kept);

  // What the edge has to do. The state on the way past it stays as it is.
  Moves moves_to(Label label, std::span<const Id> values);
  void enter(Label label);
  // As if all at once.
  void perform(Moves moves);

  // Once all instructions are done.
  bool has_slot(Id value) const { return has_slot_[raw(value)]; }

 private:
  using Holders = std::span<Id>;  // By register.

  std::span<const Register> bank_of(Id value) const;
  bool is_alive(Id value, Id at) const { return value != Id::None && liveness_[value].end >= at; }
  Id next_use_of(Id value) const;
  Register find_free(Id value) const;
  Register take(Id value);
  void assign(Register held_in, Id value);
  void clear(Register held_in);

  // labels.cpp
  Holders holders_at(Label label) { return {&at_labels_[raw(label) * registers_.count], registers_.count}; }
  void choose_holders(Label label, std::span<const Id> values);
  void prepare_loop(const LabelInfo& loop, Holders holders);
  void load_invariants(const LabelInfo& loop, Holders holders);
  Register free_in(Holders holders, Id value, size_t left_free = 0) const;

  const Code& code_;
  const Liveness& liveness_;
  const RegisterFile& registers_;
  Mover& mover_;
  Id position_{};
  std::array<Id, most_registers> holders_;
  RegisterSet locked_;
  std::vector<Id> at_labels_;  // The holders at each label in turn.
  // By value.
  std::vector<Register> held_in_;
  std::vector<Register> preferred_;  // Of a phi.
  std::vector<Id> next_uses_;
  std::vector<bool> has_slot_;
};

}  // namespace hunch::lowered
