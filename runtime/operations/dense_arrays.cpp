// runtime/operations/dense_arrays.cpp: what the fast paths of array builtins share.
#include "runtime/operations/dense_arrays.h"

#include <algorithm>
#include <cstring>

#include "runtime/work.h"

namespace hunch {

std::optional<std::span<const Value>> few_own_elements(Object* object, uint64_t start, uint64_t end) {
  constexpr uint64_t most_elements = 16;
  if (object->is_exotic() || !is_dense(object->elements_kind())) return {};
  std::span<const Value> all = object->dense_elements()->values();
  if (start > end || end > all.size() || end - start > most_elements) return {};
  std::span<const Value> wanted = all.subspan(start, end - start);
  if (std::ranges::any_of(wanted, &Value::is_hole)) return {};
  return wanted;
}

ElementsKind kind_of_values(std::span<const Value> values) {
  ElementsKind kind = ElementsKind::PackedInt32;
  for (Value value : values) kind = join(kind, elements_kind_for(value));
  return kind;
}

Array* make_dense_array(Realm& realm, std::span<const Value> values, ElementsKind kind, uint32_t capacity) {
  auto length = static_cast<uint32_t>(values.size());
  note_work(realm.vm, Work::Copy, length, values.data());
  if (capacity < length) capacity = length;
  ValueArray* elements = capacity == 0 ? realm.vm.no_values : ValueArray::create(realm.heap, values, capacity | 1);
  return realm.heap.make<Array>(realm.array_shape(kind), elements, length);
}

void store_dense(Array* array, uint32_t start, std::span<const Value> values, ElementsKind kind) {
  if (values.empty()) return;
  array->widen_elements(kind);
  kind = array->elements_kind();
  ValueArray* elements = array->dense_elements();
  if (elements->is_young() && !holds_doubles(kind)) {
    std::memmove(elements->edit() + start, values.data(), values.size_bytes());
    return;
  }
  // One slot at a time, so that adding a little to a long array does not have all of it traced again.
  for (Value value : values) {
    if (!value.is_hole()) admit_element(kind, value);
    elements->set(start++, value);
  }
}

void append_dense(Array* array, std::span<const Value> values, ElementsKind kind) {
  uint32_t length = array->length() + static_cast<uint32_t>(values.size());
  note_work(array->vm(), Work::Copy, values.size(), values.data());
  array->reserve_elements(length);
  store_dense(array, array->length(), values, kind);
  array->set_dense_length(length);
}

}  // namespace hunch
