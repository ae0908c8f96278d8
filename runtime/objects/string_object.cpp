// runtime/objects/string_object.cpp: https://tc39.es/ecma262/#sec-string-exotic-objects
#include "runtime/objects/string_object.h"

#include "runtime/operations/index_keys.h"
#include "runtime/operations/internal_methods.h"

namespace hunch {
namespace {

OwnProperty find_code_unit(Realm& realm, Object* object, PropertyKey key) {
  String* string = static_cast<StringObject*>(object)->string;
  if (!key.is_index() || key.as_index() >= string->length()) return {};
  return {String::from_code_unit(realm.vm, string->at(key.as_index())), {Attributes::enumerable}};
}

Completion<OwnProperty> string_get_own_property(Realm& realm, Object* object, PropertyKey key) {
  OwnProperty unit = find_code_unit(realm, object, key);
  return unit ? unit : object->find_own(key);
}

Completion<bool> string_define_own_property(Realm& realm, Object* object, PropertyKey key,
                                            const PropertyDescriptor& descriptor) {
  OwnProperty unit = find_code_unit(realm, object, key);
  if (!unit) return ordinary_define_own_property(realm, object, key, descriptor);
  return is_compatible_descriptor(object->shape()->is_extensible(), descriptor, unit);
}

Completion<> string_own_keys(Realm& realm, Object* object, KeyList& keys) {
  return append_indices_and_own_keys(realm, object, static_cast<StringObject*>(object)->string->length(), keys);
}

}  // namespace

const ExoticMethods string_object_methods = {.get_own_property = string_get_own_property,
                                             .define_own_property = string_define_own_property,
                                             .own_keys = string_own_keys};

StringObject* create_string_object(Realm& realm, String* string, Object* prototype) {
  auto* object = realm.make<StringObject>(prototype ? prototype : realm.builtin(Builtin::StringPrototype), string);
  object->put_own(realm.names.length, Value::int32(string->length()), Attributes::none());
  return object;
}

}  // namespace hunch
