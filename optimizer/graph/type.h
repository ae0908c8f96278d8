// optimizer/graph/type.h: what a value may be (its type), and how machine code holds it (its representation).
//
// The two are independent. The number 1 has the type Int32 as an Int32, as a Float64, and as a Tagged value in either
// of its encodings. So no type says how a number is encoded: only a field's Storage does.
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

// A set of values.
enum class Type : uint32_t {
  None = 0,
  Int32 = 1 << 0,        // The whole numbers that fit, without -0.
  OtherNumber = 1 << 1,  // Never alone: no test tells it from Int32.
  Boolean = 1 << 2,
  Undefined = 1 << 3,
  Null = 1 << 4,
  Hole = 1 << 5,
  String = 1 << 6,
  Symbol = 1 << 7,
  BigInt = 1 << 8,
  Array = 1 << 9,
  TypedArray = 1 << 10,
  DataView = 1 << 11,
  Map = 1 << 12,
  Set = 1 << 13,
  Generator = 1 << 14,
  Proxy = 1 << 15,
  OtherObject = 1 << 16,
  Closure = 1 << 17,
  OtherCallable = 1 << 18,
  Handle = 1 << 19,  // A CustomCell, such as a map's table. Builtins that are written in JavaScript pass it as a value.
  Scope = 1 << 20,
  ValueArray = 1 << 21,
  OtherInternal = 1 << 22,

  Number = Int32 | OtherNumber,
  Nullish = Undefined | Null,
  Oddball = Boolean | Nullish,
  Callable = Closure | OtherCallable,
  Uncallable = Array | TypedArray | DataView | Map | Set | Generator | Proxy | OtherObject,
  Object = Uncallable | Callable,
  Shaped =
      String | Symbol | BigInt | Object | Handle,  // The cells that begin with a shape id. A handle has None there.
  Internal = Scope | ValueArray | OtherInternal,
  Cell = Shaped | Internal,
  Value = Number | Oddball | Shaped,
  Identity = Oddball | Symbol | Object | Hole,  // Strictly equal only to the same bits.
  Any = Value | Hole | Internal,
};

constexpr Type operator|(Type a, Type b) { return Type{static_cast<uint32_t>(a) | static_cast<uint32_t>(b)}; }
constexpr Type operator&(Type a, Type b) { return Type{static_cast<uint32_t>(a) & static_cast<uint32_t>(b)}; }
constexpr Type operator-(Type a, Type b) { return Type{static_cast<uint32_t>(a) & ~static_cast<uint32_t>(b)}; }
constexpr bool is(Type type, Type set) { return type - set == Type::None; }
constexpr bool may_be(Type type, Type set) { return (type & set) != Type::None; }

// What is left of `type` once it is known to be in `set`. If nothing is, the code never runs, and may believe `set`.
constexpr Type narrowed(Type type, Type set) { return may_be(type, set) ? type & set : set; }
// The smallest type that contains `type` and that a test can tell from all others.
constexpr Type testable(Type type) { return may_be(type, Type::Number) ? type | Type::Number : type; }

Type widest_type(Rep rep);
Type type_of_kind(CellKind kind);
Type type_of_number(double number);
Type type_of_constant(Value value);
std::string describe(Type type);

}  // namespace hunch::ir
