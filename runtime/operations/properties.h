// runtime/operations/properties.h: the specification's operations on objects.
// https://tc39.es/ecma262/#sec-operations-on-objects
#pragma once

#include "runtime/operations/internal_methods.h"

namespace hunch {

enum class Strictness : bool { Sloppy, Strict };

inline Completion<Value> get(Realm& realm, Object* object, PropertyKey key) { return get(realm, object, key, object); }
// `base[key]` and `base[key] = value` for any base, with the errors that those expressions give.
Completion<Value> get_value(Realm& realm, Value base, PropertyKey key);
Completion<> put_value(Realm& realm, Value base, PropertyKey key, Value value, Strictness strictness);
Completion<> set_or_throw(Realm& realm, Object* object, PropertyKey key, Value value);
// A symbol must be a well-known one.
Completion<Value> get_method(Realm& realm, Value base, PropertyKey key);
Completion<Value> invoke(Realm& realm, Value base, PropertyKey key, std::span<const Value> arguments = {});

Completion<bool> create_data_property(Realm& realm, Object* object, PropertyKey key, Value value);
Completion<> create_data_property_or_throw(Realm& realm, Object* object, PropertyKey key, Value value);
Completion<> define_property_or_throw(Realm& realm, Object* object, PropertyKey key,
                                      const PropertyDescriptor& descriptor);
Completion<> delete_property_or_throw(Realm& realm, Object* object, PropertyKey key);
Completion<bool> has_own_property(Realm& realm, Object* object, PropertyKey key);
Completion<> copy_data_properties(Realm& realm, Object* target, Value source,
                                  std::span<const PropertyKey> excluded = {});

Completion<bool> is_array(Realm& realm, Value value);
Completion<uint64_t> length_of_array_like(Realm& realm, Object* object);

}  // namespace hunch
