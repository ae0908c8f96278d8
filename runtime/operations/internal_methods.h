// runtime/operations/internal_methods.h: the specification's [[Get]], [[Set]] and the rest, for any object.
// https://tc39.es/ecma262/#sec-object-internal-methods-and-internal-slots
#pragma once

#include <optional>

#include "runtime/realm.h"

namespace hunch {

// A field that is absent is the hole, or empty.
struct PropertyDescriptor {
  Value value = Value::hole();
  Value getter = Value::hole();
  Value setter = Value::hole();
  std::optional<bool> writable;
  std::optional<bool> enumerable;
  std::optional<bool> configurable;

  static PropertyDescriptor data(Value value, Attributes attributes = Attributes::all());
  static PropertyDescriptor of(OwnProperty property);
  bool is_accessor() const { return !getter.is_hole() || !setter.is_hole(); }
  bool is_data() const { return !value.is_hole() || writable.has_value(); }
};

using KeyList = RootedVector<PropertyKey>;

Completion<Object*> get_prototype_of(Realm& realm, Object* object);  // May be null.
Completion<bool> set_prototype_of(Realm& realm, Object* object, Object* prototype);
Completion<bool> is_extensible(Realm& realm, Object* object);
Completion<bool> prevent_extensions(Realm& realm, Object* object);
Completion<OwnProperty> get_own_property(Realm& realm, Object* object, PropertyKey key);
Completion<bool> define_own_property(Realm& realm, Object* object, PropertyKey key,
                                     const PropertyDescriptor& descriptor);
Completion<bool> has_property(Realm& realm, Object* object, PropertyKey key);
Completion<Value> get(Realm& realm, Object* object, PropertyKey key, Value receiver);
Completion<bool> set(Realm& realm, Object* object, PropertyKey key, Value value, Value receiver);
Completion<bool> delete_property(Realm& realm, Object* object, PropertyKey key);
Completion<> own_keys(Realm& realm, Object* object, KeyList& keys);

// The internal methods of one kind of exotic object. A null entry means the ordinary one.
struct ExoticMethods {
  decltype(&hunch::get_prototype_of) get_prototype_of = nullptr;
  decltype(&hunch::set_prototype_of) set_prototype_of = nullptr;
  decltype(&hunch::is_extensible) is_extensible = nullptr;
  decltype(&hunch::prevent_extensions) prevent_extensions = nullptr;
  decltype(&hunch::get_own_property) get_own_property = nullptr;
  decltype(&hunch::define_own_property) define_own_property = nullptr;
  decltype(&hunch::has_property) has_property = nullptr;
  decltype(&hunch::get) get = nullptr;
  decltype(&hunch::set) set = nullptr;
  decltype(&hunch::delete_property) delete_property = nullptr;
  decltype(&hunch::own_keys) own_keys = nullptr;
};
extern const ExoticMethods typed_array_methods, string_object_methods, mapped_arguments_methods,
    module_namespace_methods, proxy_methods;

Completion<bool> ordinary_define_own_property(Realm& realm, Object* object, PropertyKey key,
                                              const PropertyDescriptor& descriptor);
Completion<Value> ordinary_get(Realm& realm, Object* object, PropertyKey key, Value receiver);
Completion<bool> ordinary_set(Realm& realm, Object* object, PropertyKey key, Value value, Value receiver);
bool is_compatible_descriptor(bool is_extensible, const PropertyDescriptor& descriptor, OwnProperty current);

}  // namespace hunch
