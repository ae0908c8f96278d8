// codegen/quick/exits.h: the exits of quick code. A failed guard moves no value: it only says which one it is, a
// trampoline saves the registers, and this table says where each live value was at that guard.
#pragma once

#include "codegen/quick/frame_layout.h"

namespace hunch::lowered {

class QuickExits {
 public:
  // What a trampoline hands over.
  struct Saved {
    const uint64_t* registers;  // By their numbers.
    uintptr_t frame_pointer;
  };

  explicit QuickExits(OptimizedCode& code) : code_(code) {}

  // Notes where the instruction's exit will find its values. Gives the number of the departure.
  uint32_t add(const Code& lowered, const Instruction& instruction, Allocator& allocator);
  void place_slots(const FrameLayout& frame);
  Value take(uint32_t departure, Saved saved) const;

 private:
  struct Location {
    enum class Kind : uint32_t { Register, Slot, Constant };
    Kind kind : 2;
    uint32_t which : 30;  // For a slot: its value at first, and then how many bytes below the frame pointer it is.
  };
  struct Departure {
    uint32_t exit;
    uint32_t guard;
    uint32_t first_location;  // That of the reported value. The live ones follow.
  };

  Location locate(const Code& lowered, Place place);
  uint64_t read(Location location, Saved saved) const;

  OptimizedCode& code_;
  std::vector<Departure> departures_;
  std::vector<Location> locations_;
  std::vector<uint64_t> constants_{0};
};

}  // namespace hunch::lowered
