#include "codegen/quick/liveness.h"

namespace hunch::lowered {

Liveness::Liveness(const Code& code) : code_(code), lives_(code.instructions.size()), next_uses_(code.inputs.size()) {
  find_needs_and_uses();
  find_ends();
}

// Backwards, so that an instruction's users have been seen before it.
void Liveness::find_needs_and_uses() {
  std::vector<bool> is_exit_seen(code_.exits.size());
  Id next_call = Id::None;
  for (size_t position = code_.instructions.size(); position-- > 0;) {
    const Instruction& instruction = code_.instructions[position];
    lives_[position].next_call = next_call;
    if (instruction.op == Op::Call && !instruction.is_cold) next_call = Id(position);
    if (instruction.has_effect()) lives_[position].is_needed = true;
    if (!lives_[position].is_needed) continue;
    std::span<const Id> inputs = code_.inputs_of(instruction);
    for (size_t i = inputs.size(); i-- > 0;) {
      Life& life = lives_[raw(inputs[i])];
      life.is_needed = true;
      next_uses_[instruction.first_input + i] = life.first_use;
      life.first_use = Id(position);
    }
    if (!instruction.may_exit() || is_exit_seen[raw(instruction.exit)]) continue;
    is_exit_seen[raw(instruction.exit)] = true;
    for (Id value : code_.values_of(instruction.exit)) lives_[raw(value)].is_needed = true;
  }
}

void Liveness::find_ends() {
  std::vector<const LabelInfo*> loops;  // Around the position, outermost first.
  for (uint32_t position = 0; position < code_.instructions.size(); position++) {
    const Instruction& instruction = code_.instructions[position];
    Id here{position};
    lives_[position].end = here;
    if (!lives_[position].is_needed || instruction.is_constant()) continue;
    while (!loops.empty() && loops.back()->loop_end < here) loops.pop_back();
    if (instruction.op == Op::Label && code_[instruction.label].is_loop()) loops.push_back(&code_[instruction.label]);

    // Returns whether the use is in a loop that the value comes from outside of.
    auto use = [&](Id value) {
      auto loop = std::ranges::find_if(loops, [value](const LabelInfo* each) { return each->position > value; });
      Id& end = lives_[raw(value)].end;
      end = std::max(end, loop == loops.end() ? here : (*loop)->loop_end);
      return loop != loops.end();
    };
    std::span<const Id> inputs = code_.inputs_of(instruction);
    for (Id value : inputs) lives_[raw(value)].is_used_round_a_loop |= use(value);
    if (instruction.reports_value) lives_[raw(inputs.back())].last_exit = here;
    if (instruction.may_exit()) {
      for (Id value : code_.values_of(instruction.exit)) {
        use(value);
        lives_[raw(value)].last_exit = here;
      }
    }
    if (instruction.op != Op::Jump) continue;
    for (size_t i = 0; i < inputs.size(); i++) lives_[raw(inputs[i])].phi = phi_at(code_[instruction.label], i);
  }
}

}  // namespace hunch::lowered
