// runtime/builtins/callback_sources.h: the source of the methods that arrays and typed arrays have in common.
// Each kind of array gets its own copy, and so its own feedback. `begin` declares `object` and `length`, and `visits`
// says whether the element at `i` is visited.
#pragma once

// clang-format off
#define HUNCH_CHECK_CALLBACK "if (!%IsCallable(callback)) %ThrowNotCallable(callback);"
#define HUNCH_FORWARDS "for (let i = 0; i < length; i++)"
#define HUNCH_BACKWARDS "for (let i = length - 1; i >= 0; i--)"

#define HUNCH_FOR_EACH_SOURCE(begin, visits)                                     \
  "function (callback, thisArg) {" begin HUNCH_CHECK_CALLBACK HUNCH_FORWARDS "{" \
  "  if (" visits ") %Call(callback, thisArg, object[i], i, object);"            \
  "}}"

#define HUNCH_SOME_SOURCE(begin, visits)                                            \
  "function (callback, thisArg) {" begin HUNCH_CHECK_CALLBACK HUNCH_FORWARDS "{"    \
  "  if (" visits " && %Call(callback, thisArg, object[i], i, object)) return true;" \
  "} return false; }"

#define HUNCH_EVERY_SOURCE(begin, visits)                                              \
  "function (callback, thisArg) {" begin HUNCH_CHECK_CALLBACK HUNCH_FORWARDS "{"       \
  "  if (" visits " && !%Call(callback, thisArg, object[i], i, object)) return false;" \
  "} return true; }"

#define HUNCH_FIND_SOURCE(begin, loop, found, missing)                    \
  "function (callback, thisArg) {" begin HUNCH_CHECK_CALLBACK loop "{"    \
  "  const value = object[i];"                                            \
  "  if (%Call(callback, thisArg, value, i, object)) return " found ";"   \
  "} return " missing "; }"

#define HUNCH_REDUCE_SOURCE(begin, visits, first, is_inside, step)                             \
  "function (callback, total) {" begin HUNCH_CHECK_CALLBACK                                    \
  "let i = " first ";"                                                                         \
  "if (arguments.length < 2) {"                                                                \
  "  while (" is_inside " && !(" visits ")) " step ";"                                         \
  "  if (!(" is_inside ")) %ThrowTypeError('Reduce of empty array with no initial value');"    \
  "  total = object[" step "];"                                                                \
  "}"                                                                                          \
  "for (; " is_inside "; " step ") {"                                                          \
  "  if (" visits ") total = callback(total, object[i], i, object);"                           \
  "} return total; }"

#define HUNCH_AT_SOURCE(begin)                                                        \
  "function (index) {" begin                                                          \
  "let i = typeof index === 'number' && (index | 0) === index ? index | 0 : %ToIntegerOrInfinity(index);" \
  "if (i < 0) i += length;"                                                           \
  "return i >= 0 && i < length ? object[i] : undefined; }"

#define HUNCH_CALLBACK_METHODS(begin, visits)                                             \
  {"at", 1, HUNCH_AT_SOURCE(begin)},                                                      \
  {"every", 1, HUNCH_EVERY_SOURCE(begin, visits)},                                        \
  {"find", 1, HUNCH_FIND_SOURCE(begin, HUNCH_FORWARDS, "value", "undefined")},            \
  {"findIndex", 1, HUNCH_FIND_SOURCE(begin, HUNCH_FORWARDS, "i", "-1")},                  \
  {"findLast", 1, HUNCH_FIND_SOURCE(begin, HUNCH_BACKWARDS, "value", "undefined")},       \
  {"findLastIndex", 1, HUNCH_FIND_SOURCE(begin, HUNCH_BACKWARDS, "i", "-1")},             \
  {"forEach", 1, HUNCH_FOR_EACH_SOURCE(begin, visits)},                                   \
  {"reduce", 1, HUNCH_REDUCE_SOURCE(begin, visits, "0", "i < length", "i++")},            \
  {"reduceRight", 1, HUNCH_REDUCE_SOURCE(begin, visits, "length - 1", "i >= 0", "i--")},  \
  {"some", 1, HUNCH_SOME_SOURCE(begin, visits)}
// clang-format on
