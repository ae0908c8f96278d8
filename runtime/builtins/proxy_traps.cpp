// runtime/builtins/proxy_traps.cpp: a proxy's internal methods: each runs a trap, and checks what the target fixes.
// https://tc39.es/ecma262/#sec-proxy-object-internal-methods-and-internal-slots
#include <boost/unordered/unordered_flat_set.hpp>

#include "runtime/objects/proxy.h"
#include "runtime/operations/call.h"
#include "runtime/operations/conversions.h"
#include "runtime/operations/descriptors.h"
#include "runtime/operations/errors.h"
#include "runtime/operations/operators.h"
#include "runtime/operations/properties.h"

// A proxy can lie on its own target's prototype chain. Going round must fill the stack, and not loop for ever.
#pragma clang attribute push([[clang::disable_tail_calls]], apply_to = function)

namespace hunch {
namespace {

// The target and handler are read first, because looking for the trap may revoke the proxy.
struct Trap {
  bool is_missing() const { return function.is_undefined(); }
  template <class... Values>
  Completion<Value> run(Realm& realm, Values... values) const {
    return call(realm, function, handler, {target, values...});
  }
  [[gnu::cold]] Thrown fail(Realm& realm, const std::string& reason) const {
    return throw_type_error(realm, "'" + name.to_utf8() + "' on proxy: " + reason);
  }
  [[gnu::cold]] Thrown fail(Realm& realm, PropertyKey key, const char* reason) const {
    return fail(realm, "the trap's result for property '" + key.to_utf8() + "' " + reason);
  }

