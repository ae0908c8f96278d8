// Entering and leaving the interpreter.
#include "interpreter/interpreter.h"

#include "frontend/bytecode/function_code.h"
#include "interpreter/direct_call.h"
#include "runtime/operations/errors.h"
#include "runtime/operations/for_in.h"

namespace hunch {

HandlerTable::HandlerTable() {
#define HUNCH_ADD(name, operands) add(Opcode::name, 0, handle_##name);
  HUNCH_BYTECODES(HUNCH_ADD, HUNCH_NO_OPERAND)
#undef HUNCH_ADD
  for (auto add_forms : {add_arithmetic_forms, add_call_forms, add_element_forms, add_property_forms, add_test_forms,
                         add_variable_forms}) {
    add_forms(*this);
  }
}

// Before any other static object, whose constructor might start an engine.
[[gnu::init_priority(101)]] const HandlerTable handlers;

// For a first call, a full stack, an interrupt or a hot function, and for arguments that do not simply fill registers.
[[gnu::noinline]] ENTRY_CONVENTION static Value interpret_with_care(ENTRY_PARAMETERS) {
  FunctionInfo& function = *callee->info();
  Vm& vm = function.realm.vm;
  if (vm.is_stack_full() || vm.stack_top > vm.stack_limit) [[unlikely]] {
    return Completion<Value>(throw_stack_overflow(function.realm)).value();
  }
  FeedbackVector* vector = FeedbackVector::of(function);
  if (!vector) [[unlikely]] {
    Completion<FeedbackVector*> created = FeedbackVector::create(function);
    if (created.is_throw()) return Value::exception();
    vector = created.value();
  }
  vector->call_count++;
  vector->budget -= vector->call_cost;
  if (vm.is_entry_limit_raised() && vm.handle_interrupts().is_throw()) return Value::exception();
  if (vector->budget < 0) InterpreterClient::of(vm).function_is_hot(*vector);
  const Value few[] = {first, second, third, fourth};
  const Value* arguments = count > arguments_in_registers ? all : few;
  InterpreterFrame& frame =
      push_call_frame(vm, *vector, {}, callee, receiver, new_target, count, stored_arguments(arguments));
  return handlers.at(frame.pc())(frame.pc(), frame.registers(), *vector, vm);
}

ENTRY_CONVENTION Value interpret(ENTRY_PARAMETERS) {
  FeedbackVector* vector = FeedbackVector::of(*callee->info());
  if (!vector || vector->reads_arguments || count > arguments_in_registers) [[unlikely]]
    PASS_CALL_TO(interpret_with_care);
  Vm& vm = vector->vm();
  if (vm.needs_slow_entry() || !take_call_from_budget(vm, *vector)) [[unlikely]]
    PASS_CALL_TO(interpret_with_care);
  const Value few[] = {first, second, third, fourth};
  std::integral_constant<uint32_t, arguments_in_registers> padded_count;
  InterpreterFrame& frame =
      push_call_frame(vm, *vector, {}, callee, receiver, new_target, padded_count, stored_arguments(few));
  return handlers.at(frame.pc())(frame.pc(), frame.registers(), *vector, vm);
}

Value resume_interpreter(Vm& vm, bool is_throwing) {
  auto& frame = static_cast<InterpreterFrame&>(*vm.top_frame);
  HandlerFunction first = is_throwing ? unwind : handlers.at(frame.pc());
  return first(frame.pc(), frame.registers(), frame.vector(), vm);
}

HANDLER_FUNCTION(unwind) {
  while (true) {
    auto& frame = static_cast<InterpreterFrame&>(*vm.top_frame);
    const FunctionCode& code = *frame.vector().function.code();
    const ExceptionHandler* handler = vm.is_terminating() ? nullptr : code.handler_for(code.offset_of(frame.pc()));
    if (handler) {
      frame.vector().note_entered_handler(handler - code.handlers.data());
      frame[handler->exception] = vm.take_exception();
      vm.stack_top = frame.registers() + code.register_count;
      DISPATCH_IN(code.at(handler->target), frame.registers(), frame.vector());
    }
    pop_frame(vm, frame);
    if (frame.return_kind == ReturnKind::Native) return Value::exception();
  }
}

ReturnTo return_point_of(const uint8_t* pc) {
  Opcode opcode = opcode_at(pc);
  bool constructs =
      opcode == Opcode::Construct || opcode == Opcode::ConstructWithArray || opcode == Opcode::ConstructForward;
  return visit_instruction(pc, [&](const auto& op) -> ReturnTo {
    if constexpr (requires { op.result; }) {
      return {pc + bytecode::size_of(op), op.result.id, constructs ? ReturnKind::Constructed : ReturnKind::Value};
    }
    return {pc + bytecode::size_of(op), {}, ReturnKind::Discarded};
  });
}

void complete_instruction(InterpreterFrame& frame, Value result) {
  const uint8_t* pc = frame.pc();
  if (opcode_at(pc) == Opcode::ForInNext) {
    OPERANDS(ForInNext);
    const ForInKeys& keys = *frame[op.keys.id].as<ForInKeys>();
    auto index = static_cast<uint32_t>(result.as_int32());
    if (index == keys.count) return frame.set_pc(pc + raw(op.target));
    frame[op.index.id] = Value::int32(result.as_int32() + 1);
    result = keys.names->at(index);
  }
  frame.set_pc(visit_instruction(pc, [&](const auto& op) {
    if constexpr (std::is_same_v<decltype(op), const bytecode::ArrayNext&>) {
      frame[op.index.id] = Value::integer(static_cast<int64_t>(frame[op.index.id].as_number()) + 1);
    }
    if constexpr (requires { op.result; }) frame[op.result.id] = result;
    if constexpr (requires { op.when; }) {
      if (result.is_true() == (op.when == When::True)) return pc + raw(op.target);
    }
    // A loop's only call handles interrupts, on the way to its header.
    if constexpr (std::is_same_v<decltype(op), const bytecode::Loop&>) return pc + raw(op.target);
    return pc + bytecode::size_of(op);
  }));
}

}  // namespace hunch
