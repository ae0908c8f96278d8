// engine/events/profile/builtin_names.h: the full names of builtins, such as `Array.prototype.map`.
// A builtin does not know where it is kept, so these look through the global object. They change nothing in the heap.
#pragma once

#include <string>

#include "runtime/realm.h"

namespace hunch {

// `code` is a NativeFunction, or the FunctionInfo of a builtin. One that is not found has only its own name.
std::string full_name_of_builtin(Realm& realm, Cell* code);
// Such as `Array.prototype[Symbol.iterator]`.
std::string full_name_of_property(Realm& realm, Object& holder, PropertyKey key);

}  // namespace hunch
