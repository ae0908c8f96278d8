// runtime/operations/conversions.h: the specification's type conversions.
// https://tc39.es/ecma262/#sec-type-conversion
#pragma once

#include "runtime/realm.h"

namespace hunch {

enum class PreferredType : uint8_t { Default, Number, String };

Completion<Value> to_primitive(Realm& realm, Value value, PreferredType hint = PreferredType::Default);
Completion<Value> ordinary_to_primitive(Realm& realm, Object* object, PreferredType hint);

bool to_boolean_slow(Value value);
inline bool to_boolean(Value value) { return value.is_boolean() ? value.is_true() : to_boolean_slow(value); }

Completion<double> to_number_slow(Realm& realm, Value value);
inline Completion<double> to_number(Realm& realm, Value value) {
  return value.is_number() ? value.as_number() : to_number_slow(realm, value);
}
Completion<Value> to_numeric(Realm& realm, Value value);
Completion<double> to_integer_or_infinity(Realm& realm, Value value);
Completion<uint64_t> to_length(Realm& realm, Value value);
Completion<uint64_t> to_index(Realm& realm, Value value);
// Resolves an argument such as `slice`'s start, which counts from the end if negative, to [0, length].
Completion<uint64_t> to_relative_index_slow(Realm& realm, Value value, uint64_t length);
inline Completion<uint64_t> to_relative_index(Realm& realm, Value value, uint64_t length, uint64_t if_undefined) {
  if (value.is_undefined()) return if_undefined;
  if (value.is_int32() && static_cast<uint64_t>(value.as_int32()) <= length) return value.as_int32();
  return to_relative_index_slow(realm, value, length);
}

int32_t double_to_int32_slow(double number);
inline int32_t double_to_int32(double number) {
  return __builtin_fabs(number) < 0x1p63 ? static_cast<int32_t>(static_cast<int64_t>(number))
                                         : double_to_int32_slow(number);
}
inline uint8_t double_to_uint8_clamped(double number) {
  return number > 0 ? static_cast<uint8_t>(number < 255 ? __builtin_nearbyint(number) : 255) : 0;
}
Completion<int32_t> to_int32(Realm& realm, Value value);
Completion<uint32_t> to_uint32(Realm& realm, Value value);

Completion<String*> to_string_slow(Realm& realm, Value value);
inline Completion<String*> to_string(Realm& realm, Value value) {
  return value.is_string() ? value.as_string() : to_string_slow(realm, value);
}
Completion<PropertyKey> to_property_key(Realm& realm, Value value);
Completion<Object*> primitive_to_object(Realm& realm, Value value);
inline Completion<Object*> to_object(Realm& realm, Value value) {
  return value.is_object() ? value.as_object() : primitive_to_object(realm, value);
}
// Where a primitive other than null and undefined finds its properties.
Object* prototype_of_primitive(Realm& realm, Value primitive);

}  // namespace hunch
