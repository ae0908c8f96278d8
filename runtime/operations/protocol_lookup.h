// runtime/operations/protocol_lookup.h: a cache for the properties that the language itself asks objects for, such as
// `then` and `Symbol.toPrimitive`. These have no feedback slot, and are nearly always inherited or missing.
#pragma once

#include "runtime/realm.h"

namespace hunch {

// The same as `get_value`. `name` is one of the engine's own names or a well-known symbol, which are never collected.
Completion<Value> get_by_protocol(Realm& realm, Value base, PropertyKey name);
// Runs no JavaScript, and may give false although the whole chain lacks the property.
bool is_known_to_lack(Realm& realm, Object* object, PropertyKey name);

}  // namespace hunch
