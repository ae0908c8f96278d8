// runtime/builtins/typed_arrays.h: making, checking and filling typed arrays.
#pragma once

#include "runtime/builtins/define.h"
#include "runtime/operations/typed_elements.h"

namespace hunch {

const char* typed_array_name(ElementsKind kind);  // Such as "Uint8Array".

// Full of zeros, on a buffer of its own. A null `prototype` means the kind's own.
Completion<TypedArray*> create_typed_array(Realm& realm, ElementsKind kind, uint64_t length,
                                           Object* prototype = nullptr);
// TypedArraySpeciesCreate. A single argument is a length, which the result is checked to have.
Completion<TypedArray*> typed_array_species_create(Realm& realm, TypedArray* original,
                                                   std::span<const Value> arguments);

Completion<> require_attached(Realm& realm, ArrayBuffer* buffer);
// ValidateTypedArray.
Completion<TypedArray*> validate_typed_array(Realm& realm, Value value);

// Copies all of `source`, which fits and may overlap. Throws unless both hold BigInts or neither does.
Completion<> copy_typed_elements(Realm& realm, TypedArray* target, size_t offset, TypedArray* source);
Completion<> copy_array_like(Realm& realm, TypedArray* target, size_t offset, Object* source, uint64_t count);

}  // namespace hunch
