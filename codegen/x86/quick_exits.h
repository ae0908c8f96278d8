// codegen/x86/quick_exits.h: the exits of quick code. A failed guard moves no value: it only says which one it is, a
// trampoline saves the registers, and this table says where each live value was at that guard.
#pragma once

#include "codegen/x86/assembly.h"

namespace hunch::x86 {

class QuickExits {
 public:
  // Call it with the number of the departure pushed, and then this object.
  static const void* trampoline();

  explicit QuickExits(OptimizedCode& code) : code_(code) {}

  // Notes where the instruction's exit will find its values. Gives the number of the departure.
  uint32_t add(const lowered::Code& lowered, const lowered::Instruction& instruction, lowered::Allocator& allocator);
  void place_slots(const FrameLayout& frame);
  Value take(uint32_t departure, const uint64_t* registers) const;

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

  Location locate(const lowered::Code& lowered, Place place);
  uint64_t read(Location location, const uint64_t* registers) const;

  OptimizedCode& code_;
  std::vector<Departure> departures_;
  std::vector<Location> locations_;
  std::vector<uint64_t> constants_{0};
};

}  // namespace hunch::x86
