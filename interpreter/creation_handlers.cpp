// The handlers that make closures, literals and `arguments`.
#include "feedback/literal_cache.h"
#include "feedback/spread_cache.h"
#include "interpreter/handlers.h"
#include "interpreter/slow_paths.h"

namespace hunch {

HANDLER(CreateClosure) {
  OPERANDS(CreateClosure);
  REGISTER(result) = Closure::create(vector.function.inner_function(raw(op.function)), REGISTER(scope).as<Scope>());
  NEXT();
}

HANDLER(CreateObject) {
  OPERANDS(CreateObject);
  LiteralSlot& slot = vector[op.slot];
  if (!slot.shape) [[unlikely]]
    prepare_object_literal(vector, slot, op.keys, op.capacity);
  const Register* values = bytecode::register_list(op).data();
  REGISTER(result) = create_object_literal(slot, [registers, values](size_t i) { return registers[raw(values[i])]; });
  NEXT();
}

HANDLER(SpreadObject) {
  OPERANDS(SpreadObject);
  CHECKED(spread_object(vector, vector[op.slot], REGISTER(object).as_object(), REGISTER(source)));
  NEXT();
}

HANDLER(CreateArray) {
  OPERANDS(CreateArray);
  REGISTER(result) = create_array_literal(vector, vector[op.slot], gather(vm, registers, bytecode::register_list(op)));
  vm.stack_top = registers + vector.register_count;
  NEXT();
}

#define ARGUMENTS() InterpreterFrame::of(registers).base, InterpreterFrame::of(registers).argument_count

HANDLER(CreateArguments) {
  OPERANDS(CreateArguments);
  REGISTER(result) = slow::create_arguments(vector.realm, ARGUMENTS());
  NEXT();
}

HANDLER(CreateMappedArguments) {
  OPERANDS(CreateMappedArguments);
  Closure* function = InterpreterFrame::of(registers).callee();
  REGISTER(result) = slow::create_mapped_arguments(function, REGISTER(scope).as<Scope>(), ARGUMENTS());
  NEXT();
}

HANDLER(CreateRest) {
  OPERANDS(CreateRest);
  REGISTER(result) = slow::create_rest(vector.realm, op.start, ARGUMENTS());
  NEXT();
}

HANDLER(GetArgumentCount) {
  OPERANDS(GetArgumentCount);
  REGISTER(result) = Value::integer(InterpreterFrame::of(registers).argument_count);
  NEXT();
}

HANDLER(GetArgument) {
  OPERANDS(GetArgument);
  InterpreterFrame& frame = InterpreterFrame::of(registers);
  Value key = REGISTER(key);
  vector[op.slot].left.add(key);
  vector[op.slot].has_left_int32 |= static_cast<uint32_t>(key.as_int32()) >= frame.argument_count;  // Out of bounds.
  bool is_passed = key.is_int32() && static_cast<uint32_t>(key.as_int32()) < frame.argument_count;
  REGISTER(result) =
      is_passed ? frame.base[key.as_int32()] : CHECKED(slow::get_argument(frame.callee(), key, ARGUMENTS()));
  NEXT();
}

}  // namespace hunch
