// Exits and jumps.
#include "codegen/x86/selector.h"

namespace hunch::x86 {

using enum Opcode;

void Selector::leave_if(std::optional<Flag> flag) {
  Mark stub = out_.add_mark();
  departures_.emplace_back(stub, exits_.add(code_, current(), allocator_));
  if (flag) {
    out_.jump_if(*flag, stub);
  } else {
    out_.jump(stub);
  }
}

void Selector::jump_if() {
  Flag flag = compare();
  Mark target = Assembly::mark_of(current().label);
  lowered::Moves moves = allocator_.moves_to(current().label, inputs_.subspan(2));
  bool is_hot = out_.section() == Section::Hot;
  bool turns_cold = is_hot && current().odds == lowered::Odds::Mostly;
  if (moves.empty() && !turns_cold) return out_.jump_if(flag, target);
  Mark other = out_.add_mark();
  if (is_hot && current().odds == lowered::Odds::Rarely) {
    out_.jump_if(flag, other);
    out_.switch_to(Section::Cold);
    out_.bind(other);
    allocator_.perform(std::move(moves));
    out_.jump(target);
    return out_.switch_to(Section::Hot);
  }
  out_.jump_if(opposite(flag), other);
  allocator_.perform(std::move(moves));
  out_.jump(target);
  if (turns_cold) out_.switch_to(Section::Cold);
  out_.bind(other);
}

void Selector::jump() {
  allocator_.perform(allocator_.moves_to(current().label, inputs_));
  out_.jump(Assembly::mark_of(current().label));
}

// The cases are a run of numbers, so one table serves.
void Selector::jump_by() {
  const lowered::SwitchTable& table = code_.tables[current().table];
  Register key = allocator_.use(input(0));
  Register start = allocator_.take_temporary();
  // Each label is jumped to for the first time, so there is nothing to move.
  for (const auto& target : table.targets) HUNCH_CHECK(allocator_.moves_to(target.label, {}).empty());
  Mark otherwise = Assembly::mark_of(table.targets.back().label);
  int64_t lowest = table.cases.front().value;
  std::vector<Mark> marks(table.cases.back().value - lowest + 1, otherwise);
  for (auto [value, target] : table.cases) marks[value - lowest] = Assembly::mark_of(table.targets[target].label);
  out_.emit(MOV32rr, scratch, key);
  out_.emit_with_number(SUB32ri, scratch, lowest);
  out_.emit_with_number(CMP32ri, scratch, std::ssize(marks));
  out_.jump_if(Flag::AboveEqual, otherwise);
  out_.emit(LEA64r, start, out_.table(std::move(marks)));
  out_.emit(MOVSX64rm32, scratch, Memory{start, scratch, sizeof(int32_t)});
  out_.emit(ADD64rr, scratch, start);
  out_.emit(JMP64r, scratch);
}

void Selector::enter_label() {
  out_.switch_to(code_[current().label].is_cold ? Section::Cold : Section::Hot);
  out_.bind(Assembly::mark_of(current().label));
  allocator_.enter(current().label);
}

}  // namespace hunch::x86
