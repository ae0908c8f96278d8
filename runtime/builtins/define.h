// runtime/builtins/define.h: how the standard library's objects are filled when a realm is set up.
// Invariant: an object becomes watched before it is filled, so that its properties are constants to optimized code.
#pragma once

#include <initializer_list>

#include "runtime/realm.h"

namespace hunch {

// A string or a symbol.
struct BuiltinName {
  BuiltinName(const char* text) : text(text) {}
  BuiltinName(PropertyKey key) : known_key(key) {}
  PropertyKey key(Realm& realm) const { return text ? realm.key(text) : known_key; }

  const char* text = nullptr;
  PropertyKey known_key;
};

struct NativeMethod {
  BuiltinName name;
  uint32_t length;
  NativeCode code;
  KnownFunction known = KnownFunction::None;
};

// `source` is a function of the `.js` file beside the caller, such as `js::forEach`: see cmake/embed_builtins.cmake.
// It is strict, and is parsed at its first call.
// Besides intrinsics it can use what `define_internal` and `define_private_slots` have named.
struct ScriptMethod {
  BuiltinName name;
  uint16_t length;
  std::string_view source;
};

// An empty, watched object, recorded as `which`.
Object* create_prototype(Realm& realm, Builtin which, Builtin parent = Builtin::ObjectPrototype);
// A global object such as Math, with its Symbol.toStringTag.
Object* define_namespace(Realm& realm, const char* name);
// Links a constructor and `prototype` (which may be null) to each other. `parent` defaults to Function.prototype.
NativeFunction* create_constructor(Realm& realm, const char* name, uint32_t length, NativeCode code, Object* prototype,
                                   Object* parent = nullptr);
// The same, as a global.
NativeFunction* define_constructor(Realm& realm, const char* name, uint32_t length, NativeCode code, Object* prototype,
                                   Object* parent = nullptr);

NativeFunction* define_method(Realm& realm, Object* holder, const NativeMethod& method,
                              Attributes attributes = Attributes::method());
void define_methods(Realm& realm, Object* holder, std::initializer_list<NativeMethod> methods);
Closure* create_script_function(Realm& realm, const ScriptMethod& method);
Closure* define_script_method(Realm& realm, Object* holder, const ScriptMethod& method);
void define_script_methods(Realm& realm, Object* holder, std::initializer_list<ScriptMethod> methods);

NativeFunction* define_getter(Realm& realm, Object* holder, BuiltinName name, NativeCode getter,
                              KnownFunction known = KnownFunction::None);
void define_accessor(Realm& realm, Object* holder, BuiltinName name, NativeCode getter, NativeCode setter);
void define_value(Realm& realm, Object* holder, BuiltinName name, Value value,
                  Attributes attributes = Attributes::method());
inline void define_constant(Realm& realm, Object* holder, BuiltinName name, Value value) {
  define_value(realm, holder, name, value, Attributes::none());
}
void define_to_string_tag(Realm& realm, Object* holder, const char* tag);
void define_species(Realm& realm, Object* constructor);

// What only builtin source can reach: global constants whose names, such as `%Name`, no script can spell.
void define_internal(Realm& realm, const char* name, Value value);
Value find_internal(Realm& realm, const char* name);
void define_internal_functions(Realm& realm, std::initializer_list<NativeMethod> functions);
void define_internal_scripts(Realm& realm, std::initializer_list<ScriptMethod> functions);
// For `new %Name(...)`, which the optimizer can inline. `prototype` is not told of it.
void define_internal_constructor(Realm& realm, const ScriptMethod& constructor, Object* prototype);
// Internal slots that builtin source reads as `object.#name`. All realms share each name's symbol.
void define_private_slots(Realm& realm, std::initializer_list<const char*> names);
PropertyKey private_slot(Vm& vm, const char* name);
inline constexpr Attributes private_slot_attributes = Attributes::all();

// "Method Map.prototype.get called on incompatible receiver 1". `class_name` is such as "Map.prototype".
[[gnu::cold]] Thrown throw_incompatible_receiver(Realm& realm, const Arguments& arguments, const char* class_name);
[[gnu::cold]] Thrown throw_requires_new(Realm& realm, const Arguments& arguments);

// The receiver, if it is a T.
template <class T>
Completion<T*> receiver_as(Realm& realm, const Arguments& arguments, const char* class_name) {
  if (T* receiver = arguments.receiver.try_as<T>()) [[likely]]
    return receiver;
  return throw_incompatible_receiver(realm, arguments, class_name);
}
// The prototype for the object that a constructor makes. Throws if it was called without `new`.
Completion<Object*> prototype_for_new(Realm& realm, const Arguments& arguments, Builtin fallback);
Completion<> require_callable(Realm& realm, Value value);
Completion<Value> return_receiver(Realm& realm, const Arguments& arguments);

}  // namespace hunch
