// feedback/literal_cache.h: object and array literals, which remember the shape that they make.
#pragma once

#include "feedback/feedback_vector.h"

namespace hunch {

// Gives the slot the literal's final shape, and the shapes that describe its fields.
void prepare_object_literal(FeedbackVector& vector, LiteralSlot& slot, KeyListIndex keys, uint32_t capacity);
// The kind with which the next array from this literal starts.
ElementsKind expected_elements_kind(const LiteralSlot& slot);

// `value_at(i)` gives the ith value.
template <class ValueAt>
Object* create_object_literal(const LiteralSlot& slot, ValueAt value_at) {
  Object* object = Object::create(slot.shape->heap(), slot.shape);
  std::span<const Value> fields = static_cast<ValueArray*>(slot.detail)->values();
  for (size_t i = 0; i < fields.size(); i++) {
    auto* field = fields[i].as<Shape>();
    Value value = value_at(i);
    object->set_field(field->offset(), field->field_type().admit(value) ? value : field->admit(value));
  }
  return object;
}

Array* create_array_literal(FeedbackVector& vector, LiteralSlot& slot, std::span<const Value> values);

// An empty literal is about to be pushed to, so it starts with a little room.
constexpr uint32_t array_literal_capacity(size_t length) { return length == 0 ? 3 : static_cast<uint32_t>(length) | 1; }

}  // namespace hunch
