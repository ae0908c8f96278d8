// optimizer/graph/type.h: what the graph knows about a value: how it is held, and which sorts of value it may be.
#pragma once

#include <string>

#include "runtime/value.h"

namespace hunch::ir {

enum class Rep : uint8_t {
  None,
  Tagged,  // A Value, or a pointer to an internal cell.
  Int32,
  Float64,
  Bool,
  Word,  // 64 bits that are no Value.
};
const char* name_of(Rep rep);

// A set. Int32 and Double are about a tagged value's encoding, so a Float64 has both: boxing may give either.
enum class Type : uint16_t {
  None = 0,
  Int32 = 1 << 0,
  Double = 1 << 1,
  Boolean = 1 << 2,
  Undefined = 1 << 3,
  Null = 1 << 4,
  Hole = 1 << 5,
  String = 1 << 6,
  Symbol = 1 << 7,
  BigInt = 1 << 8,
  Array = 1 << 9,
  OtherObject = 1 << 10,
  Closure = 1 << 11,
  OtherCallable = 1 << 12,
  Internal = 1 << 13,

  Number = Int32 | Double,
  Nullish = Undefined | Null,
  Oddball = Boolean | Nullish,
  Callable = Closure | OtherCallable,
  Object = Array | OtherObject | Callable,
  Cell = String | Symbol | BigInt | Object | Internal,
  Value = Number | Oddball | String | Symbol | BigInt | Object,
  Identity = Oddball | Symbol | Object | Hole,  // Strictly equal only to the same bits.
  Any = Value | Hole | Internal,
};

constexpr Type operator|(Type a, Type b) {
  return static_cast<Type>(static_cast<uint16_t>(a) | static_cast<uint16_t>(b));
}
constexpr Type operator&(Type a, Type b) {
  return static_cast<Type>(static_cast<uint16_t>(a) & static_cast<uint16_t>(b));
}
constexpr Type operator-(Type a, Type b) {
  return static_cast<Type>(static_cast<uint16_t>(a) & ~static_cast<uint16_t>(b));
}
constexpr bool is(Type type, Type set) { return type - set == Type::None; }
constexpr bool may_be(Type type, Type set) { return (type & set) != Type::None; }

Type type_of_kind(CellKind kind);
Type type_of_constant(Value value);
std::string describe(Type type);

}  // namespace hunch::ir
