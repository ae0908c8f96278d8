// optimizer/builder/typed_arrays.h: numbers in the bytes of a buffer. Each `array` is proved to be a typed array.
#pragma once

#include "optimizer/builder/builder.h"

namespace hunch::ir {

Node* typed_array_length(Emitter& out, Node* array);
// `array` is refined to `shapes`, which all have one kind of element.
Node* typed_array_bytes(Emitter& out, Node* array, const ShapeIds& shapes);
Node* load_typed(Emitter& out, TypedAccess access, Node* bytes, Node* index_in_bounds);
// Gives what a StoreTyped takes.
Node* admit_to_typed_elements(Emitter& out, const Activation& frame, TypedAccess access, Node* value);

}  // namespace hunch::ir
