// codegen/quick/registers.h: where a value can be, and what the allocator needs to know of a processor.
#pragma once

#include <span>

#include "codegen/lowered/code.h"

namespace hunch::lowered {

enum class Register : uint8_t { None = UINT8_MAX };
inline constexpr size_t most_registers = 64;

class RegisterSet {
 public:
  constexpr RegisterSet() = default;
  constexpr RegisterSet(std::initializer_list<Register> registers) {
    for (Register each : registers) add(each);
  }
  constexpr void add(Register added) { bits_ |= uint64_t{1} << raw(added); }
  constexpr bool contains(Register each) const { return (bits_ >> raw(each) & 1) != 0; }

 private:
  uint64_t bits_ = 0;
};

// A value that is in no register is in a slot of its own, or is a constant.
struct Place {
  bool operator==(const Place&) const = default;
  static Place in(Register held_in) { return {held_in, Id::None}; }
  static Place home_of(Id value) { return {Register::None, value}; }
  bool is_register() const { return held_in != Register::None; }

  Register held_in;
  Id value;
};

struct Move {
  Place to;
  Place from;
};

struct RegisterFile {
  uint8_t count;  // Every register has a lower number.
  // What may be handed out. Those that a plain call keeps come last.
  std::span<const Register> for_integers;
  std::span<const Register> for_floats;
  Register for_cycles;  // Holds any value while moves go round in a circle.
};

// What the allocator asks of a processor's instructions.
class Mover {
 public:
  // It must not change the flags.
  virtual void move(Place to, Place from) = 0;
  // Stores the value in its slot, if it turns out in the end to have one.
  virtual void spill_if_needed(Id value, Register held_in) = 0;

 protected:
  ~Mover() = default;
};

}  // namespace hunch::lowered
