// An object's named properties, in each of the three shape modes. elements.cpp has the indexed ones.
#include "runtime/objects/object.h"

#include <algorithm>

#include "runtime/objects/own_property.h"
#include "runtime/tiers.h"
#include "runtime/work.h"

namespace hunch {

constexpr uint32_t most_computed_out_of_line = 32;
constexpr size_t most_computed_transitions = 256;

Object* Object::create(Shape* shape) { return create(shape->heap(), shape); }

void Object::trace(Tracer& tracer) {
  if (tracer.is_full()) tracer.visit(shape());
  tracer.visit(slots_);
  // Only an array that has been shifted says so in its flags. Looking at any other's elements would miss the cache.
  bool is_trimmed = flags_ != 0 && elements_ && elements_->kind() == CellKind::TrimmedValueArray;
  tracer.visit(is_trimmed ? dense_elements()->base() : elements_);
  tracer.visit_range(std::span(reinterpret_cast<const Value*>(this + 1), in_object_capacity()));
}

void Object::grow_slots(uint32_t count) {
  std::span<const Value> present;
  if (slots_) present = static_cast<ValueArray*>(slots_)->values();
  set_slots(ValueArray::create(heap(), present, (count + count / 2 + 1) | 1));
}

void Object::change_shape(Shape* next) {
  Shape* previous = shape();
  if (next == previous) return;
  previous->note_object_leaving();
  word_ = raw(next->id());
  write_barrier();
}

void Object::change_traits(ShapeTraits traits) {
  invalidate_chain();
  change_shape(shape()->with_traits(traits));
}

PropertyCell* Object::find_cell(PropertyKey key) {
  Dictionary::Entry* entry = dictionary()->find(key);
  return entry ? entry->value.as<PropertyCell>() : nullptr;
}

OwnProperty Object::find_own(PropertyKey key) { return find_own(vm(), key); }

void Object::put_own(PropertyKey key, Value value, Attributes attributes, KeyOrigin origin) {
  if (key.is_index()) return put_element(key.as_index(), value, attributes);
  if (is_callable() ? is_lazy_name(vm().names, key) : kind() == CellKind::CustomObject) add_lazy_properties();
  switch (shape()->mode()) {
    case ShapeMode::Shared: return put_shared(key, value, attributes, origin);
    case ShapeMode::Watched: return put_watched(key, value, attributes);
    case ShapeMode::Dictionary:
      if (Dictionary::Entry* entry = dictionary()->find(key)) {
        entry->attributes = attributes;
        return dictionary()->set(*entry, value);
      }
      return set_slots(dictionary()->add(key, value, attributes));
  }
}

void Object::put_shared(PropertyKey key, Value value, Attributes attributes, KeyOrigin origin) {
  Shape* current = shape();
  Shape* next = current->existing_transition(key, attributes);
  if (Shape* existing = next ? nullptr : current->find_field(key)) {
    if (existing->attributes() == attributes) {
      existing->note_field_overwritten();
      return initialize_field(existing, value);
    }
    return rebuild_shape(prototype(), [&](PropertyKey name, OwnProperty& property) {
      if (name == key) property = {value, attributes};
    });
  }
  if (!next) {
    bool is_hash_table = origin == KeyOrigin::Computed && (current->out_of_line_count() >= most_computed_out_of_line ||
                                                           current->transition_count() >= most_computed_transitions);
    if (is_hash_table || current->property_count() >= Shape::max_properties) {
      become_dictionary(key);
      return put_own(key, value, attributes);
    }
    next = current->with_property(key, attributes);
  }
  current->note_object_leaving();
  append_field(next, next->admit(value));
}

// Only adding a property is an edge in the shape tree. Any other change adds them all again, from a root.
template <class Edit>
void Object::rebuild_shape(Object* prototype, Edit edit) {
  struct Saved {
    PropertyKey key;
    OwnProperty property;
  };
  Shape* previous = shape();
  RootedVector<Saved> saved(heap());
  for (Shape* each : previous->fields()) {
    saved.push_back({each->key(), {field(each->offset()), each->attributes()}});
    edit(each->key(), saved.back().property);
  }
  Shape* root = previous->tree_root();
  if (prototype != previous->prototype()) {
    root = Shape::root(vm(), prototype, {.kind = kind()}, std::min(in_object_capacity(), root->in_object_capacity()));
  }
  Shape* next = root;
  for (const Saved& each : saved) next = next->with_property(each.key, each.property.attributes);
  next = next->with_traits(previous->traits());
  if (next->out_of_line_count() != 0) reserve_slots(next->out_of_line_count());
  previous->note_object_leaving();
  std::vector<Shape*> fields = next->fields();
  // The object may overwrite a field under its new shape, and then come back to this one.
  std::vector<Shape*> fields_before = previous->fields();
  for (size_t i = 0; i < fields.size(); i++) {
    if (fields_before[i] != fields[i]) fields_before[i]->note_field_overwritten();
  }
  for (size_t i = 0; i < saved.size(); i++) initialize_field(fields[i], saved[i].property.value);
  change_shape(next);
}

void Object::put_watched(PropertyKey key, Value value, Attributes attributes) {
  Dictionary::Entry* entry = dictionary()->find(key);
  if (WorkObserver* observer = entry ? work_observer_of(vm()) : nullptr) {
    Value previous = entry->value.as<PropertyCell>()->value();
    if (!previous.is_hole() && previous.is_callable()) observer->replacing_function(*this, key, previous, value);
  }
  // A new getter or setter is a redefinition, of which whoever relies on the chain has to hear.
  bool is_overwrite = entry && entry->attributes == attributes && !attributes.is_accessor();
  if (is_overwrite) return entry->value.as<PropertyCell>()->set(value);
  invalidate_chain();
  BreakReason reason = shape()->watch()->is_global ? BreakReason::GlobalChanged : BreakReason::PrototypeChanged;
  auto* cell = heap().make<PropertyCell>(value, attributes, reason);
  if (!entry) return set_slots(dictionary()->add(key, cell, attributes));
  entry->value.as<PropertyCell>()->retire();
  entry->attributes = attributes;
  dictionary()->set(*entry, cell);
}

void Object::remove_own(PropertyKey key) {
  if (key.is_index()) return remove_element(key.as_index());
  add_lazy_properties();
  Shape* current = shape();
  if (current->mode() == ShapeMode::Shared) {
    Shape* removed = current->find_field(key);
    if (!removed) return;
    removed->note_field_overwritten();
    if (removed == current) {
      set_field(removed->offset(), Value::hole());
      return change_shape(current->parent());
    }
    become_dictionary(key);
  }
  Dictionary::Entry* entry = dictionary()->find(key);
  if (!entry) return;
  if (current->mode() == ShapeMode::Watched) {
    invalidate_chain();
    entry->value.as<PropertyCell>()->retire();
  }
  dictionary()->remove(*entry);
  if (Dictionary* smaller = dictionary()->shrunk(); smaller != dictionary()) set_slots(smaller);
}

void Object::move_properties_to_dictionary() {
  Dictionary* table = Dictionary::create(heap(), shape()->property_count() + 1);
  for (Shape* each : shape()->fields()) {
    table = table->add(each->key(), field(each->offset()), each->attributes());
    set_field(each->offset(), Value::hole());
  }
  set_slots(table);
}

void Object::become_dictionary(PropertyKey cause) {
  add_lazy_properties();
  Shape* previous = shape();
  if (previous->mode() != ShapeMode::Shared) return;  // Those properties have made it one.
  ShapeTraits traits = previous->traits();
  traits.mode = ShapeMode::Dictionary;
  Shape* next = Shape::root(vm(), prototype(), traits);
  if (ShapeObserver* observer = vm().shape_observer) {
    observer->became_dictionary(*this, *previous, *next, cause, previous->find_field(cause) != nullptr);
  }
  move_properties_to_dictionary();
  change_shape(next);
}

void Object::become_watched() {
  if (shape()->watch()) return;
  add_lazy_properties();
  if (is_dense(elements_kind())) make_elements_sparse();
  ShapeTraits traits = shape()->traits();
  if (traits.elements == ElementsKind::Sparse && sparse_elements()->count() == 0) traits.elements = ElementsKind::None;
  Shape* next = Shape::watched(vm(), prototype(), traits, heap().make<Watch>(this));
  if (traits.mode == ShapeMode::Shared) move_properties_to_dictionary();
  BreakReason reason = is_callable() ? BreakReason::ConstantChanged : BreakReason::PrototypeChanged;
  for (Dictionary::Entry& entry : dictionary()->entries()) {
    if (entry.key) dictionary()->set(entry, heap().make<PropertyCell>(entry.value, entry.attributes, reason));
  }
  change_shape(next);
}

void Object::invalidate_chain() {
  Watch* watch = shape()->watch();
  if (watch && watch->validity && watch->validity->holds()) watch->validity->invalidate(BreakReason::PrototypeChanged);
}

Assumption* Object::chain_validity() {
  auto valid = [](Object* object) {
    Assumption* validity = object->shape()->watch()->validity;
    return validity && validity->holds() ? validity : nullptr;
  };
  Assumption* below = nullptr;
  for (Object* object = this; object; object = object->prototype()) {
    Assumption* existing = valid(object);
    Watch* watch = object->shape()->watch();
    if (!existing) watch->validity.set(watch, heap().make<Assumption>());
    if (below) watch->validity->add_dependent(below);
    if (existing) break;
    below = watch->validity;
  }
  return valid(this);
}

bool Object::chain_has_no_elements() {
  for (Object* object = this; object; object = object->prototype()) {
    if (object->is_exotic() || object->elements_kind() != ElementsKind::None) return false;
  }
  return true;
}

void Object::append_own_keys(RootedVector<PropertyKey>& keys) {
  append_element_keys(keys);
  append_named_keys(keys);
}

void Object::append_named_keys(RootedVector<PropertyKey>& keys) {
  add_lazy_properties();
  if (kind() == CellKind::Array) keys.push_back(vm().names.length);
  auto first = static_cast<ptrdiff_t>(keys.size());
  bool has_symbols = false;
  auto append = [&](PropertyKey key) {
    if (!key || key.is_private()) return;
    has_symbols |= key.is_symbol();
    keys.push_back(key);
  };
  if (shape()->mode() == ShapeMode::Shared) {
    for (Shape* each = shape(); each; each = each->parent()) append(each->key());
    std::reverse(keys.begin() + first, keys.end());
  } else {
    for (const Dictionary::Entry& entry : dictionary()->entries()) append(entry.key);
  }
  if (!has_symbols) return;
  std::vector<PropertyKey> symbols;
  std::copy_if(keys.begin() + first, keys.end(), std::back_inserter(symbols),
               [](PropertyKey key) { return key.is_symbol(); });
  std::ranges::copy(symbols,
                    std::remove_if(keys.begin() + first, keys.end(), [](PropertyKey key) { return key.is_symbol(); }));
}

void Object::set_prototype(Object* prototype) {
  if (prototype == this->prototype()) return;
  if (prototype) prototype->become_watched();
  add_lazy_properties();
  Shape* current = shape();
  switch (current->mode()) {
    case ShapeMode::Shared:
      rebuild_shape(prototype, [](PropertyKey, OwnProperty&) {});
      if (ShapeObserver* observer = vm().shape_observer) observer->prototype_replaced(*this, *current, *shape());
      return;
    case ShapeMode::Dictionary: return change_shape(Shape::root(vm(), prototype, current->traits()));
    case ShapeMode::Watched:
      invalidate_chain();
      return change_shape(Shape::watched(vm(), prototype, current->traits(), current->watch()));
  }
}

void Object::forbid_extensions() {
  add_lazy_properties();
  ShapeTraits traits = shape()->traits();
  traits.is_extensible = false;
  change_traits(traits);
}

namespace {

// The shapes that objects have lately come to by being frozen.
struct FrozenShapes : CustomCell {
  struct Entry {
    Shape* before;
    Shape* after;
  };
  Entry& entry_for(Shape* before) { return entries[raw(before->id()) % std::size(entries)]; }
  void trace(Tracer& tracer) {
    for (const Entry& entry : entries) tracer.visit_all(entry.before, entry.after);
  }
  Entry entries[64] = {};
};

}  // namespace

void Object::lock_properties(Integrity level) {
  Shape* before = shape();
  if (before->traits().integrity >= level) return;
  bool is_frozen = level == Integrity::Frozen;
  // The fields of such an object stay in their slots.
  bool is_cacheable = is_frozen && kind() == CellKind::Object && before->mode() == ShapeMode::Shared &&
                      before->elements_kind() == ElementsKind::None;
  auto& cache = vm().state<FrozenShapes>();
  if (auto [known, after] = cache.entry_for(before); is_cacheable && known == before) {
    for (Shape* each = after; each; each = each->parent()) {
      if (each->key()) initialize_field(each, field(each->offset()));
    }
    return change_shape(after);
  }
  forbid_extensions();
  lock_elements(level);
  if (is_frozen && kind() == CellKind::Array) static_cast<Array*>(this)->make_length_read_only();
  auto lock = [is_frozen](PropertyKey key, OwnProperty& property) {
    if (key.is_private()) return;
    property.attributes = property.attributes.with(Attributes::configurable, false);
    if (is_frozen) property.attributes = property.attributes.with(Attributes::writable, false);
  };
  if (shape()->mode() == ShapeMode::Shared) {
    rebuild_shape(prototype(), lock);
    if (is_cacheable) cache.entry_for(before) = {before, shape()};
    return cache.write_barrier();
  }
  for (const Dictionary::Entry& entry : dictionary()->entries()) {
    if (!entry.key) continue;
    OwnProperty property = find_own(entry.key);
    lock(entry.key, property);
    put_own(entry.key, property.value, property.attributes);
  }
}

}  // namespace hunch
