// runtime/async/async_iteration.h: finds a value's async iterator, or wraps its ordinary one.
#pragma once

#include "runtime/realm.h"

namespace hunch {

Completion<Value> get_async_iterator(Realm& realm, Value iterable);

}  // namespace hunch
