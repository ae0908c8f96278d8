// runtime/builtins/array_like.cpp: the receiver of an array method, and the arrays that such methods make.
#include "runtime/builtins/array_like.h"

#include <algorithm>

#include "runtime/operations/call.h"
#include "runtime/operations/conversions.h"
#include "runtime/operations/errors.h"
#include "runtime/operations/properties.h"
#include "runtime/operations/protocol_lookup.h"
#include "runtime/operations/species.h"

namespace hunch {
namespace {

Completion<PropertyKey> key_of(Realm& realm, uint64_t index) {
  TRY(realm.vm.poll_interrupts());
  return PropertyKey::from_integer(realm.vm, index);
}

using ArraySpeciesCells = SpeciesCells<Builtin::Array, Builtin::ArrayPrototype>;

}  // namespace

Completion<ArrayLike> ArrayLike::of(Realm& realm, Value value) {
  if (auto* array = value.try_as<Array>()) return ArrayLike{&realm, array, array->length()};
  Object* object = TRY(to_object(realm, value));
  return ArrayLike{&realm, object, TRY(length_of_array_like(realm, object))};
}

Completion<ArrayLike> ArrayLike::of_other_receiver(Realm& realm, const Arguments& arguments) {
  if (arguments.receiver.is_nullish()) [[unlikely]] {
    return throw_type_error(realm,
                            "Array.prototype." + arguments.callee->name->to_utf8() + " called on null or undefined");
  }
  return of(realm, arguments.receiver);
}

Completion<Value> ArrayLike::get(uint64_t index) const {
  return hunch::get(*realm, object, TRY(key_of(*realm, index)));
}

Completion<Value> ArrayLike::get_if_present(uint64_t index) const {
  PropertyKey key = TRY(key_of(*realm, index));
  if (key.is_index() && object->kind() < CellKind::TypedArray) {
    OwnProperty own = object->find_own(key);
    if (own && !own.accessor()) return own.value;
  }
  if (!TRY(has_property(*realm, object, key))) return Value::hole();
  return hunch::get(*realm, object, key);
}

Completion<> ArrayLike::set(uint64_t index, Value value) const {
  PropertyKey key = TRY(key_of(*realm, index));
  return value.is_hole() ? delete_property_or_throw(*realm, object, key) : set_or_throw(*realm, object, key, value);
}

Completion<> ArrayLike::define(uint64_t index, Value value) const {
  if (value.is_hole()) return {};
  return create_data_property_or_throw(*realm, object, TRY(key_of(*realm, index)), value);
}

Completion<> ArrayLike::move(uint64_t from, uint64_t to, uint64_t count) const {
  bool is_backwards = from < to && to < from + count;
  for (uint64_t step = 0; step < count; step++) {
    uint64_t offset = is_backwards ? count - 1 - step : step;
    TRY(set(to + offset, TRY(get_if_present(from + offset))));
  }
  return {};
}

Completion<> ArrayLike::set_length(uint64_t new_length) const {
  return set_or_throw(*realm, object, realm->names.length, index_value(new_length));
}

Thrown throw_invalid_array_length(Realm& realm) { return throw_range_error(realm, "Invalid array length"); }

std::optional<std::array<PropertyCell*, 2>> default_species_cells(Realm& realm) {
  auto& cells = realm.state<ArraySpeciesCells>();
  return cells.are_untouched(realm) ? std::optional(std::array{cells.constructor.get(), cells.species.get()})
                                    : std::nullopt;
}

bool has_default_species(Realm& realm, Value value) {
  if (!value.is(CellKind::Array)) return !value.is(CellKind::Proxy);
  Object* array = value.as_object();
  bool inherits_constructor =
      realm.is_plain_array(array) ||
      (array->prototype() == realm.builtin(Builtin::ArrayPrototype) && !array->find_own(realm.names.constructor));
  return inherits_constructor && realm.state<ArraySpeciesCells>().are_untouched(realm);
}

Completion<ArrayLike> array_create(Realm& realm, uint64_t length) {
  if (length > UINT32_MAX) return throw_invalid_array_length(realm);
  return ArrayLike{&realm, realm.make_array_of_length(static_cast<uint32_t>(length)), length};
}

Completion<Array*> array_with_room(Realm& realm, uint64_t length) {
  constexpr uint64_t most_reserved = 1 << 22;
  if (length > UINT32_MAX) return throw_invalid_array_length(realm);
  return make_dense_array(realm, {}, ElementsKind::PackedInt32, static_cast<uint32_t>(std::min(length, most_reserved)));
}

// https://tc39.es/ecma262/#sec-arrayspeciescreate
Completion<ArrayLike> array_species_create(Realm& realm, Object* original, uint64_t length) {
  if (has_default_species(realm, original) || !TRY(is_array(realm, original))) return array_create(realm, length);
  Value constructor = TRY(get_by_protocol(realm, original, realm.names.constructor));
  if (is_constructor(constructor)) {
    Realm* home = TRY(get_function_realm(realm, constructor.as_object()));
    if (home != &realm && constructor == Value(home->builtin(Builtin::Array))) return array_create(realm, length);
  }
  if (constructor.is_object()) {
    constructor = TRY(get(realm, constructor.as_object(), realm.symbols.species));
    if (constructor.is_null()) constructor = Value::undefined();
  }
  if (constructor.is_undefined()) return array_create(realm, length);
  if (!is_constructor(constructor)) {
    return throw_type_error(realm, "object.constructor[Symbol.species] is not a constructor");
  }
  return ArrayLike{&realm, TRY(construct(realm, constructor, {index_value(length)})), length};
}

}  // namespace hunch
