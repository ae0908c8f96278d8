// runtime/builtins/collections.h: what Map, Set, WeakMap and WeakSet share.
#pragma once

#include "runtime/builtins/define.h"
#include "runtime/objects/ordered_table.h"

namespace hunch {

// `kind` is Map or Set. Without a table it is empty, and without a prototype it has the kind's own.
KeyedCollection* create_collection(Realm& realm, CellKind kind, OrderedTable* table = nullptr,
                                   Object* prototype = nullptr);

template <CellKind kind>
Completion<KeyedCollection*> this_collection(Realm& realm, const Arguments& arguments) {
  if (arguments.receiver.is(kind)) [[likely]]
    return arguments.receiver.as<KeyedCollection>();
  return throw_incompatible_receiver(realm, arguments, kind == CellKind::Map ? "Map.prototype" : "Set.prototype");
}

// A constructor's last steps: calls the collection's `set` with each entry of `iterable`, or its `add` with each value.
enum class Adder : bool { Set, Add };
Completion<Value> fill_collection(Realm& realm, Object* collection, Adder adder, Value iterable);

}  // namespace hunch
