#include "optimizer/builder/expectations.h"

namespace hunch::ir {

static constexpr std::pair<Type, uint8_t> seen_bits[] = {
    {Type::Int32, Seen::int32},     {Type::OtherNumber, Seen::float64}, {Type::Boolean, Seen::boolean},
    {Type::Nullish, Seen::nullish}, {Type::String, Seen::string},       {Type::Symbol, Seen::symbol},
    {Type::BigInt, Seen::bigint},   {Type::Object, Seen::object}};

Type Expected::type() const {
  Type type = Type::None;
  for (auto [each, bit] : seen_bits) {
    if (has(bit)) type = type | each;
  }
  return testable(type);
}

Expected expect(Emitter& out, const Activation& frame, Node* value, Seen seen) {
  // The interpreter may have met a whole Float64 as a double, and then the slot does not say whether int32s would do.
  Type type = unboxed(value)->rep == Rep::Float64 ? Type::Number : out.type_of(value);
  uint8_t possible = 0;
  for (auto [each, bit] : seen_bits) {
    if (may_be(type, each)) possible |= bit;
  }
  if (seen.has(Seen::float64) || (frame.caution() > 0 && seen.has(Seen::int32))) seen.bits |= Seen::number;
  return {frame.may_bet() && seen.has(possible) ? static_cast<uint8_t>(seen.bits & possible) : possible};
}

Node* number_operand(Emitter& out, Node* value, Expected expected) {
  if (expected.is(Seen::int32) && unboxed(value)->rep != Rep::Float64) value = to_int32(out, value);
  return to_float64(out, value, expected.is_within(Seen::number) ? Oddballs::Fail : Oddballs::Convert);
}

}  // namespace hunch::ir
