// interpreter/handlers.h: how the interpreter's handlers are written and chained.
//
// A handler is a small function. It ends by tail-calling the next instruction's handler, so the native stack does not
// grow, and the four parameters stay in machine registers from the first instruction to the last.
//
// An instruction starts in form 0, whose handler does the whole job and then picks a form that fits what the site has
// seen: int32 operands, an in-object field, two arguments. That form's handler is straight-line code, which the
// processor predicts far better than one handler's branches shared by every site.
// Invariant: a form is a guess. Its handler checks it, and otherwise goes back to form 0. It may skip recording only
// the feedback that was in the slot when the form was picked.
#pragma once

#include "interpreter/frame.h"

#define HANDLER_PARAMETERS                                                                                        \
  [[maybe_unused]] const uint8_t *pc, [[maybe_unused]] Value *registers, [[maybe_unused]] FeedbackVector &vector, \
      [[maybe_unused]] Vm &vm
#define HANDLER_FUNCTION(name) \
  __attribute__((preserve_none, noinline, visibility("hidden"))) Value name(HANDLER_PARAMETERS)
// The handler of another form, or the rarer part of a handler, apart so that the common part needs no native frame.
#define LOCAL_HANDLER(name) __attribute__((preserve_none, noinline)) static Value name(HANDLER_PARAMETERS)

// Defines the handler of one instruction's form 0. OPERANDS then names that instruction `op`.
#define HANDLER(name) HANDLER_FUNCTION(handle_##name)
#define OPERANDS_OF(Instruction) const auto& op = *reinterpret_cast<const Instruction*>(pc)
#define OPERANDS(name) OPERANDS_OF(bytecode::name)
#define REGISTER(operand) registers[raw(op.operand.id)]

// Goes on at `next_pc`. Recording the position here serves exceptions, stack traces and the sampler alike.
#define DISPATCH_IN(next_pc, next_registers, next_vector)                                            \
  do {                                                                                               \
    const uint8_t* target_pc = (next_pc);                                                            \
    Value* target_registers = (next_registers);                                                      \
    InterpreterFrame::of(target_registers).set_pc(target_pc);                                        \
    [[clang::musttail]] return handlers.at(target_pc)(target_pc, target_registers, next_vector, vm); \
  } while (false)
#define DISPATCH(next_pc) DISPATCH_IN(next_pc, registers, vector)
#define NEXT() DISPATCH(pc + bytecode::size_of(op))
#define JUMP() DISPATCH(pc + raw(op.target))
#define CONTINUE_WITH(...) [[clang::musttail]] return __VA_ARGS__(pc, registers, vector, vm)

// Leaves for another handler unless the condition holds. EXPECT's is that of form 0.
#define EXPECT_OR(handler, ...)    \
  if (!(__VA_ARGS__)) [[unlikely]] \
  CONTINUE_WITH(handler)
#define EXPECT(...) EXPECT_OR(handlers.first_form(opcode_at(pc)), __VA_ARGS__)

// The value of a Completion, or else unwinds.
#define CHECKED(...)                     \
  ({                                     \
    auto checked = (__VA_ARGS__);        \
    if (checked.is_throw()) [[unlikely]] \
      CONTINUE_WITH(unwind);             \
    checked.value();                     \
  })

// Counts the outcome of a conditional jump's test, and acts on it.
#define BRANCH(when, slot, ...)         \
  do {                                  \
    if (__VA_ARGS__) {                  \
      (slot).outcomes[1]++;             \
      if ((when) == When::True) JUMP(); \
      NEXT();                           \
    }                                   \
    (slot).outcomes[0]++;               \
    if ((when) == When::False) JUMP();  \
    NEXT();                             \
  } while (false)

namespace hunch {

// Pops frames until one has a handler for the pending exception, or returns to native code.
HANDLER_FUNCTION(unwind);

using HandlerFunction = decltype(&unwind);

// Indexed by an instruction's first two bytes: its opcode and its form.
class HandlerTable {
 public:
  static constexpr size_t form_count = 24;

  HandlerTable();

  HandlerFunction at(const uint8_t* pc) const { return entries_[*reinterpret_cast<const uint16_t*>(pc)]; }
  HandlerFunction first_form(Opcode opcode) const { return entries_[raw(opcode)]; }
  template <class Form>
  void add(Opcode opcode, Form form, HandlerFunction handler) {
    HUNCH_CHECK(static_cast<size_t>(form) < form_count);
    entries_[static_cast<size_t>(form) << 8 | raw(opcode)] = handler;
  }

 private:
  HandlerFunction entries_[form_count << 8];
};

[[gnu::visibility("hidden")]] extern const HandlerTable handlers;

// Each file of handlers lists its own forms.
void add_arithmetic_forms(HandlerTable& table);
void add_call_forms(HandlerTable& table);
void add_element_forms(HandlerTable& table);
void add_property_forms(HandlerTable& table);
void add_test_forms(HandlerTable& table);
void add_variable_forms(HandlerTable& table);

// A function's code has one feedback vector, and only the JavaScript thread reads it.
template <class Form>
void set_form(const uint8_t* pc, Form form) {
  const_cast<uint8_t*>(pc)[1] = static_cast<uint8_t>(form);
}

// Calls `visit.template operator()<i>()` for each i below `count`.
template <size_t count, class Visit>
void for_each_constant(Visit visit) {
  [&]<size_t... i>(std::index_sequence<i...>) {
    (visit.template operator()<i>(), ...);
  }(std::make_index_sequence<count>());
}

#define HUNCH_DECLARE(name, operands) HANDLER(name);
HUNCH_BYTECODES(HUNCH_DECLARE, HUNCH_NO_OPERAND)
#undef HUNCH_DECLARE

// An operand that is a register in one instruction, and an integer in its twin.
inline Value value_of(const Value* registers, In operand) { return registers[raw(operand.id)]; }
inline Value value_of(const Value*, int32_t operand) { return Value::int32(operand); }

inline bool are_int32(Value left, Value right) { return Value::from_bits(left.bits() & right.bits()).is_int32(); }
// For operands, which are never the hole.
inline bool has_kind(Value value, CellKind kind) { return value.is_cell_or_hole() && value.as_cell()->kind() == kind; }
inline bool is_object(Value value) { return value.is_cell_or_hole() && value.as_cell()->is_object(); }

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
