// runtime/objects/typed_array.h: a view of a buffer's bytes as numbers. Its shape's elements kind says of which type.
// Invariant: `data` and `length` are always current, because a buffer updates its views when it is detached or resized
// (after breaking Vm::buffers_unchanged). So an access needs only one bounds check.
#pragma once

#include "runtime/objects/object.h"

namespace hunch {

class ArrayBuffer;

class TypedArray : public Object {
 public:
  static constexpr CellKind cell_kind = CellKind::TypedArray;
  static constexpr uint32_t max_length = INT32_MAX;

  explicit TypedArray(Shape* shape) : Object(shape) {}
  void trace(Tracer& tracer);

  uint8_t* data = nullptr;
  uint32_t length = 0;  // In elements. 0 while it is detached or out of bounds.
  uint32_t declared_length = 0;
  HeapField<ArrayBuffer*> buffer;
  size_t byte_offset = 0;
  bool tracks_buffer_length = false;
};

}  // namespace hunch
