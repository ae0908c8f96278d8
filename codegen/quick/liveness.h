// codegen/quick/liveness.h: which instructions are needed, and for how long each value is.
// A value lives from its instruction to one last position, without gaps. One that a loop uses lives to that loop's end.
#pragma once

#include "codegen/lowered/code.h"

namespace hunch::lowered {

class Liveness {
 public:
  struct Life {
    Id end{};
    Id first_use = Id::None;  // Of those that want it in a register, which an exit does not.
    Id last_exit = Id::None;
    Id phi = Id::None;        // One that it is passed to.
    Id next_call = Id::None;  // In hot code.
    bool is_needed = false;
    bool is_used_round_a_loop = false;
  };

  explicit Liveness(const Code& code);

  const Life& operator[](Id value) const { return lives_[raw(value)]; }
  // The use of the same value that follows this one, or None.
  Id next_use(const Instruction& user, size_t input) const { return next_uses_[user.first_input + input]; }
  bool outlives_plain_call(Id value) const {
    const Life& life = lives_[raw(value)];
    return life.next_call < life.end && code_[life.next_call].convention == Convention::Plain;
  }

 private:
  void find_needs_and_uses();
  void find_ends();

  const Code& code_;
  std::vector<Life> lives_;
  std::vector<Id> next_uses_;
};

}  // namespace hunch::lowered
