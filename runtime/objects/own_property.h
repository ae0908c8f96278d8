// runtime/objects/own_property.h: the search for an object's own named property, inline for the loops over prototypes.
#pragma once

#include "runtime/vm.h"

namespace hunch {

inline bool is_lazy_name(const Names& names, PropertyKey key) {
  return key == names.length || key == names.name || key == names.prototype;
}

[[gnu::always_inline]] inline OwnProperty Object::find_own(Vm& vm, PropertyKey key) {
  if (key.is_index()) return find_element(key.as_index());
  Shape* current = vm.shapes[shape_id()];
  ShapeTraits traits = current->traits();
  if (traits.kind == CellKind::Array && key == vm.names.length) {
    return {Value::integer(static_cast<Array*>(this)->length()),
            Attributes::none().with(Attributes::writable, !traits.has_read_only_length)};
  }
  if (traits.has_lazy_properties && (!is_callable() || is_lazy_name(vm.names, key))) [[unlikely]] {
    add_lazy_properties();
    return find_own(key);
  }
  if (traits.mode == ShapeMode::Shared) {
    Shape* found = current->find_field(key);
    return found ? OwnProperty{field(found->offset()), found->attributes()} : OwnProperty{};
  }
  Dictionary::Entry* entry = dictionary()->find(key);
  if (!entry) return {};
  return {traits.mode == ShapeMode::Watched ? entry->value.as<PropertyCell>()->value() : entry->value,
          entry->attributes};
}

}  // namespace hunch
