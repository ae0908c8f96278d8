// runtime/builtins/weak.h: the objects that refer to others without keeping them alive.
#pragma once

#include "runtime/builtins/collections.h"

namespace hunch {

template <Adder adder>
struct WeakCollection : CustomObject {
  WeakCollection(Shape* shape, OrderedTable* table) : CustomObject(shape), table(table) {}
  void trace(Tracer& tracer) {
    Object::trace(tracer);
    tracer.visit(table);
  }
  HeapField<OrderedTable*> table;
};
using WeakMap = WeakCollection<Adder::Set>;
using WeakSet = WeakCollection<Adder::Add>;

struct WeakRef : CustomObject {
  WeakRef(Shape* shape, Cell* target) : CustomObject(shape), target(target) {}
  void trace(Tracer& tracer) {
    Object::trace(tracer);
    tracer.visit_weak(target);
  }
  void prune() {
    if (target && !target->is_marked()) target = nullptr;
  }
  Cell* target;
};

inline bool can_be_held_weakly(Value value) {
  return value.is_object() || (value.is_symbol() && value.as_symbol()->role() != Symbol::Role::Registered);
}

// The host calls these between tasks, when no JavaScript is running.
// Lets go of the targets that WeakRefs have given out, which stay alive until then.
void clear_kept_objects(Vm& vm);
// Calls back for the targets of FinalizationRegistries that have been collected. Returns whether there were any.
Completion<bool> run_finalization_callbacks(Realm& realm);

}  // namespace hunch
