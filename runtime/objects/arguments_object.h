// runtime/objects/arguments_object.h: the cells behind `arguments`. To make one, see arguments.h.
#pragma once

#include "runtime/objects/scope.h"
#include "runtime/realm.h"

namespace hunch {

class ArgumentsObject : public Object {
 public:
  using Object::Object;

  // `shape` ends with `length`, `callee` and Symbol.iterator.
  void fill(Realm& realm, Shape* shape, Value callee, std::span<const Value> values) {
    auto count = static_cast<uint32_t>(values.size());
    set_elements(ValueArray::create(realm.heap, values, count));
    set_field(shape->parent()->parent()->offset(), Value::integer(count));
    set_field(shape->parent()->offset(), callee);
    set_field(shape->offset(), realm.builtin(Builtin::ArrayValues));
  }
};

struct MappedArguments : ArgumentsObject {
  MappedArguments(Shape* shape, Scope* scope, ValueArray* map) : ArgumentsObject(shape), scope(scope), map(map) {}
  void trace(Tracer& tracer) {
    Object::trace(tracer);
    tracer.visit_all(scope, map);
  }
  bool is_mapped(PropertyKey key) const {
    return key.is_index() && key.as_index() < map->capacity() && !map->at(key.as_index()).is_hole();
  }
  Value read(PropertyKey key) const { return scope->at(map->at(key.as_index()).as_int32()); }
  void write(PropertyKey key, Value value) const { scope->set(map->at(key.as_index()).as_int32(), value); }
  void unmap(PropertyKey key) const { map->set(key.as_index(), Value::hole()); }

  Scope* const scope;
  ValueArray* const map;  // For each element, its parameter's index in the scope, or the hole.
};

}  // namespace hunch
