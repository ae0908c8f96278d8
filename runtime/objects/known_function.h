// runtime/objects/known_function.h: the native functions that caches and the optimizer recognize.
#pragma once

#include <cstdint>

namespace hunch {

// clang-format off
enum class KnownFunction : uint8_t {
  None,
  MathAbs, MathCeil, MathFloor, MathRound, MathTrunc, MathSqrt, MathFround, MathMin, MathMax, MathImul, MathClz32,
  MathPow, MathAtan2, MathRandom, MathSign,
  MathUnary,  // sin, log and the like: see `unary_math_function`.
  FunctionCall, FunctionApply, FunctionHasInstance,
  GeneratorNext,
  ArrayConstructor, ArrayIsArray, ArrayPush, ArrayPop,
  StringCharCodeAt, StringCharAt, StringCodePointAt, StringFromCharCode,
  StringSlice, StringSubstring, StringStartsWith, StringEndsWith, StringIncludes, StringIndexOf,
  ObjectHasOwnProperty, ObjectHasOwn, ObjectIs,
  NumberIsInteger, NumberIsNaN, IsNaN,
  BigIntConstructor, BigIntAsIntN, BigIntAsUintN,
  MapGet, MapHas, MapDelete, MapSize, MapSet, SetHas, SetDelete, SetSize, SetAdd,
  DataViewGet, DataViewSet,  // Their `data` is the ElementsKind.
  TypedArrayLength,  // The getter.
  HostCall, HostLoad, HostStore,  // See host_object.h.
  Eval,
};
// clang-format on

}  // namespace hunch
