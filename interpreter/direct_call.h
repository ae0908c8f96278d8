// interpreter/direct_call.h: a call from bytecode to bytecode, which only pushes a frame and goes on dispatching.
#pragma once

#include "interpreter/handlers.h"
#include "interpreter/interpreter.h"

namespace hunch {

[[gnu::always_inline]] inline Closure* as_closure(Value value) {
  return has_kind(value, CellKind::Closure) ? value.as<Closure>() : nullptr;
}

// Counts a call, unless it would make the function hot, or the interpreter's stack is full.
[[gnu::always_inline]] inline bool take_call_from_budget(Vm& vm, FeedbackVector& vector) {
  int32_t budget = vector.budget - vector.call_cost;
  if (budget < 0 || vm.stack_top > vm.stack_limit) [[unlikely]]
    return false;
  vector.budget = budget;
  vector.call_count++;
  return true;
}

// Whether a call can stay in the dispatch loop, and if so counts it. Otherwise the call goes through the function's
// entry, which deals with optimized code, hotness and a full stack.
[[gnu::always_inline]] inline bool begin_direct_call(Vm& vm, FunctionInfo& function, FeedbackVector& vector) {
  return function.entry == interpret && take_call_from_budget(vm, vector);
}

// `argument_at` for the registers that an instruction lists, and for values in memory.
inline auto listed_arguments(const Value* registers, const Register* names) {
  return [registers, names](uint32_t i) { return registers[raw(names[i])]; };
}
inline auto stored_arguments(const Value* values) {
  return [values](uint32_t i) { return values[i]; };
}

}  // namespace hunch

// Enters `callee` if it can. The other arguments are those of push_call_frame.
#define TRY_DIRECT_CALL(return_to, callee, ...)                                               \
  if (FeedbackVector* target = FeedbackVector::of(*(callee)->info());                         \
      target && begin_direct_call(vm, *(callee)->info(), *target)) [[likely]] {               \
    InterpreterFrame& entered = push_call_frame(vm, *target, return_to, callee, __VA_ARGS__); \
    DISPATCH_IN(target->bytecode, entered.registers(), *target);                              \
  }
// Back to the next instruction, with the result.
#define RETURN_HERE(kind) (ReturnTo{pc + bytecode::size_of(op), op.result.id, ReturnKind::kind})
