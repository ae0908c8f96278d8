#include "optimizer/helpers/helpers.h"

#include "feedback/cache_hits.h"
#include "feedback/cache_state.h"
#include "feedback/call_targets.h"
#include "feedback/literal_cache.h"
#include "feedback/property_cache.h"
#include "frontend/bytecode/bytecodes.h"
#include "interpreter/slow_paths.h"
#include "runtime/builtins/array_like.h"
#include "runtime/objects/ordered_table.h"
#include "runtime/regexp/regexp_state.h"
#include "runtime/target.h"

namespace hunch::helpers {

Completion<Value> throw_value(Vm& vm, Value value) { return vm.throw_value(value); }
Completion<Value> take_exception(Vm& vm) { return vm.is_terminating() ? Value::exception() : vm.take_exception(); }

int32_t switch_key(Value value, int32_t none) {
  if (value.is_double()) value = Value::number(value.as_double() + 0.0);
  return value.is_int32() ? value.as_int32() : none;
}

int32_t compare_strings(String* left, String* right) {
  int32_t difference = left->length() != 0 && right->length() != 0 ? left->at(0) - right->at(0) : 0;
  return difference != 0 ? difference : left->compare(right);
}

Value substring(String* string, uint32_t start, uint32_t end) { return string->substring(start, end); }

Value type_name_of(Vm& vm, Value value) { return type_name(vm, type_of(value)); }
int32_t seek_entry(OrderedTable& table, uint32_t index) { return table.seek(index); }
Value prototype_of(Object* object) { return Value::cell_or_null(object->prototype()); }

bool may_grow_densely(Object* object, uint32_t index) { return object->may_grow_densely_to(index); }

ValueArray* grow_elements(Object* object, uint32_t index) {
  object->reserve_elements(index + 1);
  return object->dense_elements();
}

void grow_slots(Object* object, uint32_t count) { object->reserve_slots(count); }

bool has_no_holes(ValueArray* elements, int64_t start, int64_t end) {
  static_assert(Value::hole_bits == 0);
  if (start >= end) return true;
  const auto* words = reinterpret_cast<const uint64_t*>(elements->values().data());
  return target::count_zeros({words + start, words + end}) == 0;
}

Completion<Value> store_element(Object* object, uint32_t index, Value value) {
  object->put_element(index, value);
  // If this breaks an assumption, the result is that of the instruction, which may be a call of `push`.
  return Value::integer(int64_t{index} + 1);
}

Value create_array_of_length(Realm& realm, uint32_t length, uint32_t packed_kind) {
  auto kind = static_cast<ElementsKind>(packed_kind);
  Shape* shape = realm.array_shape(length == 0 ? kind : join(kind, ElementsKind::HoleyInt32));
  return realm.heap.make<Array>(shape, ValueArray::create(realm.heap, length | 1), length);
}

Value create_array_with_room(Realm& realm, uint32_t capacity) { return MUST(array_with_room(realm, capacity)); }
Completion<Value> create_regexp(Realm& realm, RegExpState& state, RegExpPattern* pattern) {
  return state.create_regexp(realm, pattern);
}

Value sample_call(CallTargets& targets, Value callee) {
  targets.add(callee);
  return Value::undefined();
}

Value copy_scope(Scope* scope) { return scope->copy(); }
Value create_scope(Vm& vm, Scope* parent, uint32_t size) { return Scope::create(vm.heap, parent, size); }
Completion<Value> create_closure(FunctionInfo& function, Scope* scope) { return Closure::create(&function, scope); }

Completion<Value> create_object(FeedbackVector& vector, const uint8_t* instruction, const Value* values) {
  const auto& op = *reinterpret_cast<const bytecode::CreateObject*>(instruction);
  LiteralSlot& slot = vector[op.slot];
  if (!slot.shape) prepare_object_literal(vector, slot, op.keys, op.capacity);
  return create_object_literal(slot, [values](size_t i) { return values[i]; });
}

Completion<Value> create_array(FeedbackVector& vector, LiteralSlot& slot, const Value* values, uint32_t count) {
  return create_array_literal(vector, slot, {values, count});
}

Value try_create_receiver(Value new_target) {
  auto* closure = new_target.try_as<Closure>();
  if (!closure || !closure->shape()->watch()) return Value::hole();
  Value prototype = closure->prototype_cell()->value();
  if (!prototype.is_object() || !prototype.as_object()->shape()->watch()) return Value::hole();
  return Object::create(closure->instance_shape());
}

ENTRY_CONVENTION Value call_non_closure(Value callee, Value receiver, CallSlot& slot, uint32_t count, Value first,
                                        Value second, Value third, Value fourth, const Value* all,
                                        FeedbackVector& vector) {
  const Value few[] = {first, second, third, fourth};
  return slow::call(vector, slot, callee, receiver, count > arguments_in_registers ? all : few, count).value();
}

ENTRY_CONVENTION Value enter_with_list(Closure* callee, Value receiver, Value new_target, uint32_t count,
                                       const Value* arguments) {
  return callee->enter(receiver, new_target, {arguments, count});
}

Value try_has_own_property(Value object, Value key) {
  if (!object.is(CellKind::Object) && !object.is(CellKind::Array)) return Value::hole();
  if (key.is_string())
    return Value::boolean(static_cast<bool>(object.as_object()->find_own(PropertyKey::from_string(key.as_string()))));
  if (!key.is_int32() || key.as_int32() < 0) return Value::hole();
  return Value::boolean(static_cast<bool>(object.as_object()->find_own(PropertyKey::from_index(key.as_int32()))));
}

[[gnu::always_inline]] static inline const Handler* probe(FeedbackVector& vector, PropertySlot& slot, Value object,
                                                          PropertyKey key) {
  if (!object.is_cell_or_hole()) return nullptr;
  return vector.stub_cache.find(object.as_cell()->shape_id(), key, slot.access);
}

Completion<Value> load_megamorphic(FeedbackVector& vector, PropertySlot& slot, Value object) {
  const Handler* handler = probe(vector, slot, object, slot.key);
  Value value = handler ? try_load(*handler, object) : Value::hole();
  return value.is_hole() ? load_named(vector, slot, object) : value;
}

Completion<Value> load_keyed_megamorphic(FeedbackVector& vector, PropertySlot& slot, Value object, Value key) {
  const Handler* handler = probe(vector, slot, object, PropertyKey::from_bits(key.bits()));
  Value value = handler ? try_load(*handler, object) : Value::hole();
  return value.is_hole() ? load_keyed(vector, slot, object, key) : value;
}

Completion<Value> store_megamorphic(FeedbackVector& vector, PropertySlot& slot, Value object, Value value) {
  const Handler* handler = probe(vector, slot, object, slot.key);
  if (handler && try_store(*handler, object.as_object(), value)) [[likely]]
    return Value::undefined();
  return store_named(vector, slot, object, value);
}

}  // namespace hunch::helpers
