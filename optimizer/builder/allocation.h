// optimizer/builder/allocation.h: objects, arrays and closures, allocated inline so that escape analysis sees into
// them.
#pragma once

#include "optimizer/builder/builder.h"

namespace hunch::ir {

inline constexpr uint32_t most_inline_values = (Heap::largest_exact_size - sizeof(Scope)) / sizeof(Value) - 1;

Node* allocate_object(Emitter& out, Shape& shape, std::vector<const Field*> fields = {}, const Values& contents = {});
Node* allocate_values(Emitter& out, uint32_t capacity, std::vector<const Field*> fields, const Values& contents);
Node* allocate_array_of_holes(Emitter& out, Realm& realm, ElementsKind kind, uint32_t length);
// These two guard that the elements or the fields can take the values.
Node* allocate_array(Emitter& out, Realm& realm, ElementsKind kind, Values values);
Node* allocate_arguments(Emitter& out, Shape& shape, Values properties, const Values& values);

}  // namespace hunch::ir
