// runtime/operations/errors.h: making and throwing the language's errors.
#pragma once

#include "runtime/realm.h"

namespace hunch {

// `prototype` is one such as Builtin::TypeErrorPrototype. The error records the stack.
Object* make_error(Realm& realm, Builtin prototype, std::string_view message);

[[gnu::cold]] Thrown throw_type_error(Realm& realm, std::string_view message);
[[gnu::cold]] Thrown throw_range_error(Realm& realm, std::string_view message);
[[gnu::cold]] Thrown throw_reference_error(Realm& realm, std::string_view message);
[[gnu::cold]] Thrown throw_syntax_error(Realm& realm, std::string_view message);
[[gnu::cold]] Thrown throw_stack_overflow(Realm& realm);

// For any recursion in C++ whose depth a script chooses.
inline Completion<> check_stack(Realm& realm) {
  if (realm.vm.is_stack_full()) [[unlikely]]
    return throw_stack_overflow(realm);
  return {};
}

// A short description for a message, such as `"abc"`, `undefined` or `#<Point>`. Runs no JavaScript.
std::string describe_value(Value value);

}  // namespace hunch
