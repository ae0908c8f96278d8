// The handlers of calls. From bytecode to bytecode, a call only pushes a frame and goes on dispatching.
#include "feedback/call_cache.h"
#include "interpreter/handlers.h"
#include "interpreter/interpreter.h"
#include "interpreter/slow_paths.h"
#include "runtime/intrinsics/intrinsics.h"
#include "runtime/operations/errors.h"

namespace hunch {

// The callee's feedback vector, with this call counted, if the call can stay in the dispatch loop. Otherwise the call
// goes through the callee's entry, which deals with a first call, optimized code, hotness and a full stack.
[[gnu::always_inline]] static inline FeedbackVector* begin_direct_call(Vm& vm, Closure* callee) {
  FunctionInfo& function = *callee->info();
  FeedbackVector* vector = FeedbackVector::of(function);
  if (function.entry != interpret || !vector || vector->budget < vector->call_cost || vm.stack_top > vm.stack_limit) {
    return nullptr;
  }
  vector->budget -= vector->call_cost;
  vector->call_count++;
  return vector;
}

// Enters `callee` with the listed registers as its arguments, if it can.
#define TRY_DIRECT_CALL(callee, receiver, new_target, list, kind)                                                   \
  if (FeedbackVector* target = begin_direct_call(vm, callee)) [[likely]] {                                          \
    const Register* names = (list).data();                                                                          \
    ReturnTo return_to{pc + bytecode::size_of(op), op.result.id, kind};                                             \
    InterpreterFrame& frame =                                                                                       \
        push_call_frame(vm, *target, return_to, callee, receiver, new_target, static_cast<uint32_t>((list).size()), \
                        [registers, names](uint32_t i) { return registers[raw(names[i])]; });                       \
    DISPATCH_IN(target->bytecode, frame.registers(), *target);                                                      \
  }

// Finishes a call that was made through native code, with `arguments` gathered on the stack.
#define FINISH_CALL(...)                                      \
  REGISTER(result) = CHECKED(Completion<Value>(__VA_ARGS__)); \
  vm.stack_top = registers + vector.register_count;           \
  NEXT()

[[gnu::always_inline]] static inline Completion<Value> call_gathered(FeedbackVector& vector, CallSlot& slot,
                                                                     Value callee, Value receiver,
                                                                     std::span<const Value> arguments) {
  auto count = static_cast<uint32_t>(arguments.size());
  if (auto* closure = callee.try_as<Closure>()) {
    return closure->info()->entry(closure, receiver, Value::undefined(), arguments.data(), count);
  }
  if (callee == slot.target && !slot.is_forwarded && callee.is(CellKind::NativeFunction)) {
    auto* native = callee.as<NativeFunction>();
    slot.count++;
    return native->code(native->realm, {native, receiver, Value::undefined(), arguments});
  }
  return slow::call(vector, slot, callee, receiver, arguments.data(), count);
}

[[gnu::always_inline]] static inline Closure* as_closure(Value value) {
  return value.is_cell_or_hole() && value.as_cell()->kind() == CellKind::Closure ? value.as<Closure>() : nullptr;
}

#define CALL_HANDLER(name, receiver_value)                                                                        \
  SLOW_HANDLER(name##_through_native_code) {                                                                      \
    OPERANDS(name);                                                                                               \
    std::span<const Value> arguments = gather(vm, registers, bytecode::register_list(op));                        \
    FINISH_CALL(call_gathered(vector, vector[op.slot], REGISTER(callee), receiver_value, arguments));             \
  }                                                                                                               \
  HANDLER(name) {                                                                                                 \
    OPERANDS(name);                                                                                               \
    if (Closure* callee = as_closure(REGISTER(callee))) [[likely]] {                                              \
      record_call(vector, vector[op.slot], callee);                                                               \
      TRY_DIRECT_CALL(callee, receiver_value, Value::undefined(), bytecode::register_list(op), ReturnKind::Value) \
    }                                                                                                             \
    CONTINUE_WITH(name##_through_native_code);                                                                    \
  }
CALL_HANDLER(Call, Value::undefined())
CALL_HANDLER(CallMethod, REGISTER(receiver))

HANDLER(Construct) {
  OPERANDS(Construct);
  Closure* callee = as_closure(REGISTER(callee));
  Closure* new_target = as_closure(REGISTER(new_target));
  std::span<const Register> list = bytecode::register_list(op);
  if (!callee || !new_target || !callee->info()->is_constructor) [[unlikely]] {
    std::span<const Value> arguments = gather(vm, registers, list);
    FINISH_CALL(slow::construct(vector, vector[op.slot], REGISTER(callee), REGISTER(new_target), arguments.data(),
                                op.arguments.count));
  }
  record_call(vector, vector[op.slot], callee);
  Value receiver =
      callee->info()->is_derived_constructor ? Value::hole() : Object::create(new_target->instance_shape());
  TRY_DIRECT_CALL(callee, receiver, new_target, list, ReturnKind::Constructed)
  Value result =
      callee->info()->entry(callee, receiver, new_target, gather(vm, registers, list).data(), op.arguments.count);
  FINISH_CALL(result.is_exception() || result.is_object() ? result : receiver);
}

HANDLER(CallWithArray) {
  OPERANDS(CallWithArray);
  FINISH_CALL(slow::call_with_array(vector, vector[op.slot], REGISTER(callee), REGISTER(receiver), REGISTER(array)));
}

HANDLER(ConstructWithArray) {
  OPERANDS(ConstructWithArray);
  FINISH_CALL(
      slow::construct_with_array(vector, vector[op.slot], REGISTER(callee), REGISTER(new_target), REGISTER(array)));
}

HANDLER(ApplyArguments) {
  OPERANDS(ApplyArguments);
  InterpreterFrame& frame = InterpreterFrame::of(registers);
  const Value* operands = vm.stack_top;
  for (Register id : {fixed_register::callee, op.apply.id, op.callee.id, op.receiver.id}) *vm.stack_top++ = frame[id];
  FINISH_CALL(slow::apply_arguments(vector, vector[op.slot], operands, frame.base, frame.argument_count));
}

HANDLER(ConstructForward) {
  OPERANDS(ConstructForward);
  InterpreterFrame& frame = InterpreterFrame::of(registers);
  FINISH_CALL(slow::construct(vector, vector[op.slot], REGISTER(callee), REGISTER(new_target), frame.base,
                              frame.argument_count));
}

HANDLER(CallRuntime) {
  OPERANDS(CallRuntime);
  FINISH_CALL(code_of(op.intrinsic)(vector.realm, vector.function, gather(vm, registers, bytecode::register_list(op))));
}

}  // namespace hunch
