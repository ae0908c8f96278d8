// runtime/operations/iteration.cpp: the specification's operations on iterators.
#include "runtime/operations/iteration.h"

#include "runtime/builtins/define.h"
#include "runtime/builtins/text.h"
#include "runtime/objects/ordered_table.h"
#include "runtime/operations/call.h"
#include "runtime/operations/collection_iterators.h"
#include "runtime/operations/conversions.h"
#include "runtime/operations/dense_arrays.h"
#include "runtime/operations/errors.h"
#include "runtime/operations/properties.h"
#include "runtime/operations/protocol_lookup.h"

namespace hunch {
namespace {

// The shape of `{value, done}`.
struct ResultShape : CustomCell {
  void set_up(Realm& realm) { shape.set(this, realm.make_iterator_result(Value::undefined(), true)->shape()); }
  void trace(Tracer& tracer) { tracer.visit(shape); }
  HeapField<Shape*> shape;
};

[[gnu::cold]] Thrown throw_bad_result(Realm& realm, Value result) {
  return throw_type_error(realm, "Iterator result " + describe_value(result) + " is not an object");
}

// The specification's own functions for going through a string and a set.
struct OriginalIterators : CustomCell {
  void set_up(Realm& realm) {
    const char* names[] = {"%stringIterator", "%stringIteratorNext", "%setIterator", "%setIteratorNext"};
    for (size_t i = 0; i < std::size(names); i++) functions[i].set(this, find_internal(realm, names[i]));
  }
  void trace(Tracer& tracer) { tracer.visit_range(functions); }
  HeapField<Value> functions[4];
};

}  // namespace

bool has_original_iterator(Realm& realm, Value value) {
  bool is_set = value.is(CellKind::Set);
  if (!is_set && !value.is_string()) return false;
  Object* prototype = realm.builtin(is_set ? Builtin::SetPrototype : Builtin::StringPrototype);
  Object* iterators = realm.builtin(is_set ? Builtin::SetIteratorPrototype : Builtin::StringIteratorPrototype);
  if (is_set && (value.as_object()->prototype() != prototype || value.as_object()->find_own(realm.symbols.iterator)))
    return false;
  const HeapField<Value>* originals = realm.state<OriginalIterators>().functions + (is_set ? 2 : 0);
  return prototype->find_own(realm.symbols.iterator).value == originals[0].get() &&
         iterators->find_own(realm.names.next).value == originals[1].get();
}

namespace {

Completion<> append_members(Realm& realm, OrderedTable& set, Array* array) {
  if (uint64_t length = uint64_t{array->length()} + set.count();
      is_dense(array->elements_kind()) && can_hold_dense(realm, length)) {
    ValueArray* members = ValueArray::create(realm.heap, set.count());
    Value* next = members->edit();
    for (const OrderedTable::Entry& entry : set.entries()) {
      if (entry.key.is_hole()) continue;
      *next = entry.key;
      next++;
    }
    append_dense(array, members->values(), kind_of_values(members->values()));
    return {};
  }
  for (const OrderedTable::Entry& entry : set.entries()) {
    TRY(realm.vm.poll_interrupts());
    if (!entry.key.is_hole()) array->push(entry.key);
  }
  return {};
}

Completion<> append_characters(Realm& realm, String* string, Array* array) {
  for (uint32_t start = 0, end = 0; start < string->length(); start = end) {
    TRY(realm.vm.poll_interrupts());
    end = start + code_unit_count(code_point_at(string, start));
    array->push(end == start + 1 ? String::from_code_unit(realm.vm, string->at(start)) : string->substring(start, end));
  }
  return {};
}

}  // namespace

Thrown throw_not_iterable(Realm& realm, Value value) {
  return throw_type_error(realm, describe_value(value) + " is not iterable");
}

Completion<IteratorRecord> get_iterator(Realm& realm, Value iterable) {
  if (iterable.is_nullish()) return throw_not_iterable(realm, iterable);
  Value method = TRY(get_by_protocol(realm, iterable, realm.symbols.iterator));
  if (!method.is_callable()) return throw_not_iterable(realm, iterable);
  return get_iterator_from_method(realm, iterable, method);
}

Completion<IteratorRecord> get_iterator_from_method(Realm& realm, Value iterable, Value method) {
  Value iterator = TRY(call(realm, method, iterable));
  if (!iterator.is_object()) return throw_type_error(realm, "Result of the Symbol.iterator method is not an object");
  return get_iterator_direct(realm, iterator.as_object());
}

Completion<IteratorRecord> get_iterator_direct(Realm& realm, Object* iterator) {
  return IteratorRecord{iterator, TRY(get(realm, iterator, realm.names.next))};
}

Completion<Value> iterator_step_value(Realm& realm, const IteratorRecord& record) {
  Value result = TRY(call(realm, record.next, record.iterator));
  if (!result.is_object()) return throw_bad_result(realm, result);
  if (Shape* usual = realm.state<ResultShape>().shape; result.as_cell()->shape_id() == usual->id()) {
    Object* pair = result.as_object();
    return to_boolean(pair->field(usual->offset())) ? Value::hole() : pair->field(usual->parent()->offset());
  }
  if (to_boolean(TRY(get(realm, result.as_object(), realm.names.done)))) return Value::hole();
  return get(realm, result.as_object(), realm.names.value);
}

Completion<> iterator_close(Realm& realm, Object* iterator) {
  Value method = TRY(get_method(realm, iterator, realm.names.return_));
  if (method.is_undefined()) return {};
  Value result = TRY(call(realm, method, iterator));
  if (!result.is_object()) return throw_bad_result(realm, result);
  return {};
}

Thrown iterator_close_on_throw(Realm& realm, Object* iterator) {
  if (realm.vm.is_terminating()) return {};
  Value exception = realm.vm.take_exception();
  if (iterator_close(realm, iterator).is_throw() && realm.vm.is_terminating()) return {};
  return realm.vm.throw_value(exception);
}

// The slots are those of %ArrayIterator in builtins/array_iteration.cpp, in the same order.
Object* create_array_iterator(Realm& realm, Object* array, IterationKind kind, uint32_t index) {
  Object* iterator = realm.make_object(realm.builtin(Builtin::ArrayIteratorPrototype));
  iterator->put_own(private_slot(realm.vm, "#array"), array, private_slot_attributes);
  iterator->put_own(private_slot(realm.vm, "#index"), Value::integer(index), private_slot_attributes);
  iterator->put_own(private_slot(realm.vm, "#kind"), Value::int32(static_cast<int32_t>(kind)), private_slot_attributes);
  iterator->put_own(private_slot(realm.vm, "#isTyped"), Value::boolean(array->kind() == CellKind::TypedArray),
                    private_slot_attributes);
  return iterator;
}

Completion<Iteration> Iteration::begin(Realm& realm, Value iterable) {
  Iteration iteration;
  if (is_plainly_iterable(realm, iterable)) {
    iteration.array_ = iterable.as<Array>();
  } else {
    iteration.record_ = TRY(get_iterator(realm, iterable));
  }
  return iteration;
}

Completion<Value> Iteration::step(Realm& realm) {
  TRY(realm.vm.poll_interrupts());
  if (!array_) return iterator_step_value(realm, record_);
  if (index_ >= array_->length()) return Value::hole();
  uint32_t index = index_++;
  if (realm.is_plain_array(array_) || is_dense(array_->elements_kind())) {
    Value value = array_->dense_elements()->at(index);
    if (!value.is_hole()) return value;
  }
  return get(realm, array_, PropertyKey::from_index(index));
}

// Null if there is no iterator, and no `return` method that could ask for one.
Object* Iteration::iterator(Realm& realm) {
  if (!array_) return record_.iterator;
  if (realm.untouched_array_iteration()) return nullptr;
  return create_array_iterator(realm, array_, IterationKind::Values, index_);
}

Completion<> Iteration::close(Realm& realm) {
  Object* object = iterator(realm);
  return object ? iterator_close(realm, object) : Completion<>();
}

Thrown Iteration::close_on_throw(Realm& realm) {
  Object* object = iterator(realm);
  return object ? iterator_close_on_throw(realm, object) : Thrown{};
}

Completion<> append_iterable(Realm& realm, Value iterable, Array* array) {
  if (has_original_iterator(realm, iterable)) {
    return iterable.is_string() ? append_characters(realm, iterable.as_string(), array)
                                : append_members(realm, *iterable.as<KeyedCollection>()->table, array);
  }
  if (is_plainly_iterable(realm, iterable) && is_packed(iterable.as_object()->elements_kind()) &&
      is_dense(array->elements_kind())) {
    auto* source = iterable.as<Array>();
    if (source->length() == 0) return {};
    if (can_hold_dense(realm, uint64_t{array->length()} + source->length())) {
      append_dense(array, dense_values(source), source->elements_kind());
      return {};
    }
  }
  Iteration iteration = TRY(Iteration::begin(realm, iterable));
  if (iteration.record().iterator && TRY(try_append_remaining_entries(realm, iteration.record(), array))) return {};
  while (true) {
    Value value = TRY(iteration.step(realm));
    if (value.is_hole()) return {};
    if (array->length() == UINT32_MAX) {
      static_cast<void>(throw_range_error(realm, "Invalid array length"));
      return iteration.close_on_throw(realm);
    }
    array->push(value);
  }
}

Completion<Array*> iterable_to_array(Realm& realm, Value iterable) {
  Array* array = realm.make_array();
  TRY(append_iterable(realm, iterable, array));
  return array;
}

}  // namespace hunch
