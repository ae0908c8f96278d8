// optimizer/builder/expectations.h: what to bet on for an operand, from its slot and from what is known of it.
#pragma once

#include "optimizer/builder/builder.h"

namespace hunch::ir {

// A set of Seen's bits.
struct Expected {
  bool is(uint8_t wanted) const { return bits == wanted; }
  bool is_within(uint8_t allowed) const { return bits != 0 && Seen{bits}.only(allowed); }
  bool has(uint8_t wanted) const { return Seen{bits}.has(wanted); }
  Expected operator|(Expected other) const { return {static_cast<uint8_t>(bits | other.bits)}; }
  Type type() const;

  uint8_t bits;
};

// What the slot has seen, of all that the value may be. Where there is no bet, all that it may be.
Expected expect(Emitter& out, const Activation& frame, Node* value, Seen seen);
// A Float64, behind the narrowest guard that fits.
Node* number_operand(Emitter& out, Node* value, Expected expected);

}  // namespace hunch::ir
