// runtime/builtins/reflect.cpp: the Reflect object.
// https://tc39.es/ecma262/#sec-reflect-object
#include "runtime/builtins/define.h"
#include "runtime/builtins/set_up.h"
#include "runtime/operations/call.h"
#include "runtime/operations/conversions.h"
#include "runtime/operations/descriptors.h"
#include "runtime/operations/errors.h"

namespace hunch {
namespace {

Completion<Object*> target_of(Realm& realm, const Arguments& arguments) {
  if (arguments[0].is_object()) return arguments[0].as_object();
  return throw_type_error(realm, "Reflect." + arguments.callee->name->to_utf8() + " called on non-object");
}

Completion<Value> reflect_apply(Realm& realm, const Arguments& arguments) {
  TRY(require_callable(realm, arguments[0]));
  return call_with_list(realm, arguments[0], arguments[1], arguments[2]);
}

Completion<Value> reflect_construct(Realm& realm, const Arguments& arguments) {
  Value new_target = arguments[arguments.size() > 2 ? 2 : 0];
  for (Value constructor : {arguments[0], new_target}) {
    if (!is_constructor(constructor))
      return throw_type_error(realm, describe_value(constructor) + " is not a constructor");
  }
  RootedVector<Value> list(realm.heap);
  TRY(append_array_like(realm, arguments[1], list));
  return construct(realm, arguments[0], list, new_target);
}

Completion<Value> reflect_define_property(Realm& realm, const Arguments& arguments) {
  Object* target = TRY(target_of(realm, arguments));
  PropertyKey key = TRY(to_property_key(realm, arguments[1]));
  PropertyDescriptor descriptor = TRY(to_property_descriptor(realm, arguments[2]));
  return Value::boolean(TRY(define_own_property(realm, target, key, descriptor)));
}

template <Completion<bool> (*operation)(Realm&, Object*, PropertyKey)>
Completion<Value> with_key(Realm& realm, const Arguments& arguments) {
  Object* target = TRY(target_of(realm, arguments));
  PropertyKey key = TRY(to_property_key(realm, arguments[1]));
  return Value::boolean(TRY(operation(realm, target, key)));
}

template <Completion<bool> (*operation)(Realm&, Object*)>
Completion<Value> with_target(Realm& realm, const Arguments& arguments) {
  Object* target = TRY(target_of(realm, arguments));
  return Value::boolean(TRY(operation(realm, target)));
}

Completion<Value> reflect_get(Realm& realm, const Arguments& arguments) {
  Object* target = TRY(target_of(realm, arguments));
  PropertyKey key = TRY(to_property_key(realm, arguments[1]));
  return get(realm, target, key, arguments.size() > 2 ? arguments[2] : target);
}

Completion<Value> reflect_set(Realm& realm, const Arguments& arguments) {
  Object* target = TRY(target_of(realm, arguments));
  PropertyKey key = TRY(to_property_key(realm, arguments[1]));
  return Value::boolean(TRY(set(realm, target, key, arguments[2], arguments.size() > 3 ? arguments[3] : target)));
}

Completion<Value> reflect_get_own_property_descriptor(Realm& realm, const Arguments& arguments) {
  Object* target = TRY(target_of(realm, arguments));
  PropertyKey key = TRY(to_property_key(realm, arguments[1]));
  return describe_property(realm, TRY(get_own_property(realm, target, key)));
}

Completion<Value> reflect_get_prototype_of(Realm& realm, const Arguments& arguments) {
  Object* target = TRY(target_of(realm, arguments));
  return Value::cell_or_null(TRY(get_prototype_of(realm, target)));
}

Completion<Value> reflect_set_prototype_of(Realm& realm, const Arguments& arguments) {
  Object* target = TRY(target_of(realm, arguments));
  Value prototype = arguments[1];
  if (!prototype.is_object() && !prototype.is_null()) {
    return throw_type_error(realm, "Object prototype may only be an Object or null: " + describe_value(prototype));
  }
  return Value::boolean(TRY(set_prototype_of(realm, target, prototype.is_null() ? nullptr : prototype.as_object())));
}

Completion<Value> reflect_own_keys(Realm& realm, const Arguments& arguments) {
  Object* target = TRY(target_of(realm, arguments));
  KeyList keys(realm.heap);
  TRY(own_keys(realm, target, keys));
  Array* result = realm.make_array();
  for (PropertyKey key : keys) result->push(key.to_value(realm.vm));
  return result;
}

}  // namespace

void set_up_reflect(Realm& realm) {
  define_methods(realm, define_namespace(realm, "Reflect"),
                 {{"defineProperty", 3, reflect_define_property},
                  {"deleteProperty", 2, with_key<delete_property>},
                  {"apply", 3, reflect_apply},
                  {"construct", 2, reflect_construct},
                  {"get", 2, reflect_get},
                  {"getOwnPropertyDescriptor", 2, reflect_get_own_property_descriptor},
                  {"getPrototypeOf", 1, reflect_get_prototype_of},
                  {"has", 2, with_key<has_property>},
                  {"isExtensible", 1, with_target<is_extensible>},
                  {"ownKeys", 1, reflect_own_keys},
                  {"preventExtensions", 1, with_target<prevent_extensions>},
                  {"set", 3, reflect_set},
                  {"setPrototypeOf", 2, reflect_set_prototype_of}});
}

}  // namespace hunch
