// optimizer/builder/fields.h: the named fields of objects. Each `object` is refined to the `shapes` beside it.
#pragma once

#include "optimizer/builder/builder.h"

namespace hunch::ir {

// Describes the field that `owner` added, for a store. It has no owner yet.
Field describe_field(Emitter& out, Shape& owner);
// Guards that the field can take `value` as it is typed now, and gives the value in the field's representation.
Node* admit_to_field(Emitter& out, Shape& owner, Node* value);
// As long as the field stays constant, later loads give this value, with all that is known about it.
void note_first_value(Emitter& out, Node* object, Shape& owner, Node* value);

// The field has the same place in all the shapes.
Node* load_field(Emitter& out, Node* object, const ShapeIds& shapes, PropertyKey key);
void store_field(Emitter& out, Node* object, const ShapeIds& shapes, PropertyKey key, Node* value);
void add_field(Emitter& out, Node* object, const ShapeIds& shapes, Shape& next, Node* value);

}  // namespace hunch::ir
