// engine/events/change_tracker.cpp: sends an event for the first change of its kind at a site, and counts the rest.
#include "engine/events/change_tracker.h"

#include "runtime/activity.h"

namespace hunch {

ChangeId ChangeTracker::cause_of(Value value, ShapeId shape) const {
  if (changed_.empty() || value.is_hole() || !value.is_object()) return ChangeId::None;
  const Changed& entry = changed_[place_of(value.as_cell())];
  return entry.object == value.as_cell() && entry.shape == shape ? entry.change : ChangeId::None;
}

ChangeId ChangeTracker::define(event::Change change) {
  change.id = static_cast<ChangeId>(repeats_.size() + 1);
  repeats_.push_back({change.id, 1});
  if (std::vector<StackFrame> stack = vm_.tiers->capture_stack(2);
      stack.size() == 2 && catalog_.follows(*stack[1].function))
    change.caller = catalog_.locate(stack[1]);
  stream_.send(std::move(change));
  return repeats_.back().change;
}

void ChangeTracker::record(Kind kind, Object& object, Shape& from, Shape& to, PropertyKey key) {
  ActivityScope activity(vm_, Activity::Recording);
  StackFrame site = catalog_.current_site();
  if (!site.function) return;
  // One site may give each object a prototype of its own.
  ShapeNumber result = kind == Kind::Prototype ? ShapeNumber::None : catalog_.number_of(to.id());
  ChangeId& id = ids_[{catalog_.id_of(*site.function), site.offset, kind, result}];
  if (id == ChangeId::None) {
    auto describe = [kind](Shape& shape) {
      return kind == Kind::Elements ? name_of(shape.elements_kind()) : shape.describe();
    };
    id = define({.kind = kind,
                 .at = catalog_.locate(site),
                 .property = key ? key.to_utf8() : "",
                 .from = describe(from),
                 .to = describe(to),
                 .from_shape = catalog_.number_of(from.id()),
                 .to_shape = catalog_.number_of(to.id())});
  } else {
    repeats_[raw(id) - 1].count++;
  }
  changed_.resize(remembered_objects);
  changed_[place_of(&object)] = {&object, to.id(), id};
}

void ChangeTracker::became_dictionary(Object& object, Shape& from, Shape& to, PropertyKey key, bool was_deleted) {
  record(was_deleted ? Kind::Delete : Kind::TooManyProperties, object, from, to, key);
}

void ChangeTracker::elements_changed(Object& object, Shape& from, Shape& to) {
  if (object.kind() != CellKind::Array || to.mode() != ShapeMode::Shared) return;
  // An array's first element only says what sort of array it is.
  bool is_empty = is_dense(to.elements_kind()) &&
                  (static_cast<Array&>(object).length() == 0 || object.dense_elements()->at(0).is_hole());
  // So does the length that `new Array` is given, but not a store far beyond the end.
  if (is_empty) {
    bool gains_holes = is_packed(from.elements_kind()) && !is_packed(to.elements_kind());
    StackFrame site = gains_holes ? catalog_.current_site() : StackFrame();
    if (!site.function || std::string_view(operation_at(site)) != "SetKeyed") return;
  }
  record(Kind::Elements, object, from, to, {});
}

void ChangeTracker::prototype_replaced(Object& object, Shape& from, Shape& to) {
  record(Kind::Prototype, object, from, to, {});
}

void ChangeTracker::field_widened(Shape& field, FieldType from, FieldType to) {
  ActivityScope activity(vm_, Activity::Recording);
  StackFrame site = catalog_.current_site();
  if (!site.function) return;
  auto describe = [this](FieldType type) -> std::string {
    return type.shape == ShapeId::None ? name_of(type.representation) : vm_.shapes[type.shape]->describe();
  };
  ShapeNumber shape = catalog_.number_of(field.id());
  define({.kind = Kind::FieldType,
          .at = catalog_.locate(site),
          .property = field.key().to_utf8(),
          .from = describe(from),
          .to = describe(to),
          .from_shape = shape,
          .to_shape = shape});
}

}  // namespace hunch
