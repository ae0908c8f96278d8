#include "feedback/literal_cache.h"

#include "frontend/bytecode/function_code.h"

namespace hunch {

void prepare_object_literal(FeedbackVector& vector, LiteralSlot& slot, KeyListIndex keys, uint32_t capacity) {
  const std::vector<ConstantIndex>& names = vector.function.code()->key_lists[raw(keys)];
  ValueArray* fields = ValueArray::create(vector.heap(), static_cast<uint32_t>(names.size()));
  Shape* shape = vector.realm.object_shape(capacity);
  for (uint32_t i = 0; i < names.size(); i++) {
    shape =
        shape->with_property(PropertyKey::from_string(vector.constants[raw(names[i])].as_string()), Attributes::all());
    fields->set(i, shape);
  }
  slot = {shape, fields};
  vector.write_barrier();
}

ElementsKind expected_elements_kind(const LiteralSlot& slot) {
  ElementsKind kind = slot.shape ? slot.shape->elements_kind() : ElementsKind::PackedInt32;
  ElementsKind last = slot.detail ? static_cast<Array*>(slot.detail)->elements_kind() : kind;
  return is_dense(last) ? join(kind, last) : kind;
}

Array* create_array_literal(FeedbackVector& vector, LiteralSlot& slot, std::span<const Value> values) {
  ElementsKind kind = expected_elements_kind(slot);
  for (Value value : values) kind = join(kind, elements_kind_for(value));
  Heap& heap = vector.realm.heap;
  ValueArray* elements = ValueArray::create(heap, values, array_literal_capacity(values.size()));
  if (holds_doubles(kind)) {
    for (Value& value : std::span(elements->edit(), values.size())) admit_element(kind, value);
  }
  Shape* shape = vector.realm.array_shape(kind);
  auto* array = heap.make<Array>(shape, elements, static_cast<uint32_t>(values.size()));
  slot = {shape, array};
  vector.write_barrier();
  return array;
}

}  // namespace hunch
