#include "runtime/operations/protocol_lookup.h"

#include <array>

#include "runtime/operations/properties.h"

namespace hunch {
namespace {

struct Lookup {
  bool answers(ShapeId asked_shape, PropertyKey asked_name) const {
    return shape == asked_shape && name == asked_name && validity->holds();
  }

  ShapeId shape = ShapeId::None;
  PropertyKey name;
  Assumption* validity = nullptr;
  PropertyCell* cell = nullptr;  // Null if nothing in the chain has the property.
};

// What it refers to is old, and a full collection empties it. So it is never traced.
struct Lookups : CustomCell {
  static constexpr size_t size = 128;

  Lookup& place_for(ShapeId shape, PropertyKey name) {
    return entries[(name.hash() + static_cast<uint32_t>(shape)) % size];
  }
  void prune() { entries.fill({}); }

  std::array<Lookup, size> entries;
};

// Returns false if the object's shape does not tell that it inherits the property, or lacks it.
bool look_up(Realm& realm, Object* object, PropertyKey name, Lookup& lookup) {
  Shape* shape = realm.vm.shapes[object->shape_id()];
  Object* prototype = shape->prototype();
  if (object->is_exotic() || shape->mode() != ShapeMode::Shared || !prototype || shape->find_field(name)) return false;
  if (shape->traits().has_lazy_properties && !object->is_callable()) return false;
  PropertyCell* cell = nullptr;
  for (Object* holder = prototype; holder && !cell; holder = holder->prototype()) {
    if (holder->is_exotic()) return false;
    cell = holder->find_cell(name);
  }
  Assumption* validity = prototype->chain_validity();
  realm.heap.tenure(validity);
  if (cell) realm.heap.tenure(cell);
  lookup = {shape->id(), name, validity, cell};
  return true;
}

}  // namespace

Completion<Value> get_by_protocol(Realm& realm, Value base, PropertyKey name) {
  if (!base.is_object()) return get_value(realm, base, name);
  Object* object = base.as_object();
  Lookup& lookup = realm.vm.state<Lookups>().place_for(object->shape_id(), name);
  bool is_known = lookup.answers(object->shape_id(), name) || look_up(realm, object, name, lookup);
  if (!is_known) return get(realm, object, name);
  if (!lookup.cell) return Value::undefined();
  return lookup.cell->attributes().is_accessor() ? get(realm, object, name) : lookup.cell->value();
}

}  // namespace hunch
