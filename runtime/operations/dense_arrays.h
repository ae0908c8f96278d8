// runtime/operations/dense_arrays.h: what the fast paths of array builtins share.
#pragma once

#include "runtime/realm.h"

namespace hunch {

// The array, if reading its dense elements directly is what [[Get]] would do, with a hole standing for undefined.
// Otherwise null. It stays so only until JavaScript runs.
inline Array* as_readable_array(Realm& realm, Value value) {
  if (!value.is(CellKind::Array)) return nullptr;
  auto* array = value.as<Array>();
  if (realm.is_plain_array(array) && realm.untouched_array_iteration()) [[likely]]
    return array;
  Shape* shape = array->shape();
  if (!is_dense(shape->elements_kind())) return nullptr;
  return !shape->prototype() || shape->prototype()->chain_has_no_elements() ? array : nullptr;
}

// Likewise, for writing, adding and removing too.
inline Array* as_dense_array(Realm& realm, Value value) {
  Array* array = as_readable_array(realm, value);
  return array && (realm.is_plain_array(array) || array->shape()->is_extensible()) ? array : nullptr;
}

// Whether it is a dense array, which the specification's own iterator would go through.
inline bool is_plainly_iterable(Realm& realm, Value value) {
  if (!value.is(CellKind::Array)) return false;
  auto* array = value.as<Array>();
  bool inherits_iterator =
      realm.is_plain_array(array) || (array->prototype() == realm.builtin(Builtin::ArrayPrototype) &&
                                      is_dense(array->elements_kind()) && !array->find_own(realm.symbols.iterator));
  return inherits_iterator && realm.untouched_array_iteration();
}

inline std::span<const Value> dense_values(Array* array) {
  return array->dense_elements()->values().first(array->length());
}
// Of an array, an `arguments` object or a plain object: the elements from `start` to `end`, if all are its own, dense
// and few. Otherwise nothing.
std::optional<std::span<const Value>> few_own_elements(Object* object, uint64_t start, uint64_t end);
inline Value hole_to_undefined(Value value) { return value.is_hole() ? Value::undefined() : value; }

inline bool can_hold_dense(Realm& realm, uint64_t length) {
  constexpr uint64_t always_fits = 1 << 16;
  return length < always_fits || (length < Array::max_dense_length && realm.heap.has_room_for(length * sizeof(Value)));
}

// The narrowest kind that holds them.
ElementsKind kind_of_values(std::span<const Value> values);
// `values` are encoded as `kind` requires.
Array* make_dense_array(Realm& realm, std::span<const Value> values, ElementsKind kind, uint32_t capacity = 0);
// These widen the array to `kind`, which holds the values. The first overwrites elements that it has room for.
void store_dense(Array* array, uint32_t start, std::span<const Value> values, ElementsKind kind);
void append_dense(Array* array, std::span<const Value> values, ElementsKind kind);

}  // namespace hunch
