#include "codegen/quick/exits.h"

#include <llvm/ADT/SmallVector.h>

namespace hunch::lowered {

QuickExits::Location QuickExits::locate(const Code& lowered, Place place) {
  if (place.is_register()) return {Location::Kind::Register, raw(place.held_in)};
  if (lowered[place.value].op != Op::Constant) return {Location::Kind::Slot, raw(place.value)};
  constants_.push_back(lowered[place.value].bits);
  return {Location::Kind::Constant, static_cast<uint32_t>(constants_.size() - 1)};
}

uint32_t QuickExits::add(const Code& lowered, const Instruction& instruction, Allocator& allocator) {
  constexpr Location nothing{Location::Kind::Constant, 0};
  departures_.push_back(
      {raw(instruction.exit), instruction.guard.value_or(0), static_cast<uint32_t>(locations_.size())});
  locations_.push_back(
      instruction.reports_value ? locate(lowered, allocator.place_of(lowered.inputs_of(instruction).back())) : nothing);
  for (Id value : lowered.values_of(instruction.exit)) locations_.push_back(locate(lowered, allocator.place_of(value)));
  return static_cast<uint32_t>(departures_.size() - 1);
}

void QuickExits::place_slots(const FrameLayout& frame) {
  for (Location& location : locations_) {
    if (location.kind == Location::Kind::Slot) location.which = -frame.offset_of(Id{location.which});
  }
  departures_.shrink_to_fit();
  locations_.shrink_to_fit();
}

uint64_t QuickExits::read(Location location, Saved saved) const {
  switch (location.kind) {
    case Location::Kind::Register: return saved.registers[location.which];
    case Location::Kind::Slot: return *reinterpret_cast<const uint64_t*>(saved.frame_pointer - location.which);
    case Location::Kind::Constant: return constants_[location.which];
  }
  unreachable();
}

Value QuickExits::take(uint32_t index, Saved saved) const {
  const Departure& departure = departures_[index];
  const Exit& exit = code_.exits[departure.exit];
  std::span locations = std::span(locations_).subspan(departure.first_location, exit.live_count - 1);
  uint64_t reported = read(locations.front(), saved);
  // This copy may be hidden from the collector, but the saved registers and the frame are not.
  llvm::SmallVector<uint64_t, 32> live{exit.follows_call ? reported : departure.guard, reported};
  for (Location location : locations.subspan(1)) live.push_back(read(location, saved));
  return take_exit(&code_, departure.exit, live.data());
}

}  // namespace hunch::lowered
