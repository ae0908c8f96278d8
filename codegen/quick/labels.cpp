// What the registers hold at a label, and the moves with which a jump gets there.
#include "codegen/quick/allocator.h"

namespace hunch::lowered {

// None if no more than `left_free` would be.
Register Allocator::free_in(Holders holders, Id value, size_t left_free) const {
  auto is_free = [holders](Register each) { return holders[raw(each)] == Id::None; };
  std::span<const Register> bank = bank_of(value);
  if (std::cmp_less_equal(std::ranges::count_if(bank, is_free), left_free)) return Register::None;
  return *std::ranges::find_if(bank, is_free);
}

// A value that the loop does not use, or that a call in it would push out, would have to be loaded again in each round.
void Allocator::prepare_loop(const LabelInfo& loop, Holders holders) {
  for (size_t index = 0; index < holders.size(); index++) {
    Id holder = holders[index];
    if (holder == Id::None) continue;
    Id next_use = next_uses_[raw(holder)];
    // A use by the jump that enters the loop does not count.
    bool is_used_inside = next_use <= loop.loop_end && liveness_[holder].end >= loop.loop_end;
    if (loop.has_call || !is_used_inside) holders[index] = Id::None;
  }
}

void Allocator::load_invariants(const LabelInfo& loop, Holders holders) {
  constexpr size_t left_for_the_body = 5;
  constexpr uint32_t longest_search = 400;
  uint32_t end = std::min(raw(loop.loop_end), raw(loop.position) + longest_search);
  for (uint32_t position = raw(loop.position); position < end; position++) {
    if (!liveness_[Id{position}].is_needed) continue;
    for (Id value : code_.inputs_of(code_[Id{position}])) {
      if (value > loop.position || code_[value].is_constant() || std::ranges::count(holders, value) != 0) continue;
      if (Register free = free_in(holders, value, left_for_the_body); free != Register::None)
        holders[raw(free)] = value;
    }
  }
}

void Allocator::choose_holders(Label label, std::span<const Id> values) {
  const LabelInfo& info = code_[label];
  Holders holders = holders_at(label);
  for (size_t index = 0; index < holders.size(); index++)
    holders[index] = is_alive(holders_[index], info.position) ? holders_[index] : Id::None;
  if (info.is_loop()) prepare_loop(info, holders);
  auto settle = [&](Id phi, Register chosen) {
    preferred_[raw(phi)] = chosen;
    if (chosen != Register::None) holders[raw(chosen)] = phi;
  };
  for (size_t i = 0; i < values.size(); i++) {
    Register present = held_in_[raw(values[i])];
    if (present != Register::None && holders[raw(present)] == Id::None) settle(phi_at(info, i), present);
  }
  for (size_t i = 0; i < values.size(); i++) {
    if (Id phi = phi_at(info, i); preferred_[raw(phi)] == Register::None) settle(phi, free_in(holders, phi));
  }
  if (info.is_loop() && !info.has_call) load_invariants(info, holders);
}

Moves Allocator::moves_to(Label label, std::span<const Id> values) {
  const LabelInfo& info = code_[label];
  if (info.first_jump == position_) choose_holders(label, values);
  Moves moves;
  auto add = [&](Place to, Id value) {
    if (Place from = place_of(value); from != to) moves.push_back({to, from});
  };
  Holders holders = holders_at(label);
  for (size_t index = 0; index < holders.size(); index++) {
    Id holder = holders[index];
    // The values from the label on are its phis.
    if (holder == Id::None || holder > info.position) continue;
    add(Place::in(Register(index)), holder);
  }
  for (size_t i = 0; i < values.size(); i++) {
    Id phi = phi_at(info, i);
    Register chosen = preferred_[raw(phi)];
    if (chosen == Register::None) has_slot_[raw(phi)] = true;
    add(chosen == Register::None ? Place::home_of(phi) : Place::in(chosen), values[i]);
  }
  return moves;
}

void Allocator::enter(Label label) {
  Holders wanted = holders_at(label);
  for (size_t index = 0; index < wanted.size(); index++) {
    Id former = holders_[index];
    if (former == wanted[index]) continue;
    // It may have been given an earlier register already.
    if (former != Id::None && held_in_[raw(former)] == Register(index)) held_in_[raw(former)] = Register::None;
    holders_[index] = wanted[index];
    if (wanted[index] != Id::None) held_in_[raw(wanted[index])] = Register(index);
  }
}

}  // namespace hunch::lowered
