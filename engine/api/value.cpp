// engine/api/value.cpp: the public Value: its properties, and calls.
#include <boost/container/small_vector.hpp>

#include "engine/api/core.h"
#include "runtime/builtins/json.h"
#include "runtime/operations/call.h"
#include "runtime/operations/conversions.h"
#include "runtime/operations/errors.h"
#include "runtime/operations/properties.h"

namespace hunch::v1 {
namespace {

using detail::Core;
using detail::RawValue;
using RawValues = boost::container::small_vector<RawValue, 8>;

Completion<PropertyKey> key_for(Realm& realm, size_t index) { return PropertyKey::from_integer(realm.vm, index); }
Completion<PropertyKey> key_for(Realm& realm, std::string_view name) {
  return PropertyKey::from_string(TRY(detail::make_text(realm, name)));
}

Value get_property(const Value& base, auto name) {
  Core& core = Core::of(base);
  return core.run_for_value([&](Realm& realm) -> Completion<RawValue> {
    return get_value(realm, core.unwrap(base), TRY(key_for(realm, name)));
  });
}

void set_property(const Value& base, auto name, const Value& value) {
  Core& core = Core::of(base);
  core.run([&](Realm& realm) -> Completion<> {
    return put_value(realm, core.unwrap(base), TRY(key_for(realm, name)), core.unwrap(value), Strictness::Strict);
  });
}

// The values stay rooted by their handles.
Completion<RawValues> unwrap_arguments(Realm& realm, const Core& core, std::span<const Value> arguments) {
  if (arguments.size() > max_arguments) return throw_stack_overflow(realm);
  RawValues values;
  for (const Value& argument : arguments) values.push_back(core.unwrap(argument));
  return values;
}

}  // namespace

Value::Type Value::type() const {
  RawValue value = Core::peek(*this);
  if (value.is_number()) return Type::Number;
  if (value.is_string()) return Type::String;
  if (value.is_object()) return value.is_callable() ? Type::Function : Type::Object;
  if (value.is_boolean()) return Type::Boolean;
  if (value.is_bigint()) return Type::BigInt;
  if (value.is_symbol()) return Type::Symbol;
  return value.is_null() ? Type::Null : Type::Undefined;
}

Engine& Value::engine() const { return Core::of(*this).engine; }

std::string Value::to_string() const {
  RawValue value = Core::peek(*this);
  if (value.is_undefined()) return "undefined";
  return Core::of(*this).run([&](Realm& realm) -> Completion<std::string> {
    if (!value.is_symbol()) return TRY(hunch::to_string(realm, value))->to_utf8();
    String* description = value.as_symbol()->description();
    return "Symbol(" + (description ? description->to_utf8() : "") + ")";
  });
}

std::string Value::to_json(int indent) const {
  RawValue value = Core::peek(*this);
  return Core::of(*this).run([&](Realm& realm) -> Completion<std::string> {
    RawValue text = TRY(stringify_json(realm, value, {}, RawValue::integer(indent)));
    if (!text.is_string()) return throw_type_error(realm, describe_value(value) + " has no JSON form");
    return text.as_string()->to_utf8();
  });
}

Value Value::get(std::string_view name) const { return get_property(*this, name); }
Value Value::get(size_t index) const { return get_property(*this, index); }

std::vector<std::string> Value::keys() const {
  return Core::of(*this).run([&](Realm& realm) -> Completion<std::vector<std::string>> {
    RawValue object = Core::peek(*this);
    if (!object.is_object()) return throw_type_error(realm, "Expected an object, not " + describe_value(object));
    KeyList keys(realm.heap);
    TRY(append_json_keys(realm, object.as_object(), keys));
    std::vector<std::string> names;
    for (PropertyKey key : keys) names.push_back(key.to_value(realm.vm).as_string()->to_utf8());
    return names;
  });
}

Value Value::apply(const Value& receiver, std::span<const Value> arguments) const {
  Core& core = Core::of(*this);
  return core.run_for_value([&](Realm& realm) -> Completion<RawValue> {
    RawValues values = TRY(unwrap_arguments(realm, core, arguments));
    return hunch::call(realm, core.unwrap(*this), core.unwrap(receiver), {values.data(), values.size()});
  });
}

Value detail::call_with_numbers(const Value& function, std::span<const double> arguments) {
  RawValue callee = Core::peek(function);
  if (!callee.is_callable()) throw_wrong_type(function, "a function");
  return Core::of(function).run_for_value([&](Realm& realm) -> Completion<RawValue> {
    RawValues values;
    for (double number : arguments) values.push_back(RawValue::purified(number));
    return hunch::call(realm, callee, RawValue::undefined(), {values.data(), values.size()});
  });
}

Value detail::construct(const Value& constructor, std::span<const Value> arguments) {
  Core& core = Core::of(constructor);
  return core.run_for_value([&](Realm& realm) -> Completion<RawValue> {
    RawValues values = TRY(unwrap_arguments(realm, core, arguments));
    return hunch::construct(realm, core.unwrap(constructor), {values.data(), values.size()});
  });
}

void detail::assign(const Value& object, std::string_view name, const Value& value) {
  set_property(object, name, value);
}
void detail::assign(const Value& object, size_t index, const Value& value) { set_property(object, index, value); }

void detail::define(const Value& object, std::string_view name, const Value& value) {
  Core& core = Core::of(object);
  core.run([&](Realm& realm) -> Completion<> {
    PropertyKey key = TRY(key_for(realm, name));
    return create_data_property_or_throw(realm, core.unwrap(object).as_object(), key, core.unwrap(value));
  });
}

}  // namespace hunch::v1
