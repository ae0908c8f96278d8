#include "runtime/modules/namespace.h"

#include <utility>

#include "runtime/operations/errors.h"
#include "runtime/operations/internal_methods.h"

namespace hunch {
namespace {

ImportBinding* find_export(Object* object, PropertyKey key) { return static_cast<ModuleNamespace*>(object)->find(key); }

Completion<OwnProperty> namespace_get_own_property(Realm& realm, Object* object, PropertyKey key) {
  const ImportBinding* binding = find_export(object, key);
  if (!binding) return object->find_own(key);
  const Value value = binding->scope->at(binding->index);
  if (value.is_hole())
    return throw_reference_error(realm, "Cannot access '" + key.to_utf8() + "' before initialization");
  return OwnProperty{value, {Attributes::writable | Attributes::enumerable}};
}

// Succeeds only if it would change nothing.
Completion<bool> namespace_define_own_property(Realm& realm, Object* object, PropertyKey key,
                                               const PropertyDescriptor& descriptor) {
  OwnProperty current = TRY(namespace_get_own_property(realm, object, key));
  PropertyDescriptor rest = descriptor;
  if (std::exchange(rest.writable, std::nullopt) == !current.attributes.is_writable()) return false;
  current.attributes = current.attributes.with(Attributes::writable, false);
  return is_compatible_descriptor(false, rest, current);
}

Completion<bool> namespace_has_property(Realm&, Object* object, PropertyKey key) {
  return find_export(object, key) || object->find_own(key);
}

Completion<Value> namespace_get(Realm& realm, Object* object, PropertyKey key, Value) {
  const OwnProperty property = TRY(namespace_get_own_property(realm, object, key));
  return property ? property.value : Value::undefined();
}

Completion<bool> namespace_set(Realm&, Object*, PropertyKey, Value, Value) { return false; }

Completion<bool> namespace_delete_property(Realm& realm, Object* object, PropertyKey key) {
  return !TRY(namespace_has_property(realm, object, key));
}

Completion<> namespace_own_keys(Realm&, Object* object, KeyList& keys) {
  for (const Dictionary::Entry& entry : static_cast<ModuleNamespace*>(object)->exports().entries())
    keys.push_back(entry.key);
  object->append_own_keys(keys);
  return {};
}

}  // namespace

// With no prototype and no extensions, the other internal methods are the ordinary ones.
const ExoticMethods module_namespace_methods = {.get_own_property = namespace_get_own_property,
                                                .define_own_property = namespace_define_own_property,
                                                .has_property = namespace_has_property,
                                                .get = namespace_get,
                                                .set = namespace_set,
                                                .delete_property = namespace_delete_property,
                                                .own_keys = namespace_own_keys};

ModuleNamespace* ModuleNamespace::create(Realm& realm) {
  auto* object = realm.make<ModuleNamespace>(nullptr, Dictionary::create(realm.heap, 0));
  object->put_own(realm.symbols.toStringTag, realm.string("Module"), Attributes::none());
  object->forbid_extensions();
  return object;
}

}  // namespace hunch