  PropertyKey name;
  Object* target = nullptr;
  Object* handler = nullptr;
  Value function;
};

Completion<Trap> find_trap(Realm& realm, Object* object, PropertyKey name) {
  TRY(check_stack(realm));
  auto* proxy = static_cast<Proxy*>(object);
  Trap trap{.name = name, .target = proxy->target, .handler = proxy->handler};
  if (!trap.handler) {
    return throw_type_error(realm, "Cannot perform '" + name.to_utf8() + "' on a proxy that has been revoked");
  }
  trap.function = TRY(get_method(realm, trap.handler, name));
  return trap;
}

// A trap may deny that a property exists only if the target could lose it.
Completion<> check_may_be_absent(Realm& realm, const Trap& trap, PropertyKey key) {
  OwnProperty actual = TRY(get_own_property(realm, trap.target, key));
  if (!actual) return {};
  if (!actual.attributes.is_configurable())
    return trap.fail(realm, key, "hides a non-configurable property of the target");
  if (!TRY(is_extensible(realm, trap.target)))
    return trap.fail(realm, key, "hides a property of a non-extensible target");
  return {};
}

Completion<> check_descriptor(Realm& realm, const Trap& trap, PropertyKey key, const PropertyDescriptor& descriptor,
                              OwnProperty actual, bool is_target_extensible) {
  if (!is_compatible_descriptor(is_target_extensible, descriptor, actual)) {
    return trap.fail(realm, key, "is incompatible with the target");
  }
  bool is_fixed = actual && !actual.attributes.is_configurable();
  if (descriptor.configurable == false && !is_fixed) {
    return trap.fail(realm, key, "is non-configurable, but the target's property is configurable or missing");
  }
  if (is_fixed && actual.attributes.is_writable() && descriptor.writable == false) {
    return trap.fail(realm, key, "is read-only, but the target's non-configurable property is writable");
  }
  return {};
}

Completion<> check_prototype(Realm& realm, const Trap& trap, Object* prototype) {
  if (TRY(is_extensible(realm, trap.target)) || TRY(get_prototype_of(realm, trap.target)) == prototype) return {};
  return trap.fail(realm, "the target is non-extensible, and has a different prototype");
}

// The value that a trap read or wrote has to be one that the target could give or take.
Completion<> check_value(Realm& realm, const Trap& trap, PropertyKey key, Value value, bool is_write) {
  OwnProperty actual = TRY(get_own_property(realm, trap.target, key));
  if (!actual || actual.attributes.is_configurable()) return {};
  if (Accessor* accessor = actual.accessor()) {
    bool is_impossible =
        is_write ? accessor->setter.is_undefined() : accessor->getter.is_undefined() && !value.is_undefined();
    if (is_impossible) return trap.fail(realm, key, "is one that the target's non-configurable accessor cannot give");
  } else if (!actual.attributes.is_writable() && !same_value(value, actual.value)) {
    return trap.fail(realm, key, "differs from the target's read-only and non-configurable value");
  }
  return {};
}

Completion<Object*> proxy_get_prototype_of(Realm& realm, Object* proxy) {
  Trap trap = TRY(find_trap(realm, proxy, realm.names.getPrototypeOf));
  if (trap.is_missing()) return get_prototype_of(realm, trap.target);
  Value result = TRY(trap.run(realm));
  if (!result.is_object() && !result.is_null()) return trap.fail(realm, "trap returned neither object nor null");
  Object* prototype = result.is_null() ? nullptr : result.as_object();
  TRY(check_prototype(realm, trap, prototype));
  return prototype;
}

Completion<bool> proxy_set_prototype_of(Realm& realm, Object* proxy, Object* prototype) {
  Trap trap = TRY(find_trap(realm, proxy, realm.names.setPrototypeOf));
  if (trap.is_missing()) return set_prototype_of(realm, trap.target, prototype);
  if (!to_boolean(TRY(trap.run(realm, Value::cell_or_null(prototype))))) return false;
  TRY(check_prototype(realm, trap, prototype));
  return true;
}

Completion<bool> proxy_is_extensible(Realm& realm, Object* proxy) {
  Trap trap = TRY(find_trap(realm, proxy, realm.names.isExtensible));
  if (trap.is_missing()) return is_extensible(realm, trap.target);
  bool result = to_boolean(TRY(trap.run(realm)));
  if (result != TRY(is_extensible(realm, trap.target))) {
    return trap.fail(realm, "trap result does not reflect extensibility of proxy target");
  }
  return result;
}

Completion<bool> proxy_prevent_extensions(Realm& realm, Object* proxy) {
  Trap trap = TRY(find_trap(realm, proxy, realm.names.preventExtensions));
  if (trap.is_missing()) return prevent_extensions(realm, trap.target);
  bool result = to_boolean(TRY(trap.run(realm)));
  if (result && TRY(is_extensible(realm, trap.target))) {
    return trap.fail(realm, "trap returned truish but the proxy target is extensible");
  }
  return result;
}

// CompletePropertyDescriptor.
OwnProperty complete(Realm& realm, const PropertyDescriptor& descriptor) {
  auto or_undefined = [](Value value) { return value.is_hole() ? Value::undefined() : value; };
  Attributes attributes = Attributes::none()
                              .with(Attributes::writable, descriptor.writable == true)
                              .with(Attributes::enumerable, descriptor.enumerable == true)
                              .with(Attributes::configurable, descriptor.configurable == true);
  if (!descriptor.is_accessor()) return {or_undefined(descriptor.value), attributes};
  return {realm.heap.make<Accessor>(or_undefined(descriptor.getter), or_undefined(descriptor.setter)),
          attributes.with(Attributes::accessor)};
}

Completion<OwnProperty> proxy_get_own_property(Realm& realm, Object* proxy, PropertyKey key) {
  Trap trap = TRY(find_trap(realm, proxy, realm.names.getOwnPropertyDescriptor));
  if (trap.is_missing()) return get_own_property(realm, trap.target, key);
  Value result = TRY(trap.run(realm, key.to_value(realm.vm)));
  if (result.is_undefined()) {
    TRY(check_may_be_absent(realm, trap, key));
    return OwnProperty{};
  }
  if (!result.is_object()) return trap.fail(realm, key, "is neither an object nor undefined");
  OwnProperty actual = TRY(get_own_property(realm, trap.target, key));
  bool is_target_extensible = TRY(is_extensible(realm, trap.target));
  OwnProperty property = complete(realm, TRY(to_property_descriptor(realm, result)));
  TRY(check_descriptor(realm, trap, key, PropertyDescriptor::of(property), actual, is_target_extensible));
  return property;
}

Completion<bool> proxy_define_own_property(Realm& realm, Object* proxy, PropertyKey key,
                                           const PropertyDescriptor& descriptor) {
  Trap trap = TRY(find_trap(realm, proxy, realm.names.defineProperty));
  if (trap.is_missing()) return define_own_property(realm, trap.target, key, descriptor);
  if (!to_boolean(TRY(trap.run(realm, key.to_value(realm.vm), from_property_descriptor(realm, descriptor)))))
    return false;
  OwnProperty actual = TRY(get_own_property(realm, trap.target, key));
  bool is_target_extensible = TRY(is_extensible(realm, trap.target));
  TRY(check_descriptor(realm, trap, key, descriptor, actual, is_target_extensible));
  return true;
}

Completion<bool> proxy_has_property(Realm& realm, Object* proxy, PropertyKey key) {
  Trap trap = TRY(find_trap(realm, proxy, realm.names.has));
  if (trap.is_missing()) return has_property(realm, trap.target, key);
  if (to_boolean(TRY(trap.run(realm, key.to_value(realm.vm))))) return true;
  TRY(check_may_be_absent(realm, trap, key));
  return false;
}

Completion<Value> proxy_get(Realm& realm, Object* proxy, PropertyKey key, Value receiver) {
  Trap trap = TRY(find_trap(realm, proxy, realm.names.get));
  if (trap.is_missing()) return get(realm, trap.target, key, receiver);
  Value value = TRY(trap.run(realm, key.to_value(realm.vm), receiver));
  TRY(check_value(realm, trap, key, value, false));
  return value;
}

Completion<bool> proxy_set(Realm& realm, Object* proxy, PropertyKey key, Value value, Value receiver) {
  Trap trap = TRY(find_trap(realm, proxy, realm.names.set));
  if (trap.is_missing()) return set(realm, trap.target, key, value, receiver);
  if (!to_boolean(TRY(trap.run(realm, key.to_value(realm.vm), value, receiver)))) return false;
  TRY(check_value(realm, trap, key, value, true));
  return true;
}

Completion<bool> proxy_delete_property(Realm& realm, Object* proxy, PropertyKey key) {
  Trap trap = TRY(find_trap(realm, proxy, realm.names.deleteProperty));
  if (trap.is_missing()) return delete_property(realm, trap.target, key);
  if (!to_boolean(TRY(trap.run(realm, key.to_value(realm.vm))))) return false;
  TRY(check_may_be_absent(realm, trap, key));
  return true;
}

Completion<> read_keys(Realm& realm, const Trap& trap, Value list, KeyList& keys) {
  if (!list.is_object()) return throw_type_error(realm, "CreateListFromArrayLike called on non-object");
  uint64_t length = TRY(length_of_array_like(realm, list.as_object()));
  for (uint64_t i = 0; i < length; i++) {
    Value name = TRY(get(realm, list.as_object(), PropertyKey::from_integer(realm.vm, i)));
    if (!name.is_string() && !name.is_symbol())
      return trap.fail(realm, describe_value(name) + " is not a valid property name");
    keys.push_back(MUST(to_property_key(realm, name)));
    TRY(realm.vm.poll_interrupts());
  }
  return {};
}

Completion<> proxy_own_keys(Realm& realm, Object* proxy, KeyList& keys) {
  Trap trap = TRY(find_trap(realm, proxy, realm.names.ownKeys));
  if (trap.is_missing()) return own_keys(realm, trap.target, keys);
  Value result = TRY(trap.run(realm));
  KeyList listed(realm.heap);
  TRY(read_keys(realm, trap, result, listed));
  boost::unordered_flat_set<uintptr_t> unchecked;
  for (PropertyKey key : listed) {
    if (!unchecked.insert(key.bits()).second) return trap.fail(realm, "trap returned duplicate entries");
  }
  bool is_target_extensible = TRY(is_extensible(realm, trap.target));
  KeyList actual_keys(realm.heap);
  TRY(own_keys(realm, trap.target, actual_keys));
  PropertyKey missing;
  for (PropertyKey key : actual_keys) {
    OwnProperty actual = TRY(get_own_property(realm, trap.target, key));
    bool is_required = !is_target_extensible || (actual && !actual.attributes.is_configurable());
    if (unchecked.erase(key.bits()) == 0 && is_required && !missing) missing = key;
  }
  if (missing) return trap.fail(realm, "trap result did not include '" + missing.to_utf8() + "'");
  if (!is_target_extensible && !unchecked.empty()) {
    return trap.fail(realm, "trap returned extra keys but proxy target is non-extensible");
  }
  keys.insert(keys.end(), listed.begin(), listed.end());
  return {};
}

}  // namespace

const ExoticMethods proxy_methods = {
    .get_prototype_of = proxy_get_prototype_of,
    .set_prototype_of = proxy_set_prototype_of,
    .is_extensible = proxy_is_extensible,
    .prevent_extensions = proxy_prevent_extensions,
    .get_own_property = proxy_get_own_property,
    .define_own_property = proxy_define_own_property,
    .has_property = proxy_has_property,
    .get = proxy_get,
    .set = proxy_set,
    .delete_property = proxy_delete_property,
    .own_keys = proxy_own_keys,
};

Completion<Value> call_proxy(Realm& realm, Object* proxy, Value receiver, std::span<const Value> arguments) {
  Trap trap = TRY(find_trap(realm, proxy, realm.names.apply));
  if (trap.is_missing()) return call(realm, trap.target, receiver, arguments);
  return trap.run(realm, receiver, realm.make_array(arguments));
}

Completion<Object*> construct_proxy(Realm& realm, Object* proxy, std::span<const Value> arguments, Value new_target) {
  Trap trap = TRY(find_trap(realm, proxy, realm.names.construct));
  if (trap.is_missing()) return construct(realm, trap.target, arguments, new_target);
  Value result = TRY(trap.run(realm, realm.make_array(arguments), new_target));
  if (!result.is_object()) return trap.fail(realm, "trap returned a non-object");
  return result.as_object();
}

}  // namespace hunch

#pragma clang attribute pop
