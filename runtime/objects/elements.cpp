// An object's indexed properties, dense or sparse, and an array's length.
#include <algorithm>

#include "runtime/objects/object.h"
#include "runtime/tiers.h"
#include "runtime/vm.h"

namespace hunch {

constexpr uint32_t widest_dense_gap = 1024;
constexpr uint32_t longest_preallocation = 1 << 25;  // For `length = n`, which may never be filled.
// Elements go sparse with more places than this for each, and dense again with half as many.
constexpr uint32_t most_places_per_element = 16;
constexpr uint32_t always_dense_in_object = 256;
constexpr uint32_t always_dense_in_array = 4096;

// The dense elements that may be in use.
static std::span<const Value> used_values(Object& object) {
  std::span<const Value> all = object.dense_elements()->values();
  auto* array = object.try_as<Array>();
  return array ? all.first(array->length()) : all;
}

static Attributes dense_attributes(const Shape& shape) {
  Integrity integrity = shape.traits().integrity;
  return Attributes::all()
      .with(Attributes::configurable, integrity == Integrity::Open)
      .with(Attributes::writable, integrity != Integrity::Frozen);
}

static ShapeTraits with_elements(ShapeTraits traits, ElementsKind kind) {
  traits.elements = kind;
  return traits;
}

OwnProperty Object::find_element(uint32_t index) {
  ElementsKind kind = elements_kind();
  if (is_dense(kind)) {
    return {index < dense_elements()->capacity() ? dense_elements()->at(index) : Value::hole(),
            dense_attributes(*shape())};
  }
  if (kind != ElementsKind::Sparse) return {};
  Dictionary::Entry* entry = sparse_elements()->find(PropertyKey::from_index(index));
  return entry ? OwnProperty{entry->value, entry->attributes} : OwnProperty{};
}

void Object::widen_elements(ElementsKind kind) {
  Shape* previous = shape();
  kind = join(previous->elements_kind(), kind);
  if (kind == previous->elements_kind()) return;
  Shape* next = previous->with_elements(kind);
  if (holds_int32(previous->elements_kind()) && holds_doubles(kind)) {
    std::span<const Value> values = used_values(*this);
    for (uint32_t i = 0; i < values.size(); i++) {
      if (!values[i].is_hole()) dense_elements()->set(i, Value::float64(values[i].as_int32()));
    }
  }
  if (ShapeObserver* observer = vm().shape_observer) observer->elements_changed(*this, *previous, *next);
  change_shape(next);
}

void Object::reserve_elements(uint32_t count) {
  uint32_t capacity = dense_elements()->capacity();
  if (count <= capacity) return;
  constexpr uint32_t longest_doubled = 1 << 16;
  uint32_t grown = capacity < longest_doubled ? capacity * 2 + 3 : capacity + capacity / 2;
  set_elements(ValueArray::create(heap(), used_values(*this), std::max(count, grown) | 1));
}

// Room grows by a factor, so counting costs a constant for each place.
bool Object::may_grow_densely_to(uint32_t index) {
  if (index >= Array::max_dense_length || index >= dense_elements()->capacity() + widest_dense_gap) return false;
  if (index < (kind() == CellKind::Array ? always_dense_in_array : always_dense_in_object)) return true;
  std::span<const Value> values = used_values(*this);
  size_t holes = is_packed(elements_kind()) ? 0 : std::ranges::count(values, Value::hole());
  return (values.size() - holes + 1) * most_places_per_element > index;
}

bool Object::try_copy_elements(Object& source) {
  bool is_plain = kind() == CellKind::Object && !shape()->watch() && shape()->is_extensible();
  if (!is_plain || elements_kind() != ElementsKind::None) return false;
  if (source.kind() != CellKind::Object || !is_dense(source.elements_kind())) return false;
  std::span<const Value> values = used_values(source);
  ValueArray* copy = ValueArray::create(heap(), values, values.size());
  change_traits(with_elements(shape()->traits(), ElementsKind::HoleyAny));
  set_elements(copy);
  return true;
}

bool Object::put_dense_element(uint32_t index, Value value) {
  if (elements_kind() == ElementsKind::None && !shape()->watch() && index < always_dense_in_object) {
    set_elements(vm().no_values);
    change_traits(with_elements(shape()->traits(), ElementsKind::HoleyAny));
  }
  if (!is_dense(elements_kind())) return false;
  if (index >= dense_elements()->capacity() && !may_grow_densely_to(index)) return false;

  auto* array = try_as<Array>();
  ElementsKind needed = elements_kind_for(value);
  widen_elements(array && index > array->length_ ? with_holes(needed) : needed);
  reserve_elements(index + 1);
  admit_element(elements_kind(), value);
  dense_elements()->set(index, value);
  return true;
}

void Object::put_element(uint32_t index, Value value, Attributes attributes) {
  bool is_dense_now = attributes == dense_attributes(*shape()) && put_dense_element(index, value);
  if (!is_dense_now) make_elements_sparse();
  auto* array = try_as<Array>();
  if (array && index >= array->length_) array->length_ = index + 1;
  if (is_dense_now) return;

  Dictionary* table = sparse_elements();
  PropertyKey key = PropertyKey::from_index(index);
  if (Dictionary::Entry* entry = table->find(key)) {
    entry->attributes = attributes;
    return table->set(*entry, value);
  }
  set_elements(table->add(key, value, attributes));
  if (sparse_elements() != table) make_elements_dense_if_full();
}

void Object::put_element(uint32_t index, Value value) {
  auto* array = try_as<Array>();
  if (array && index == array->length_ && is_packed(elements_kind())) return array->push(value);
  put_element(index, value, dense_attributes(*shape()));
}

void Object::make_elements_sparse() {
  Shape* previous = shape();
  ElementsKind kind = previous->elements_kind();
  if (kind == ElementsKind::Sparse) return;
  Dictionary* table = Dictionary::create(heap(), 0);
  std::span<const Value> values = is_dense(kind) ? used_values(*this) : std::span<const Value>();
  for (uint32_t i = 0; i < values.size(); i++) {
    if (!values[i].is_hole()) table = table->add(PropertyKey::from_index(i), values[i], dense_attributes(*previous));
  }
  change_traits(with_elements(previous->traits(), ElementsKind::Sparse));
  set_elements(table);
  if (ShapeObserver* observer = vm().shape_observer) observer->elements_changed(*this, *previous, *shape());
}

// Called only when the table has just grown, so the scan costs a constant per element.
void Object::make_elements_dense_if_full() {
  if (shape()->watch() || !shape()->is_extensible() || shape()->traits().has_read_only_length) return;
  Dictionary* table = sparse_elements();
  auto* array = try_as<Array>();
  uint64_t length = array ? array->length_ : 0;
  for (const Dictionary::Entry& entry : table->entries()) {
    if (entry.attributes != Attributes::all()) return;
    length = std::max(length, uint64_t{entry.key.as_index()} + 1);
  }
  if (length > uint64_t{table->count()} * (most_places_per_element / 2) || length >= Array::max_dense_length) return;
  ValueArray* values = ValueArray::create(heap(), static_cast<uint32_t>(length));
  for (const Dictionary::Entry& entry : table->entries()) values->set(entry.key.as_index(), entry.value);
  change_traits(with_elements(shape()->traits(), ElementsKind::HoleyAny));
  set_elements(values);
}

void Object::remove_element(uint32_t index) {
  if (!find_element(index)) return;
  if (is_dense(elements_kind())) {
    widen_elements(ElementsKind::HoleyInt32);
    return dense_elements()->set(index, Value::hole());
  }
  sparse_elements()->remove(*sparse_elements()->find(PropertyKey::from_index(index)));
  if (Dictionary* smaller = sparse_elements()->shrunk(); smaller != sparse_elements()) set_elements(smaller);
}

void Object::append_element_keys(RootedVector<PropertyKey>& keys) {
  if (is_dense(elements_kind())) {
    std::span<const Value> values = used_values(*this);
    if (is_packed(elements_kind())) keys.reserve(keys.size() + values.size() + 1 + shape()->property_count());
    for (uint32_t i = 0; i < values.size(); i++) {
      if (!values[i].is_hole()) keys.push_back(PropertyKey::from_index(i));
    }
  } else if (elements_kind() == ElementsKind::Sparse) {
    auto first = static_cast<ptrdiff_t>(keys.size());
    for (const Dictionary::Entry& entry : sparse_elements()->entries()) {
      if (entry.key) keys.push_back(entry.key);
    }
    std::sort(keys.begin() + first, keys.end(), [](PropertyKey a, PropertyKey b) { return a.bits() < b.bits(); });
  }
}

// Dense elements stay where they are. An array gains no holes once it is locked, so one without any becomes packed.
void Object::lock_elements(Integrity level) {
  ShapeTraits traits = shape()->traits();
  traits.integrity = level;
  bool is_dense_array = kind() == CellKind::Array && is_dense(traits.elements);
  if (is_dense_array && std::ranges::none_of(used_values(*this), &Value::is_hole))
    traits.elements = without_holes(traits.elements);
  change_traits(traits);
  if (traits.elements != ElementsKind::Sparse) return;
  for (Dictionary::Entry& entry : sparse_elements()->entries()) {
    entry.attributes = entry.attributes.with(Attributes::configurable, false);
    if (level == Integrity::Frozen) entry.attributes = entry.attributes.with(Attributes::writable, false);
  }
}

bool Array::set_length(uint32_t length) {
  if (length == length_) return true;
  if (length < length_ && shape()->traits().integrity != Integrity::Open) make_elements_sparse();
  if (is_dense(elements_kind()) && length < length_) {
    if (length < dense_elements()->capacity() / 4 && dense_elements()->capacity() > widest_dense_gap) {
      set_elements(ValueArray::create(heap(), dense_elements()->values().first(length), length | 1));
    } else {
      for (uint32_t i = length; i < length_; i++) dense_elements()->set(i, Value::hole());
    }
  } else if (is_dense(elements_kind()) && length <= longest_preallocation) {
    widen_elements(ElementsKind::HoleyInt32);
    reserve_elements(length);
  } else {
    make_elements_sparse();
    return truncate_sparse_elements(length);
  }
  length_ = length;
  return true;
}

bool Array::truncate_sparse_elements(uint32_t length) {
  Dictionary* table = sparse_elements();
  std::vector<Dictionary::Entry*> doomed;
  if (length < length_ && length_ - length < table->count()) {
    for (uint32_t i = length; i < length_; i++) {
      if (Dictionary::Entry* entry = table->find(PropertyKey::from_index(i))) doomed.push_back(entry);
    }
  } else if (length < length_) {
    for (Dictionary::Entry& entry : table->entries()) {
      if (entry.key && entry.key.as_index() >= length) doomed.push_back(&entry);
    }
  }
  length_ = length;
  for (Dictionary::Entry* entry : doomed) {
    if (!entry->attributes.is_configurable()) length_ = std::max(length_, entry->key.as_index() + 1);
  }
  for (Dictionary::Entry* entry : doomed) {
    if (entry->key.as_index() >= length_) table->remove(*entry);
  }
  return length_ == length;
}

void Array::make_length_read_only() {
  // So that dense elements that are not frozen always mean a writable length.
  if (is_dense(elements_kind()) && shape()->traits().integrity != Integrity::Frozen) make_elements_sparse();
  ShapeTraits traits = shape()->traits();
  traits.has_read_only_length = true;
  change_traits(traits);
}

void Array::push(Value value) {
  ElementsKind kind = elements_kind();
  if (!is_dense(kind) || length_ >= max_dense_length) return put_own(PropertyKey::from_index(length_), value);
  if (!admit_element(kind, value)) {
    widen_elements(elements_kind_for(value));
    admit_element(elements_kind(), value);
  }
  if (length_ >= dense_elements()->capacity()) reserve_elements(length_ + 1);
  dense_elements()->set(length_++, value);
}

Value Array::pop() {
  if (length_ == 0) return Value::hole();
  Value last = dense_elements()->at(--length_);
  dense_elements()->set(length_, Value::hole());
  return last;
}

Value Array::shift() {
  constexpr uint32_t longest_moved = 16;
  if (length_ == 0) return Value::hole();
  Value first = dense_elements()->at(0);
  if (length_-- > longest_moved) {
    elements_ = dense_elements()->drop_first();
    // See Object::trace. Gradual marking may be reading the elements without having seen the flag.
    if (flags_ == 0) write_barrier();
    flags_ = 1;
    return first;
  }
  for (uint32_t i = 0; i < length_; i++) dense_elements()->set(i, dense_elements()->at(i + 1));
  dense_elements()->set(length_, Value::hole());
  return first;
}

}  // namespace hunch
