// runtime/objects/entry.h: how every closure is called, whichever tier runs it and whoever calls.
//
// All parameters travel in registers, and the callee preserves none. The first four arguments are among them, with
// undefined for a missing one. `all` has every argument, but only if there are more than four.
// A caller that knows the callee may leave out, and not count, the arguments that it cannot read.
// The result is the exception sentinel if the callee throws.
#pragma once

#include <array>
#include <span>

#include "runtime/value.h"

#define ENTRY_CONVENTION __attribute__((preserve_none))
#define ENTRY_PARAMETERS                                                                                     \
  Closure *callee, Value receiver, Value new_target, uint32_t count, Value first, Value second, Value third, \
      Value fourth, const Value *all
// Hands the call on to another entry.
#define PASS_CALL_TO(entry) \
  [[clang::musttail]] return (entry)(callee, receiver, new_target, count, first, second, third, fourth, all)

namespace hunch {

class Closure;

inline constexpr uint32_t arguments_in_registers = 4;
using Entry = Value(ENTRY_CONVENTION*)(ENTRY_PARAMETERS);

[[gnu::always_inline]] inline Value call_entry(Entry entry, Closure* callee, Value receiver, Value new_target,
                                               std::span<const Value> arguments) {
  auto at = [arguments](size_t index) { return index < arguments.size() ? arguments[index] : Value::undefined(); };
  auto count = static_cast<uint32_t>(arguments.size());
  return entry(callee, receiver, new_target, count, at(0), at(1), at(2), at(3), arguments.data());
}

}  // namespace hunch
