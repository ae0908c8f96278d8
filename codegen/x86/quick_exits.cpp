#include "codegen/x86/quick_exits.h"

// The saved registers, a word that aligns the stack, the return address, and the two that were pushed.
struct HunchQuickExitStack {
  uint64_t registers[hunch::lowered::most_registers];
  uint64_t padding;
  uint64_t return_address;
  const hunch::x86::QuickExits* exits;
  uint64_t departure;
};

extern "C" [[gnu::used, gnu::visibility("hidden")]] uint64_t hunch_take_quick_exit(const HunchQuickExitStack* stack) {
  return stack->exits->take(static_cast<uint32_t>(stack->departure), stack->registers).bits();
}

[[gnu::naked]] static void save_registers_and_exit() {
  asm("sub $264, %rsp\n"
      ".cfi_adjust_cfa_offset 264\n"
      ".set hunch_offset, 0\n"
      ".irp name, rax,rcx,rdx,rbx,rsp,rbp,rsi,rdi,r8,r9,r10,r11,r12,r13,r14,r15\n"
      "mov %\\name, hunch_offset(%rsp)\n"
      ".set hunch_offset, hunch_offset + 8\n"
      ".endr\n"
      ".irp number, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15\n"
      "movq %xmm\\number, 128 + 8 * \\number(%rsp)\n"
      ".endr\n"
      "mov %rsp, %rdi\n"
      "call hunch_take_quick_exit\n"
      "add $264, %rsp\n"
      ".cfi_adjust_cfa_offset -264\n"
      "ret\n");
}

namespace hunch::x86 {

const void* QuickExits::trampoline() { return reinterpret_cast<const void*>(save_registers_and_exit); }

QuickExits::Location QuickExits::locate(const lowered::Code& lowered, Place place) {
  if (place.is_register()) return {Location::Kind::Register, raw(place.held_in)};
  if (lowered[place.value].op != lowered::Op::Constant) return {Location::Kind::Slot, raw(place.value)};
  constants_.push_back(lowered[place.value].bits);
  return {Location::Kind::Constant, static_cast<uint32_t>(constants_.size() - 1)};
}

uint32_t QuickExits::add(const lowered::Code& lowered, const lowered::Instruction& instruction,
                         lowered::Allocator& allocator) {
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
    if (location.kind == Location::Kind::Slot) location.which = -frame.slot(Id{location.which}).offset;
  }
  departures_.shrink_to_fit();
  locations_.shrink_to_fit();
}

uint64_t QuickExits::read(Location location, const uint64_t* registers) const {
  switch (location.kind) {
    case Location::Kind::Register: return registers[location.which];
    case Location::Kind::Slot: return *reinterpret_cast<const uint64_t*>(registers[raw(rbp)] - location.which);
    case Location::Kind::Constant: return constants_[location.which];
  }
  unreachable();
}

Value QuickExits::take(uint32_t index, const uint64_t* registers) const {
  const Departure& departure = departures_[index];
  const Exit& exit = code_.exits[departure.exit];
  std::span locations = std::span(locations_).subspan(departure.first_location, exit.live_count - 1);
  uint64_t reported = read(locations.front(), registers);
  // This copy may be hidden from the collector, but the saved registers and the frame are not.
  llvm::SmallVector<uint64_t, 32> live{exit.follows_call ? reported : departure.guard, reported};
  for (Location location : locations.subspan(1)) live.push_back(read(location, registers));
  return take_exit(&code_, departure.exit, live.data());
}

}  // namespace hunch::x86
