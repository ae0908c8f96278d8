// Exits and jumps.
#include "codegen/quick/selector.h"

namespace hunch::lowered {

void Selector::leave_if(std::optional<Flag> flag) {
  Mark stub = assembly_.add_mark();
  departures_.emplace_back(stub, exits_.add(code_, current(), allocator_));
  if (flag) {
    assembly_.jump_if(*flag, stub);
  } else {
    assembly_.jump(stub);
  }
}

void Selector::jump_if() {
  Flag flag = compare();
  Mark target = Assembly::mark_of(current().label);
  Moves moves = allocator_.moves_to(current().label, inputs_.subspan(2));
  bool is_hot = assembly_.section() == Section::Hot;
  bool turns_cold = is_hot && current().odds == Odds::Mostly;
  if (moves.empty() && !turns_cold) return assembly_.jump_if(flag, target);
  Mark other = assembly_.add_mark();
  if (is_hot && current().odds == Odds::Rarely) {
    assembly_.jump_if(flag, other);
    assembly_.switch_to(Section::Cold);
    assembly_.bind(other);
    allocator_.perform(std::move(moves));
    assembly_.jump(target);
    return assembly_.switch_to(Section::Hot);
  }
  assembly_.jump_if(opposite(flag), other);
  allocator_.perform(std::move(moves));
  assembly_.jump(target);
  if (turns_cold) assembly_.switch_to(Section::Cold);
  assembly_.bind(other);
}

void Selector::jump() {
  allocator_.perform(allocator_.moves_to(current().label, inputs_));
  assembly_.jump(Assembly::mark_of(current().label));
}

void Selector::jump_by() {
  const SwitchTable& table = code_.tables[current().table];
  Register key = allocator_.use(input(0));
  Register temporary = allocator_.take_temporary();
  // Each label is jumped to for the first time, so there is nothing to move.
  for (const auto& target : table.targets) HUNCH_CHECK(allocator_.moves_to(target.label, {}).empty());
  Mark otherwise = Assembly::mark_of(table.targets.back().label);
  int32_t lowest = table.cases.front().value;
  std::vector<Mark> marks(table.cases.back().value - lowest + 1, otherwise);
  for (auto [value, target] : table.cases) marks[value - lowest] = Assembly::mark_of(table.targets[target].label);
  emit_table_jump(key, temporary, {lowest, std::move(marks), otherwise});
}

void Selector::enter_label() {
  assembly_.switch_to(code_[current().label].is_cold ? Section::Cold : Section::Hot);
  assembly_.bind(Assembly::mark_of(current().label));
  allocator_.enter(current().label);
}

void Selector::add_exits() {
  if (departures_.empty()) return;
  assembly_.set_origin(Id::None);
  assembly_.switch_to(Section::Cold);
  Mark leave = assembly_.add_mark();
  for (auto [stub, departure] : departures_) {
    assembly_.bind(stub);
    emit_departure_number(departure);
    assembly_.jump(leave);
  }
  assembly_.bind(leave);
  emit_exit_call(exits_);
  emit_return();
}

}  // namespace hunch::lowered
