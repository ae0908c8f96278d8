// runtime/operations/call.h: calling and constructing any value. Each checks the native stack.
#pragma once

#include <initializer_list>

#include "runtime/realm.h"

namespace hunch {

inline constexpr size_t max_arguments = 500'000;

bool is_constructor(Value value);

Completion<Value> call(Realm& realm, Value callee, Value receiver, std::span<const Value> arguments = {});
inline Completion<Value> call(Realm& realm, Value callee, Value receiver, std::initializer_list<Value> arguments) {
  return call(realm, callee, receiver, std::span(arguments.begin(), arguments.size()));
}

// The same, with the elements of an array-like object.
Completion<Value> call_with_list(Realm& realm, Value callee, Value receiver, Value array_like);

// An undefined `new_target` means the constructor itself.
Completion<Object*> construct(Realm& realm, Value constructor, std::span<const Value> arguments = {},
                              Value new_target = {});
inline Completion<Object*> construct(Realm& realm, Value constructor, std::initializer_list<Value> arguments) {
  return construct(realm, constructor, std::span(arguments.begin(), arguments.size()));
}

// The `this` of a base constructor written in JavaScript.
Completion<Object*> create_receiver(Realm& realm, Object* new_target);
Completion<Realm*> get_function_realm(Realm& realm, Object* function);
// `fallback` is taken from the constructor's realm. An undefined `new_target` gives the current realm's.
Completion<Object*> get_prototype_from_constructor(Realm& realm, Value new_target, Builtin fallback);
// CreateListFromArrayLike.
Completion<> append_array_like(Realm& realm, Value array_like, RootedVector<Value>& list);

}  // namespace hunch
