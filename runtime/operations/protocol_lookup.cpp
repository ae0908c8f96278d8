#include "runtime/operations/protocol_lookup.h"

#include <array>

#include "runtime/operations/call.h"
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

bool may_be_added_lazily(Object* object, PropertyKey name) {
  const Names& names = object->vm().names;
  return !object->is_callable() || name == names.prototype || name == names.length || name == names.name;
}

// The first object of the chain that keeps its properties in cells. Null if the shape does not tell that `object`
// is that one, or lacks the property.
Object* first_watched_holder(Object* object, Shape* shape, PropertyKey name) {
  // A typed array is exotic only for names that read as numbers.
  if (object->is_exotic() && object->kind() != CellKind::TypedArray) return nullptr;
  if (shape->traits().has_lazy_properties && may_be_added_lazily(object, name)) return nullptr;
  if (shape->mode() == ShapeMode::Watched) return object;
  return shape->mode() == ShapeMode::Shared && !shape->find_field(name) ? shape->prototype() : nullptr;
}

[[gnu::noinline]] bool look_up(Realm& realm, Object* object, PropertyKey name, Lookup& lookup) {
  Shape* shape = realm.vm.shapes[object->shape_id()];
  Object* first = first_watched_holder(object, shape, name);
  if (!first) return false;
  PropertyCell* cell = nullptr;
  for (Object* holder = first; holder && !cell; holder = holder->prototype()) {
    if (holder->is_exotic()) return false;
    cell = holder->find_cell(name);
  }
  Assumption* validity = first->chain_validity();
  realm.heap.tenure(validity);
  if (cell) realm.heap.tenure(cell);
  lookup = {shape->id(), name, validity, cell};
  return true;
}

// Null if it takes the general path.
const Lookup* find_lookup(Realm& realm, Object* object, PropertyKey name) {
  Lookup& lookup = realm.vm.state<Lookups>().place_for(object->shape_id(), name);
  return lookup.answers(object->shape_id(), name) || look_up(realm, object, name, lookup) ? &lookup : nullptr;
}

}  // namespace

Completion<Value> get_by_protocol(Realm& realm, Value base, PropertyKey name) {
  if (!base.is_object()) return get_value(realm, base, name);
  const Lookup* lookup = find_lookup(realm, base.as_object(), name);
  if (!lookup) return get(realm, base.as_object(), name);
  if (!lookup->cell) return Value::undefined();
  if (!lookup->cell->attributes().is_accessor()) return lookup->cell->value();
  Value getter = lookup->cell->value().as<Accessor>()->getter;
  return getter.is_undefined() ? getter : call(realm, getter, base);
}

bool is_known_to_lack(Realm& realm, Object* object, PropertyKey name) {
  const Lookup* lookup = find_lookup(realm, object, name);
  return lookup && !lookup->cell;
}

}  // namespace hunch
