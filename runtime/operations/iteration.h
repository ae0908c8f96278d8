// runtime/operations/iteration.h: the specification's operations on iterators.
// https://tc39.es/ecma262/#sec-operations-on-iterator-objects
#pragma once

#include "runtime/realm.h"

namespace hunch {

struct IteratorRecord {
  Object* iterator = nullptr;
  Value next;
};

Completion<IteratorRecord> get_iterator(Realm& realm, Value iterable);
Completion<IteratorRecord> get_iterator_from_method(Realm& realm, Value iterable, Value method);
Completion<IteratorRecord> get_iterator_direct(Realm& realm, Object* iterator);
// The next value, or the hole at the end. An iterator that throws here must not be closed.
Completion<Value> iterator_step_value(Realm& realm, const IteratorRecord& record);
Completion<> iterator_close(Realm& realm, Object* iterator);
// Closes the iterator while an exception is pending, and passes that exception on.
Thrown iterator_close_on_throw(Realm& realm, Object* iterator);
[[gnu::cold]] Thrown throw_not_iterable(Realm& realm, Value value);

enum class IterationKind : int32_t { Keys, Values, Entries };
// An %ArrayIteratorPrototype% object that is about to visit `index`.
Object* create_array_iterator(Realm& realm, Object* array, IterationKind kind = IterationKind::Values,
                              uint32_t index = 0);

// Goes through an iterable. For a plain array whose iteration is untouched, it makes no iterator and no results.
class Iteration {
 public:
  static Completion<Iteration> begin(Realm& realm, Value iterable);
  Completion<Value> step(Realm& realm);  // The hole at the end. Polls interrupts.
  Completion<> close(Realm& realm);
  Thrown close_on_throw(Realm& realm);
  const IteratorRecord& record() const { return record_; }  // Empty for a plain array.

 private:
  Object* iterator(Realm& realm);

  IteratorRecord record_;
  Array* array_ = nullptr;
  uint32_t index_ = 0;
};

// Calls `Completion<> visit(Value)` for each value, and closes the iterator if that throws.
template <class Visitor>
Completion<> iterate(Realm& realm, Value iterable, Visitor&& visit) {
  Iteration iteration = TRY(Iteration::begin(realm, iterable));
  while (true) {
    Value value = TRY(iteration.step(realm));
    if (value.is_hole()) return {};
    if (visit(value).is_throw()) return iteration.close_on_throw(realm);
  }
}

// Whether `value` is a string or a set that the specification's own functions would go through.
bool has_original_iterator(Realm& realm, Value value);
// `array` is fresh: extensible, with a writable length.
Completion<> append_iterable(Realm& realm, Value iterable, Array* array);
Completion<Array*> iterable_to_array(Realm& realm, Value iterable);

}  // namespace hunch
