// deopt/deopt_reason.h: why optimized code hands a frame back to the interpreter.
#pragma once

#include <cstdint>

// clang-format off
#define HUNCH_DEOPT_REASONS(REASON)                                                                             \
  REASON(NeverExecuted,        "never-executed",         "this code had not run when the function was compiled") \
  REASON(UnexpectedShape,      "unexpected-shape",       "the object has another shape")                         \
  REASON(UnexpectedType,       "unexpected-type",        "the value has another type")                           \
  REASON(NotInt32,             "not-int32",              "the value is not a 32-bit integer")                    \
  REASON(NotNumber,            "not-number",             "the value is not a number")                            \
  REASON(Int32Overflow,        "int32-overflow",         "the result is too large, a fraction or -0")            \
  REASON(UnexpectedTarget,     "unexpected-target",      "the call goes to another function")                    \
  REASON(UnexpectedKey,        "unexpected-key",         "the property has another name")                        \
  REASON(OutOfBounds,          "out-of-bounds",          "the index is out of bounds")                           \
  REASON(Hole,                 "hole",                   "the element is missing")                               \
  REASON(UnexpectedFieldValue, "unexpected-field-value", "the value is of a wider type than the field has held") \
  REASON(UnexpectedElement,    "unexpected-element",     "the value is of a wider type than the array has held") \
  REASON(Uninitialized,        "uninitialized",          "the variable is used before its declaration has run")  \
  REASON(StringTooLong,        "string-too-long",        "the string would be longer than the limit")            \
  REASON(LongLoop,             "long-loop",              "the loop is so long that it has to look for interrupts") \
  REASON(LoopFinished,         "loop-finished",          "the loop for which this code was compiled has ended")  \
  REASON(Superseded,           "superseded",             "better code is ready")
// clang-format on

namespace hunch {

enum class DeoptReason : uint8_t {
#define HUNCH_ENUMERATOR(name, ...) name,
  HUNCH_DEOPT_REASONS(HUNCH_ENUMERATOR)
#undef HUNCH_ENUMERATOR
};

constexpr const char* name_of(DeoptReason reason) {
#define HUNCH_NAME(enumerator, name, description) name,
  constexpr const char* names[] = {HUNCH_DEOPT_REASONS(HUNCH_NAME)};
#undef HUNCH_NAME
  return names[static_cast<uint8_t>(reason)];
}

constexpr const char* describe(DeoptReason reason) {
#define HUNCH_DESCRIPTION(enumerator, name, description) description,
  constexpr const char* descriptions[] = {HUNCH_DEOPT_REASONS(HUNCH_DESCRIPTION)};
#undef HUNCH_DESCRIPTION
  return descriptions[static_cast<uint8_t>(reason)];
}

}  // namespace hunch
