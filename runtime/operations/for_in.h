// runtime/operations/for_in.h: the keys that a `for-in` loop visits.
#pragma once

#include "runtime/realm.h"

namespace hunch {

struct ForInKeys : CustomCell {
  ForInKeys(ValueArray* names, uint32_t count) : names(names), count(count) {}
  void trace(Tracer& tracer) { tracer.visit_all(names, shape, validity); }

  ValueArray* const names;  // Strings.
  const uint32_t count;
  ShapeId shape_id = ShapeId::None;  // An object that still has this shape still has every key.
  uint32_t leading_fields = 0;       // That many keys are the data fields in that shape's first slots,
  uint32_t in_object_fields = 0;     // of which that many are in the object.
  Shape* shape = nullptr;
  Assumption* validity = nullptr;  // Holds while the prototypes have the keys that they had.
};

// Gives a ForInKeys.
Completion<Value> prepare_for_in(Realm& realm, Value value);
// The index of the first key from `index` on that `value` still has, or `keys.count`.
Completion<Value> find_for_in_index(Realm& realm, ForInKeys& keys, Value value, Value index);

}  // namespace hunch
