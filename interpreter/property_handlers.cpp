// The handlers that access properties or make objects. A cache hit is served here; feedback/ does the rest.
#include "feedback/cache_hits.h"
#include "feedback/call_cache.h"
#include "feedback/literal_cache.h"
#include "feedback/property_cache.h"
#include "interpreter/handlers.h"
#include "interpreter/slow_paths.h"

namespace hunch {

// The slot's entry for the shape of `object`, with the hit counted, or null.
[[gnu::always_inline]] static inline CacheEntry* probe(PropertySlot& slot, Value object) {
  if (!object.is_cell_or_hole()) [[unlikely]]
    return nullptr;
  CacheEntry* entry = slot.find(object.as_cell()->shape_id());
  if (entry) [[likely]]
    entry->hits++;
  return entry;
}

[[gnu::always_inline]] static inline Value load_by_key(PropertySlot& slot, Value object, Value key) {
  CacheEntry* entry = probe(slot, object);
  if (!entry) return Value::hole();
  if (key.is_int32()) [[likely]]
    return try_load_element(entry->handler, object, key.as_int32());
  return key.bits() == slot.key.bits() ? try_load(entry->handler, object) : Value::hole();
}

[[gnu::always_inline]] static inline bool store_by_key(PropertySlot& slot, Value object, Value key, Value value) {
  CacheEntry* entry = probe(slot, object);
  if (!entry) return false;
  if (key.is_int32()) [[likely]]
    return try_store_element(entry->handler, object.as_object(), key.as_int32(), value);
  return key.bits() == slot.key.bits() && try_store(entry->handler, object.as_object(), value);
}

SLOW_HANDLER(get_property_miss) {
  OPERANDS(GetProperty);
  REGISTER(result) = CHECKED(load_named(vector, vector[op.slot], REGISTER(object)));
  NEXT();
}

HANDLER(GetProperty) {
  OPERANDS(GetProperty);
  Value object = REGISTER(object);
  CacheEntry* entry = probe(vector[op.slot], object);
  if (!entry) [[unlikely]]
    CONTINUE_WITH(get_property_miss);
  Value value = try_load(entry->handler, object);
  if (value.is_hole()) [[unlikely]]
    CONTINUE_WITH(get_property_miss);
  REGISTER(result) = value;
  NEXT();
}

HANDLER(GetSuperProperty) {
  OPERANDS(GetSuperProperty);
  probe(vector[op.slot], REGISTER(object));
  REGISTER(result) = CHECKED(load_super(vector, vector[op.slot], REGISTER(object), REGISTER(receiver)));
  NEXT();
}

// The Define and Private forms have the same operands as these, and their slot says what to do. So they share handlers.
#define SAME_HANDLER(name, as)                                   \
  static_assert(sizeof(bytecode::name) == sizeof(bytecode::as)); \
  HANDLER(name) { CONTINUE_WITH(handle_##as); }

SLOW_HANDLER(set_property_miss) {
  OPERANDS(SetProperty);
  CHECKED(store_named(vector, vector[op.slot], REGISTER(object), REGISTER(value)));
  NEXT();
}

HANDLER(SetProperty) {
  OPERANDS(SetProperty);
  CacheEntry* entry = probe(vector[op.slot], REGISTER(object));
  if (entry && try_store(entry->handler, REGISTER(object).as_object(), REGISTER(value))) [[likely]]
    NEXT();
  CONTINUE_WITH(set_property_miss);
}
SAME_HANDLER(DefineProperty, SetProperty)

SLOW_HANDLER(get_keyed_miss) {
  OPERANDS(GetKeyed);
  REGISTER(result) = CHECKED(load_keyed(vector, vector[op.slot], REGISTER(object), REGISTER(key)));
  NEXT();
}

HANDLER(GetKeyed) {
  OPERANDS(GetKeyed);
  Value value = load_by_key(vector[op.slot], REGISTER(object), REGISTER(key));
  if (value.is_hole()) [[unlikely]]
    CONTINUE_WITH(get_keyed_miss);
  REGISTER(result) = value;
  NEXT();
}
SAME_HANDLER(GetPrivate, GetKeyed)

SLOW_HANDLER(set_keyed_miss) {
  OPERANDS(SetKeyed);
  CHECKED(store_keyed(vector, vector[op.slot], REGISTER(object), REGISTER(key), REGISTER(value)));
  NEXT();
}

HANDLER(SetKeyed) {
  OPERANDS(SetKeyed);
  if (store_by_key(vector[op.slot], REGISTER(object), REGISTER(key), REGISTER(value))) [[likely]]
    NEXT();
  CONTINUE_WITH(set_keyed_miss);
}
SAME_HANDLER(DefineKeyed, SetKeyed)
SAME_HANDLER(SetPrivate, SetKeyed)
SAME_HANDLER(DefinePrivate, SetKeyed)

HANDLER(HasKeyed) {
  OPERANDS(HasKeyed);
  probe(vector[op.slot], REGISTER(object));
  REGISTER(result) = CHECKED(has_keyed(vector, vector[op.slot], REGISTER(object), REGISTER(key)));
  NEXT();
}

HANDLER(ArrayNext) {
  OPERANDS(ArrayNext);
  Value array = REGISTER(array);
  Value index = REGISTER(index);
  auto position = static_cast<int64_t>(index.as_number());
  if (position >= array.as<Array>()->length()) JUMP();
  Value value = load_by_key(vector[op.slot], array, index);
  if (value.is_hole()) [[unlikely]]
    value = CHECKED(load_keyed(vector, vector[op.slot], array, index));
  REGISTER(index) = Value::integer(position + 1);
  REGISTER(result) = value;
  NEXT();
}

HANDLER(GetPrototype) {
  OPERANDS(GetPrototype);
  REGISTER(result) = Value::cell_or_null(REGISTER(object).as_object()->prototype());
  NEXT();
}

HANDLER(InstanceOf) {
  OPERANDS(InstanceOf);
  REGISTER(result) = CHECKED(instance_of(vector, vector[op.slot], REGISTER(value), REGISTER(constructor)));
  NEXT();
}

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
  REGISTER(result) = CHECKED(slow::get_argument(frame.callee(), key, ARGUMENTS()));
  NEXT();
}

}  // namespace hunch
