// runtime/operations/conversions.cpp: the specification's type conversions.
#include "runtime/operations/conversions.h"

#include <algorithm>
#include <cmath>

#include "runtime/number_text.h"
#include "runtime/objects/bigint.h"
#include "runtime/objects/primitive_wrapper.h"
#include "runtime/objects/string_object.h"
#include "runtime/operations/call.h"
#include "runtime/operations/errors.h"
#include "runtime/operations/properties.h"
#include "runtime/operations/protocol_lookup.h"

namespace hunch {
namespace {

constexpr double max_safe_integer = 0x1p53 - 1;

Thrown throw_no_primitive(Realm& realm) { return throw_type_error(realm, "Cannot convert object to primitive value"); }

PropertyKey name_of_hint(const Names& names, PreferredType hint) {
  if (hint == PreferredType::Default) return names.default_;
  return hint == PreferredType::Number ? names.number : names.string;
}

}  // namespace

Completion<Value> to_primitive(Realm& realm, Value value, PreferredType hint) {
  if (!value.is_object()) return value;
  Value method = TRY(get_method(realm, value, realm.symbols.toPrimitive));
  if (method.is_undefined()) return ordinary_to_primitive(realm, value.as_object(), hint);
  Value result = TRY(call(realm, method, value, {name_of_hint(realm.names, hint).as_string()}));
  if (result.is_object()) return throw_no_primitive(realm);
  return result;
}

Completion<Value> ordinary_to_primitive(Realm& realm, Object* object, PreferredType hint) {
  PropertyKey order[] = {realm.names.valueOf, realm.names.toString};
  if (hint == PreferredType::String) std::swap(order[0], order[1]);
  for (PropertyKey name : order) {
    Value method = TRY(get_by_protocol(realm, object, name));
    if (!method.is_callable()) continue;
    Value result = TRY(call(realm, method, object));
    if (!result.is_object()) return result;
  }
  return throw_no_primitive(realm);
}

bool to_boolean_slow(Value value) {
  if (value.is_int32()) return value.as_int32() != 0;
  if (value.is_number()) return std::fabs(value.as_double()) > 0;
  if (!value.is_cell()) return value.is_true();
  if (value.is_string()) return value.as_string()->length() != 0;
  return !value.is_bigint() || !value.as_bigint()->is_zero();
}

Completion<double> to_number_slow(Realm& realm, Value value) {
  value = TRY(to_primitive(realm, value, PreferredType::Number));
  if (value.is_number()) return value.as_number();
  if (value.is_string()) return string_to_number(value.as_string());
  if (value.is_symbol()) return throw_type_error(realm, "Cannot convert a Symbol value to a number");
  if (value.is_bigint()) return throw_type_error(realm, "Cannot convert a BigInt value to a number");
  if (value.is_undefined()) return Value::nan().as_double();
  return value.is_true() ? 1.0 : 0.0;
}

Completion<Value> to_numeric(Realm& realm, Value value) {
  if (value.is_number() || value.is_bigint()) return value;
  value = TRY(to_primitive(realm, value, PreferredType::Number));
  if (value.is_bigint()) return value;
  return Value::number(TRY(to_number(realm, value)));
}

Completion<double> to_integer_or_infinity(Realm& realm, Value value) {
  if (value.is_int32()) return static_cast<double>(value.as_int32());
  double number = TRY(to_number(realm, value));
  return std::isnan(number) ? 0.0 : std::trunc(number) + 0.0;  // The addition turns -0 into +0.
}

Completion<uint64_t> to_length(Realm& realm, Value value) {
  double integer = TRY(to_integer_or_infinity(realm, value));
  return static_cast<uint64_t>(std::clamp(integer, 0.0, max_safe_integer));
}

Completion<uint64_t> to_index(Realm& realm, Value value) {
  double integer = TRY(to_integer_or_infinity(realm, value));
  if (integer < 0 || integer > max_safe_integer) {
    return throw_range_error(realm, "Invalid length or index: " + number_to_text(integer));
  }
  return static_cast<uint64_t>(integer);
}

Completion<uint64_t> to_relative_index_slow(Realm& realm, Value value, uint64_t length) {
  double index = TRY(to_integer_or_infinity(realm, value));
  auto limit = static_cast<double>(static_cast<int64_t>(length));
  return static_cast<uint64_t>(static_cast<int64_t>(index < 0 ? std::max(limit + index, 0.0) : std::min(index, limit)));
}

int32_t double_to_int32_slow(double number) {
  if (!std::isfinite(number)) return 0;
  return static_cast<int32_t>(static_cast<int64_t>(std::fmod(number, 0x1p32)));
}

Completion<int32_t> to_int32(Realm& realm, Value value) {
  if (value.is_int32()) return value.as_int32();
  return double_to_int32(TRY(to_number(realm, value)));
}

Completion<uint32_t> to_uint32(Realm& realm, Value value) { return static_cast<uint32_t>(TRY(to_int32(realm, value))); }

Completion<String*> to_string_slow(Realm& realm, Value value) {
  value = TRY(to_primitive(realm, value, PreferredType::String));
  if (value.is_string()) return value.as_string();
  if (value.is_number()) return number_to_string(realm.vm, value.as_number());
  if (value.is_bigint()) return value.as_bigint()->to_string(realm);
  if (value.is_symbol()) return throw_type_error(realm, "Cannot convert a Symbol value to a string");
  if (value.is_boolean()) return (value.is_true() ? realm.names.true_ : realm.names.false_).as_string();
  return (value.is_null() ? realm.names.null : realm.names.undefined).as_string();
}

Completion<PropertyKey> to_property_key(Realm& realm, Value value) {
  if (value.is_string()) return PropertyKey::from_string(value.as_string());
  if (value.is_number() && value.as_number() >= 0 && value.as_number() <= PropertyKey::max_index) {
    auto index = static_cast<uint32_t>(value.as_number());
    if (index == value.as_number()) return PropertyKey::from_index(index);
  }
  value = TRY(to_primitive(realm, value, PreferredType::String));
  if (value.is_symbol()) return PropertyKey(value.as_symbol());
  return PropertyKey::from_string(TRY(to_string(realm, value)));
}

Completion<Object*> primitive_to_object(Realm& realm, Value value) {
  if (value.is_nullish()) return throw_type_error(realm, "Cannot convert undefined or null to object");
  if (value.is_string()) return create_string_object(realm, value.as_string());
  return realm.make<PrimitiveWrapper>(prototype_of_primitive(realm, value), value);
}

Object* prototype_of_primitive(Realm& realm, Value primitive) {
  if (primitive.is_string()) return realm.builtin(Builtin::StringPrototype);
  if (primitive.is_number()) return realm.builtin(Builtin::NumberPrototype);
  if (primitive.is_boolean()) return realm.builtin(Builtin::BooleanPrototype);
  return realm.builtin(primitive.is_symbol() ? Builtin::SymbolPrototype : Builtin::BigIntPrototype);
}

}  // namespace hunch
