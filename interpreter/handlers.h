// interpreter/handlers.h: how the interpreter's handlers are written and chained.
//
// There is one small function for each instruction. It ends by tail-calling the next instruction's handler, so the
// native stack does not grow, and the four parameters stay in machine registers from the first instruction to the last.
#pragma once

#include "interpreter/frame.h"

#define HANDLER_PARAMETERS                                                                                        \
  [[maybe_unused]] const uint8_t *pc, [[maybe_unused]] Value *registers, [[maybe_unused]] FeedbackVector &vector, \
      [[maybe_unused]] Vm &vm
#define HANDLER_FUNCTION(name) __attribute__((preserve_none, visibility("hidden"))) Value name(HANDLER_PARAMETERS)
// The rarer part of a handler, apart so that the common part needs no native frame.
#define SLOW_HANDLER(name) __attribute__((preserve_none, noinline)) static Value name(HANDLER_PARAMETERS)

// Defines the handler of one instruction. OPERANDS then names that instruction `op`.
#define HANDLER(name) HANDLER_FUNCTION(handle_##name)
#define OPERANDS(name) const auto& op = *reinterpret_cast<const bytecode::name*>(pc)
#define REGISTER(operand) registers[raw(op.operand.id)]

// Goes on at `next_pc`. Recording the position here serves exceptions, stack traces and the sampler alike.
#define DISPATCH_IN(next_pc, next_registers, next_vector)                                                         \
  do {                                                                                                            \
    const uint8_t* target_pc = (next_pc);                                                                         \
    Value* target_registers = (next_registers);                                                                   \
    InterpreterFrame::of(target_registers).set_pc(target_pc);                                                     \
    [[clang::musttail]] return handlers[raw(opcode_at(target_pc))](target_pc, target_registers, next_vector, vm); \
  } while (false)
#define DISPATCH(next_pc) DISPATCH_IN(next_pc, registers, vector)
#define NEXT() DISPATCH(pc + bytecode::size_of(op))
#define JUMP() DISPATCH(pc + raw(op.target))
#define CONTINUE_WITH(handler) [[clang::musttail]] return handler(pc, registers, vector, vm)

// The value of a Completion, or else unwinds.
#define CHECKED(...)                     \
  ({                                     \
    auto checked = (__VA_ARGS__);        \
    if (checked.is_throw()) [[unlikely]] \
      CONTINUE_WITH(unwind);             \
    checked.value();                     \
  })

// Counts the outcome of a conditional jump's test, and acts on it.
#define BRANCH(...)                      \
  do {                                   \
    if (__VA_ARGS__) {                   \
      vector[op.slot].outcomes[1]++;     \
      if (op.when == When::True) JUMP(); \
      NEXT();                            \
    }                                    \
    vector[op.slot].outcomes[0]++;       \
    if (op.when == When::False) JUMP();  \
    NEXT();                              \
  } while (false)

namespace hunch {

// Pops frames until one has a handler for the pending exception, or returns to native code.
HANDLER_FUNCTION(unwind);

using HandlerFunction = decltype(&unwind);
[[gnu::visibility("hidden")]] extern const HandlerFunction handlers[];

#define HUNCH_DECLARE(name, operands) HANDLER(name);
HUNCH_BYTECODES(HUNCH_DECLARE, HUNCH_NO_OPERAND)
#undef HUNCH_DECLARE

// Copies the listed registers to the top of the stack. The handler resets the top when it has finished with them.
[[gnu::always_inline]] inline std::span<const Value> gather(Vm& vm, const Value* registers,
                                                            std::span<const Register> list) {
  Value* values = vm.stack_top;
#pragma clang loop vectorize(disable) unroll(disable)
  for (size_t i = 0; i < list.size(); i++) values[i] = registers[raw(list[i])];
  vm.stack_top = values + list.size();
  return {values, list.size()};
}

}  // namespace hunch
