// runtime/operations/descriptors.cpp: property descriptors as scripts see them, and the operations built on them.
#include "runtime/operations/descriptors.h"

#include "runtime/objects/proxy.h"
#include "runtime/operations/conversions.h"
#include "runtime/operations/errors.h"
#include "runtime/operations/properties.h"

namespace hunch {
namespace {

// The hole if it is absent.
Completion<Value> read_field(Realm& realm, Object* object, PropertyKey key) {
  if (!TRY(has_property(realm, object, key))) return Value::hole();
  return get(realm, object, key);
}

Completion<std::optional<bool>> read_flag(Realm& realm, Object* object, PropertyKey key) {
  Value value = TRY(read_field(realm, object, key));
  return value.is_hole() ? std::optional<bool>() : to_boolean(value);
}

Completion<Value> read_function(Realm& realm, Object* object, PropertyKey key, const char* role) {
  Value value = TRY(read_field(realm, object, key));
  if (value.is_hole() || value.is_undefined() || value.is_callable()) return value;
  return throw_type_error(realm, std::string(role) + " must be a function: " + describe_value(value));
}

}  // namespace

Completion<PropertyDescriptor> to_property_descriptor(Realm& realm, Value value) {
  if (!value.is_object()) {
    return throw_type_error(realm, "Property description must be an object: " + describe_value(value));
  }
  Object* object = value.as_object();
  PropertyDescriptor descriptor;
  descriptor.enumerable = TRY(read_flag(realm, object, realm.names.enumerable));
  descriptor.configurable = TRY(read_flag(realm, object, realm.names.configurable));
  descriptor.value = TRY(read_field(realm, object, realm.names.value));
  descriptor.writable = TRY(read_flag(realm, object, realm.names.writable));
  descriptor.getter = TRY(read_function(realm, object, realm.names.get, "Getter"));
  descriptor.setter = TRY(read_function(realm, object, realm.names.set, "Setter"));
  if (descriptor.is_accessor() && descriptor.is_data()) {
    return throw_type_error(
        realm, "Invalid property descriptor. Cannot both specify accessors and a value or writable attribute");
  }
  return descriptor;
}

Object* from_property_descriptor(Realm& realm, const PropertyDescriptor& descriptor) {
  Object* object = realm.make_object();
  auto put_field = [&](PropertyKey key, Value value) {
    if (!value.is_hole()) object->put_own(key, value);
  };
  auto put_flag = [&](PropertyKey key, std::optional<bool> flag) {
    if (flag) object->put_own(key, Value::boolean(*flag));
  };
  put_field(realm.names.value, descriptor.value);
  put_flag(realm.names.writable, descriptor.writable);
  put_field(realm.names.get, descriptor.getter);
  put_field(realm.names.set, descriptor.setter);
  put_flag(realm.names.enumerable, descriptor.enumerable);
  put_flag(realm.names.configurable, descriptor.configurable);
  return object;
}

Value describe_property(Realm& realm, OwnProperty property) {
  return property ? from_property_descriptor(realm, PropertyDescriptor::of(property)) : Value::undefined();
}

Completion<> set_prototype_or_throw(Realm& realm, Object* object, Object* prototype) {
  if (TRY(set_prototype_of(realm, object, prototype))) return {};
  if (object->try_as<Proxy>()) return throw_type_error(realm, "'setPrototypeOf' on proxy: trap returned falsish");
  if (!object->shape()->is_extensible()) return throw_type_error(realm, describe_value(object) + " is not extensible");
  if (object == realm.builtin(Builtin::ObjectPrototype)) {
    return throw_type_error(realm, "Immutable prototype object 'Object.prototype' cannot have their prototype set");
  }
  return throw_type_error(realm, "Cyclic __proto__ value");
}

Completion<> set_integrity_level(Realm& realm, Object* object, Integrity level) {
  if (object->kind() < CellKind::TypedArray || object->kind() > CellKind::CallableProxy) {
    object->lock_properties(level);
    return {};
  }
  if (!TRY(prevent_extensions(realm, object))) return throw_type_error(realm, "Cannot prevent extensions");
  KeyList keys(realm.heap);
  TRY(own_keys(realm, object, keys));
  for (PropertyKey key : keys) {
    PropertyDescriptor descriptor{.configurable = false};
    if (level == Integrity::Frozen) {
      OwnProperty current = TRY(get_own_property(realm, object, key));
      if (!current) continue;
      if (!current.accessor()) descriptor.writable = false;
    }
    TRY(define_property_or_throw(realm, object, key, descriptor));
  }
  return {};
}

Completion<bool> test_integrity_level(Realm& realm, Object* object, Integrity level) {
  if (object->shape()->traits().integrity >= level) return true;
  if (TRY(is_extensible(realm, object))) return false;
  KeyList keys(realm.heap);
  TRY(own_keys(realm, object, keys));
  for (PropertyKey key : keys) {
    OwnProperty property = TRY(get_own_property(realm, object, key));
    if (!property) continue;
    if (property.attributes.is_configurable()) return false;
    if (level == Integrity::Frozen && property.attributes.is_writable()) return false;
  }
  return true;
}

}  // namespace hunch
