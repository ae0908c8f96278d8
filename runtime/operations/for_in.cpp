#include "runtime/operations/for_in.h"

#include <boost/unordered/unordered_flat_set.hpp>

#include "runtime/operations/conversions.h"
#include "runtime/operations/internal_methods.h"

namespace hunch {

// Whether no name from `prototype` upwards is enumerable, which is the usual case. The chain is ordinary.
static bool adds_no_keys(Object* prototype) {
  for (; prototype; prototype = prototype->prototype()) {
    for (const Dictionary::Entry& entry : prototype->dictionary()->entries()) {
      if (entry.attributes.is_enumerable() && entry.key.is_string()) return false;
    }
  }
  return true;
}

static Completion<> collect_keys(Realm& realm, Object* object, bool is_own_only, KeyList& result) {
  KeyList all(realm.heap);  // Keeps alive what `seen` names.
  boost::unordered_flat_set<uintptr_t> seen;
  for (; object; object = is_own_only ? nullptr : TRY(get_prototype_of(realm, object))) {
    TRY(realm.vm.poll_interrupts());
    KeyList own(realm.heap);
    TRY(own_keys(realm, object, own));
    for (PropertyKey key : own) {
      TRY(realm.vm.poll_interrupts());
      if (key.is_symbol() || seen.contains(key.bits())) continue;
      OwnProperty property = TRY(get_own_property(realm, object, key));
      if (!property) continue;
      if (property.attributes.is_enumerable()) result.push_back(key);
      if (is_own_only) continue;
      seen.insert(key.bits());
      all.push_back(key);
    }
  }
  return {};
}

Completion<Value> prepare_for_in(Realm& realm, Value value) {
  Object* object = TRY(to_object(realm, value));
  auto* cached = static_cast<ForInKeys*>(object->shape()->for_in_keys.get());
  if (cached && (!cached->validity || cached->validity->holds())) return cached;

  bool is_ordinary = !object->is_exotic() && (!object->prototype() || object->prototype()->chain_has_no_elements());
  bool is_own_only = is_ordinary && adds_no_keys(object->prototype());
  KeyList keys(realm.heap);
  TRY(collect_keys(realm, object, is_own_only, keys));
  ValueArray* names = ValueArray::create(realm.heap, static_cast<uint32_t>(keys.size()));
  for (uint32_t i = 0; i < keys.size(); i++) names->set(i, keys[i].to_value(realm.vm));

  Shape* shape = object->shape();
  bool is_cacheable = is_ordinary && shape->mode() == ShapeMode::Shared && shape->elements_kind() == ElementsKind::None;
  Assumption* validity = is_cacheable && shape->prototype() ? shape->prototype()->chain_validity() : nullptr;
  auto* result = realm.heap.make<ForInKeys>(names, names->capacity());
  if (is_cacheable) {
    if (is_own_only) result->shape_id = shape->id();
    for (Shape* field : shape->fields()) {
      uint32_t index = result->leading_fields;
      if (index == keys.size() || keys[index] != field->key() || field->attributes().is_accessor()) break;
      result->leading_fields++;
      result->in_object_fields += field->offset().is_in_object;
    }
    result->shape = shape;
    result->validity = validity;
    shape->for_in_keys.set(shape, result);
  }
  return result;
}

Completion<Value> find_for_in_index(Realm& realm, ForInKeys& keys, Value value, Value index) {
  auto position = static_cast<uint32_t>(index.as_int32());
  if (!value.is_object() || value.as_cell()->shape_id() == keys.shape_id) return index;
  if (value.as_object()->shape() == keys.shape && keys.validity->holds()) return index;
  for (; position < keys.count; position++) {
    PropertyKey key = PropertyKey::from_string(keys.names->at(position).as_string());
    if (TRY(has_property(realm, value.as_object(), key))) break;
  }
  return Value::integer(position);
}

}  // namespace hunch
