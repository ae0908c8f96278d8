// runtime/operations/properties.cpp: the specification's operations on objects.
#include "runtime/operations/properties.h"

#include <algorithm>

#include "runtime/objects/proxy.h"
#include "runtime/operations/call.h"
#include "runtime/operations/conversions.h"
#include "runtime/operations/errors.h"
#include "runtime/operations/field_list.h"
#include "runtime/operations/protocol_lookup.h"

namespace hunch {
namespace {

[[gnu::cold]] Thrown throw_trap_refused(Realm& realm, const char* trap, PropertyKey key) {
  return throw_type_error(
      realm, std::string("'") + trap + "' on proxy: trap returned falsish for property '" + key.to_utf8() + "'");
}

[[gnu::cold]] Thrown throw_cannot_assign(Realm& realm, Value base, PropertyKey key) {
  std::string name = key.to_utf8();
  std::string target = describe_value(base);
  Object* holder = base.is_object() ? base.as_object() : MUST(to_object(realm, base));
  for (; holder; holder = holder->prototype()) {
    if (holder->try_as<Proxy>()) return throw_trap_refused(realm, "set", key);
    OwnProperty property = TRY(get_own_property(realm, holder, key));
    if (!property) continue;
    if (property.accessor()) {
      return throw_type_error(realm, "Cannot set property " + name + " of " + target + " which has only a getter");
    }
    if (property.attributes.is_writable() && Value(holder) != base) break;
    return throw_type_error(realm, "Cannot assign to read only property '" + name + "' of object '" + target + "'");
  }
  if (!base.is_object()) return throw_type_error(realm, "Cannot create property '" + name + "' on " + target);
  return throw_type_error(realm, "Cannot add property " + name + ", object is not extensible");
}

bool is_own_property_of_string(Realm& realm, String* string, PropertyKey key) {
  return key.is_index() ? key.as_index() < string->length() : key == realm.names.length;
}

}  // namespace

Completion<Value> get_value(Realm& realm, Value base, PropertyKey key) {
  if (base.is_object()) return get(realm, base.as_object(), key, base);
  if (base.is_nullish()) {
    return throw_type_error(realm,
                            "Cannot read properties of " + describe_value(base) + " (reading '" + key.to_utf8() + "')");
  }
  if (base.is_string() && is_own_property_of_string(realm, base.as_string(), key)) {
    if (!key.is_index()) return Value::integer(base.as_string()->length());
    return String::from_code_unit(realm.vm, base.as_string()->at(key.as_index()));
  }
  return get(realm, prototype_of_primitive(realm, base), key, base);
}

Completion<> put_value(Realm& realm, Value base, PropertyKey key, Value value, Strictness strictness) {
  if (base.is_nullish()) {
    return throw_type_error(realm,
                            "Cannot set properties of " + describe_value(base) + " (setting '" + key.to_utf8() + "')");
  }
  bool is_read_only = base.is_string() && is_own_property_of_string(realm, base.as_string(), key);
  Object* holder = base.is_object() ? base.as_object() : prototype_of_primitive(realm, base);
  bool is_done = !is_read_only && TRY(set(realm, holder, key, value, base));
  if (!is_done && strictness == Strictness::Strict) return throw_cannot_assign(realm, base, key);
  return {};
}

Completion<> set_or_throw(Realm& realm, Object* object, PropertyKey key, Value value) {
  if (!TRY(set(realm, object, key, value, object))) return throw_cannot_assign(realm, object, key);
  return {};
}

Completion<Value> get_method(Realm& realm, Value base, PropertyKey key) {
  Value method = TRY(key.is_symbol() ? get_by_protocol(realm, base, key) : get_value(realm, base, key));
  if (method.is_nullish()) return Value::undefined();
  if (!method.is_callable()) return throw_type_error(realm, describe_value(method) + " is not a function");
  return method;
}

Completion<Value> invoke(Realm& realm, Value base, PropertyKey key, std::span<const Value> arguments) {
  Value method = TRY(get_value(realm, base, key));
  return call(realm, method, base, arguments);
}

Completion<bool> create_data_property(Realm& realm, Object* object, PropertyKey key, Value value) {
  return define_own_property(realm, object, key, PropertyDescriptor::data(value));
}

Completion<> create_data_property_or_throw(Realm& realm, Object* object, PropertyKey key, Value value) {
  return define_property_or_throw(realm, object, key, PropertyDescriptor::data(value));
}

Completion<> define_property_or_throw(Realm& realm, Object* object, PropertyKey key,
                                      const PropertyDescriptor& descriptor) {
  if (TRY(define_own_property(realm, object, key, descriptor))) return {};
  if (object->try_as<Proxy>()) return throw_trap_refused(realm, "defineProperty", key);
  if (TRY(has_own_property(realm, object, key))) {
    return throw_type_error(realm, "Cannot redefine property: " + key.to_utf8());
  }
  return throw_type_error(realm, "Cannot define property " + key.to_utf8() + ", object is not extensible");
}

Completion<> delete_property_or_throw(Realm& realm, Object* object, PropertyKey key) {
  if (TRY(delete_property(realm, object, key))) return {};
  if (object->try_as<Proxy>()) return throw_trap_refused(realm, "deleteProperty", key);
  return throw_type_error(realm, "Cannot delete property '" + key.to_utf8() + "' of " + describe_value(object));
}

Completion<bool> has_own_property(Realm& realm, Object* object, PropertyKey key) {
  return static_cast<bool>(TRY(get_own_property(realm, object, key)));
}

Completion<> copy_data_properties(Realm& realm, Object* target, Value source, std::span<const PropertyKey> excluded) {
  if (source.is_nullish()) return {};
  Object* from = TRY(to_object(realm, source));
  auto is_excluded = [&](PropertyKey key) { return std::ranges::find(excluded, key) != excluded.end(); };
  if (FieldList* list = FieldList::of(realm.vm, from)) {
    if (excluded.empty() && list->copy(from, target, FieldList::CopyMode::Define)) return {};
    for (Shape* field : list->fields()) {
      if (!is_excluded(field->key())) target->put_own(field->key(), from->field(field->offset()));
    }
    return {};
  }
  KeyList keys(realm.heap);
  if (excluded.empty() && target->try_copy_elements(*from)) {
    from->append_named_keys(keys);
  } else {
    TRY(own_keys(realm, from, keys));
  }
  for (PropertyKey key : keys) {
    TRY(realm.vm.poll_interrupts());
    if (is_excluded(key)) continue;
    OwnProperty property = TRY(get_own_property(realm, from, key));
    if (!property || !property.attributes.is_enumerable()) continue;
    Value value = TRY(get(realm, from, key));
    TRY(create_data_property_or_throw(realm, target, key, value));
  }
  return {};
}

Completion<bool> is_array(Realm& realm, Value value) {
  while (auto* proxy = value.try_as<Proxy>()) {
    if (!proxy->target) return throw_type_error(realm, "Cannot perform 'IsArray' on a proxy that has been revoked");
    value = proxy->target.get();
  }
  return value.is(CellKind::Array);
}

Completion<uint64_t> length_of_array_like(Realm& realm, Object* object) {
  if (auto* array = object->try_as<Array>()) return uint64_t{array->length()};
  Value length = TRY(get(realm, object, realm.names.length));
  return to_length(realm, length);
}

}  // namespace hunch
