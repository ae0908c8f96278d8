// Registers for one instruction at a time.
#include "codegen/quick/allocator.h"

namespace hunch::lowered {

Allocator::Allocator(const Code& code, const Liveness& liveness, const RegisterFile& registers, Mover& mover)
    : code_(code),
      liveness_(liveness),
      registers_(registers),
      mover_(mover),
      at_labels_(code.labels.size() * registers.count),
      held_in_(code.instructions.size(), Register::None),
      preferred_(code.instructions.size(), Register::None),
      next_uses_(code.instructions.size()),
      has_slot_(code.instructions.size()) {
  holders_.fill(Id::None);
}

void Allocator::begin(Id instruction) {
  position_ = instruction;
  locked_ = {};
  next_uses_[raw(instruction)] = liveness_[instruction].first_use;
}

void Allocator::end() {
  const Instruction& instruction = code_[position_];
  std::span<const Id> inputs = code_.inputs_of(instruction);
  for (size_t i = 0; i < inputs.size(); i++) next_uses_[raw(inputs[i])] = liveness_.next_use(instruction, i);
  if (Register result = held_in_[raw(position_)]; result != Register::None) mover_.spill_if_needed(position_, result);
}

std::span<const Register> Allocator::bank_of(Id value) const {
  return code_[value].kind == Kind::Float64 ? registers_.for_floats : registers_.for_integers;
}

Id Allocator::next_use_of(Id value) const {
  const Liveness::Life& life = liveness_[value];
  return life.is_used_round_a_loop ? std::min(next_uses_[raw(value)], life.end) : next_uses_[raw(value)];
}

void Allocator::clear(Register held_in) {
  Id& holder = holders_[raw(held_in)];
  if (holder != Id::None) held_in_[raw(holder)] = Register::None;
  holder = Id::None;
}

void Allocator::assign(Register held_in, Id value) {
  clear(held_in);
  locked_.add(held_in);
  if (code_[value].is_constant()) return;
  holders_[raw(held_in)] = value;
  held_in_[raw(value)] = held_in;
}

Register Allocator::find_free(Id value) const {
  auto is_free = [this](Register each) { return !locked_.contains(each) && !is_alive(holders_[raw(each)], position_); };
  Id phi = liveness_[value].phi;
  if (phi != Id::None && preferred_[raw(phi)] != Register::None && is_free(preferred_[raw(phi)]))
    return preferred_[raw(phi)];
  std::span<const Register> bank = bank_of(value);
  if (liveness_.outlives_plain_call(value)) {
    auto last = std::find_if(bank.rbegin(), bank.rend(), is_free);
    return last == bank.rend() ? Register::None : *last;
  }
  auto found = std::ranges::find_if(bank, is_free);
  return found == bank.end() ? Register::None : *found;
}

// If none is free, the value that is wanted last gives way.
Register Allocator::take(Id value) {
  Register chosen = find_free(value);
  if (chosen != Register::None) return chosen;
  for (Register each : bank_of(value)) {
    if (locked_.contains(each)) continue;
    if (chosen == Register::None || next_use_of(holders_[raw(each)]) > next_use_of(holders_[raw(chosen)]))
      chosen = each;
  }
  HUNCH_CHECK(chosen != Register::None);
  return chosen;
}

Place Allocator::place_of(Id value) {
  if (held_in_[raw(value)] != Register::None) return Place::in(held_in_[raw(value)]);
  if (!code_[value].is_constant()) has_slot_[raw(value)] = true;
  return Place::home_of(value);
}

Place Allocator::use_anywhere(Id value) {
  Place place = place_of(value);
  if (place.is_register()) locked_.add(place.held_in);
  return place;
}

Register Allocator::use(Id value) {
  Place place = use_anywhere(value);
  if (place.is_register()) return place.held_in;
  Register chosen = take(value);
  assign(chosen, value);
  mover_.move(Place::in(chosen), place);
  return chosen;
}

Register Allocator::define_in(Register fixed) {
  assign(fixed, position_);
  return fixed;
}

Register Allocator::define() { return define_in(take(position_)); }

bool Allocator::is_last_use(Id value) const {
  const Liveness::Life& life = liveness_[value];
  return code_[value].is_constant() || (life.end == position_ && life.last_exit != position_);
}

Register Allocator::define_near(Id input) {
  Register held_in = held_in_[raw(input)];
  bool is_reusable =
      held_in != Register::None && is_last_use(input) && bank_of(input).data() == bank_of(position_).data();
  return is_reusable ? define_in(held_in) : define();
}

Register Allocator::define_over(Id input) {
  Place from = use_anywhere(input);
  Register result = define_near(input);
  if (Place::in(result) != from) mover_.move(Place::in(result), from);
  return result;
}

Register Allocator::take_temporary() {
  Register chosen = take(position_);
  reserve(chosen);
  return chosen;
}

void Allocator::reserve(Register fixed) {
  Id holder = holders_[raw(fixed)];
  clear(fixed);
  locked_.add(fixed);
  Register other = is_alive(holder, position_) ? find_free(holder) : Register::None;
  if (other == Register::None) return;
  RegisterSet locked = locked_;
  assign(other, holder);
  locked_ = locked;
  mover_.move(Place::in(other), Place::in(fixed));
}

RegisterList Allocator::live_across_call(RegisterSet kept) const {
  RegisterList live;
  for (uint8_t index = 0; index < registers_.count; index++) {
    Id holder = holders_[index];
    bool is_needed_later = holder != Id::None && holder != position_ && liveness_[holder].end > position_;
    if (is_needed_later && !kept.contains(Register{index})) live.push_back(Register{index});
  }
  return live;
}

void Allocator::release_for_call(RegisterSet kept) {
  for (uint8_t index = 0; index < registers_.count; index++) {
    if (!kept.contains(Register{index})) clear(Register{index});
  }
}

void Allocator::perform(Moves moves) {
  auto is_still_read = [&moves](Place place) { return std::ranges::count(moves, place, &Move::from) != 0; };
  moves.erase(std::remove_if(moves.begin(), moves.end(), [](Move each) { return each.to == each.from; }), moves.end());
  while (!moves.empty()) {
    auto ready = std::ranges::find_if(moves, [&](Move each) { return !is_still_read(each.to); });
    if (ready != moves.end()) {
      mover_.move(ready->to, ready->from);
      moves.erase(ready);
      continue;
    }
    // Only circles are left.
    Place saved = moves.front().from;
    mover_.move(Place::in(registers_.for_cycles), saved);
    for (Move& each : moves) {
      if (each.from == saved) each.from = Place::in(registers_.for_cycles);
    }
  }
}

}  // namespace hunch::lowered
