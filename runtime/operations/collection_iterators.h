// runtime/operations/collection_iterators.h: uses up an iterator of a Map or a Set without calling it.
#pragma once

#include "runtime/operations/iteration.h"

namespace hunch {

// Appends all that is left, as `[...map.values()]` does. Does nothing and gives false if a script could tell.
Completion<bool> try_append_remaining_entries(Realm& realm, const IteratorRecord& record, Array* array);

}  // namespace hunch
