// runtime/objects/field_type.h: what is known about every value that a field has ever held. It only widens.
// A field holds boxed bits whatever its type, so widening rewrites no object.
#pragma once

#include "runtime/value.h"

namespace hunch {

enum class Representation : uint8_t {
  None,
  Int32,
  Double,  // An integer is converted as it is stored.
  Number,
  Object,
  Any,
};
const char* name_of(Representation representation);

struct FieldType {
  Representation representation = Representation::None;
  // For objects: the shape that each had when it was stored. While that shape is stable, they still have it.
  ShapeId shape = ShapeId::None;

  bool operator==(const FieldType&) const = default;

  // Whether the field can take `value` as it is typed now. Converts the value to the field's encoding.
  bool admit(Value& value) const {
    if (representation == Representation::Any) [[likely]]
      return true;
    if (representation == Representation::Int32) return value.is_int32();
    if (representation == Representation::Object) {
      if (!value.is_cell()) return false;
      return shape == ShapeId::None ? value.as_cell()->is_object() : value.as_cell()->shape_id() == shape;
    }
    if (representation == Representation::Double && value.is_int32()) value = Value::float64(value.as_int32());
    return value.is_number() && representation != Representation::None;
  }
  FieldType widened_for(Value value) const;
};

}  // namespace hunch
