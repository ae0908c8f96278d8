// runtime/objects/array_buffer.h: the bytes behind typed arrays and data views, shared or not.
// Invariant: whenever `data` or `byte_length` changes, every typed array on the buffer is updated at once.
#pragma once

#include "runtime/completion.h"
#include "runtime/objects/typed_array.h"

namespace hunch {

class Realm;

class ArrayBuffer : public Object {
 public:
  static constexpr CellKind cell_kind = CellKind::ArrayBuffer;
  static constexpr uint64_t max_size = INT32_MAX;

  // Full of zeros. Throws a RangeError past `max_size`. A null `prototype` means ArrayBuffer.prototype.
  static Completion<ArrayBuffer*> create(Realm& realm, uint64_t byte_length, Object* prototype = nullptr);
  // Over memory that belongs to the host. It is pinned, and keeps `owner` alive.
  static Completion<ArrayBuffer*> borrow(Realm& realm, std::span<uint8_t> bytes, Cell* owner);
  ArrayBuffer(Shape* shape, size_t byte_length);

  uint8_t* data() const { return data_; }
  size_t byte_length() const { return byte_length_; }
  std::span<uint8_t> bytes() const { return {data_, byte_length_}; }
  bool is_detached() const { return is_detached_; }

  void detach();
  Completion<> resize(Realm& realm, uint64_t byte_length);
  // Detaches this buffer, and gives one that has its bytes.
  Completion<ArrayBuffer*> transfer(Realm& realm, uint64_t byte_length);
  // `view` has its `byte_offset` and `declared_length`.
  void attach(TypedArray* view);

  void trace(Tracer& tracer);

  uint64_t max_byte_length = 0;  // If it is resizable.
  bool is_resizable = false;
  bool is_shared = false;
  bool is_pinned = false;  // The host holds a pointer to the bytes, so they cannot be resized or transferred.

 private:
  friend struct Layout;
  struct Storage;
  struct Views;
  Completion<> reallocate(Realm& realm, size_t capacity);
  void update_view(TypedArray* view) const;
  void update_views();

  bool is_detached_ = false;
  uint32_t views_updated_ = 0;  // Since it last had the dead ones collected.
  uint8_t* data_;
  size_t byte_length_;
  HeapField<Storage*> storage_;  // Null while the bytes follow this cell, as those of a small buffer do.
  HeapField<TypedArray*> first_view_;
  HeapField<Views*> other_views_;
};

struct DataView : Object {
  static constexpr CellKind cell_kind = CellKind::DataView;
  DataView(Shape* shape, ArrayBuffer* buffer, size_t byte_offset, size_t declared_length, bool tracks_buffer_length)
      : Object(shape),
        buffer(buffer),
        byte_offset(byte_offset),
        declared_length(declared_length),
        tracks_buffer_length(tracks_buffer_length) {}
  void trace(Tracer& tracer) {
    Object::trace(tracer);
    tracer.visit(buffer);
  }

  bool is_out_of_bounds() const {
    return buffer->is_detached() || byte_offset + declared_length > buffer->byte_length();
  }
  size_t byte_length() const { return tracks_buffer_length ? buffer->byte_length() - byte_offset : declared_length; }

  ArrayBuffer* const buffer;
  const size_t byte_offset;
  const size_t declared_length;  // 0 if it tracks the buffer's length.
  const bool tracks_buffer_length;
};

// Detached counts as out of bounds.
bool is_out_of_bounds(const TypedArray* array);

}  // namespace hunch
