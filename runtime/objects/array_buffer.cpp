// runtime/objects/array_buffer.cpp: allocates, resizes and detaches a buffer's bytes, and keeps its views current.
#include "runtime/objects/array_buffer.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>

#include "runtime/limits.h"
#include "runtime/operations/errors.h"

namespace hunch {

constexpr size_t largest_inline_size = 4096;

static Thrown throw_allocation_failed(Realm& realm) {
  return throw_range_error(realm, "Array buffer allocation failed");
}

static Thrown throw_pinned(Realm& realm) {
  return throw_type_error(realm, "This ArrayBuffer is shared with the host, and cannot be resized or transferred");
}

// Bytes outside the heap. Those past the buffer's length are zero.
struct ArrayBuffer::Storage : CustomCell {
  Storage(uint8_t* bytes, size_t capacity) : bytes(bytes), capacity(capacity) {}
  ~Storage() { release(); }
  void release() {
    std::free(bytes);
    heap().remove_external(capacity);
    bytes = nullptr;
    capacity = 0;
  }
  void trace(Tracer& tracer) { tracer.visit(lender); }

  uint8_t* bytes;
  size_t capacity;
  Cell* lender = nullptr;  // If it is set, the bytes are not here.
};

// A weak list, in short pieces so that adding a view does not have all the others traced again.
struct ArrayBuffer::Views : CustomCell {
  static constexpr uint32_t capacity = 12;
  explicit Views(Views* next) : next(next) {}
  std::span<TypedArray*> used() { return {views, count}; }

  void trace(Tracer& tracer) {
    tracer.visit(next);
    for (TypedArray* view : used()) tracer.visit_weak(view);
  }
  void prune() {
    auto is_dead = [](TypedArray* view) { return !view->is_marked(); };
    count = static_cast<uint32_t>(std::remove_if(views, views + count, is_dead) - views);
    // A piece that has been skipped does no skipping, so that no run of empty pieces is walked twice.
    while (next && std::ranges::all_of(next->used(), is_dead) && !is_skipped) {
      next->is_skipped = true;
      next = next->next;
    }
  }

  Views* next;
  uint32_t count = 0;
  bool is_skipped = false;
  TypedArray* views[capacity];
};

ArrayBuffer::ArrayBuffer(Shape* shape, size_t byte_length)
    : Object(shape), data_(reinterpret_cast<uint8_t*>(this + 1)), byte_length_(byte_length) {}

Completion<ArrayBuffer*> ArrayBuffer::create(Realm& realm, uint64_t byte_length, Object* prototype) {
  if (byte_length > max_size) return throw_allocation_failed(realm);
  if (!prototype) prototype = realm.builtin(Builtin::ArrayBufferPrototype);
  size_t inline_size = byte_length <= largest_inline_size ? byte_length : 0;
  Shape* shape = Shape::root(realm.vm, prototype, {.kind = cell_kind});
  auto* buffer = realm.heap.make_sized<ArrayBuffer>(sizeof(ArrayBuffer) + inline_size, shape, inline_size);
  if (inline_size != byte_length) TRY(buffer->reallocate(realm, byte_length));
  buffer->byte_length_ = byte_length;
  return buffer;
}

Completion<ArrayBuffer*> ArrayBuffer::borrow(Realm& realm, std::span<uint8_t> bytes, Cell* owner) {
  if (bytes.size() > max_size) return throw_range_error(realm, "An ArrayBuffer must be smaller than 2 GiB");
  ArrayBuffer* buffer = TRY(create(realm, 0));
  auto* storage = realm.heap.make<Storage>(nullptr, 0);
  storage->lender = owner;
  buffer->storage_.set(buffer, storage);
  if (!bytes.empty()) buffer->data_ = bytes.data();
  buffer->byte_length_ = bytes.size();
  buffer->is_pinned = true;
  return buffer;
}

Completion<> ArrayBuffer::reallocate(Realm& realm, size_t capacity) {
  TRY(require_memory(realm.vm, capacity));
  auto* bytes = static_cast<uint8_t*>(std::calloc(capacity, 1));
  if (!bytes) return throw_allocation_failed(realm);
  auto* storage = realm.heap.make<Storage>(bytes, capacity);
  realm.heap.add_external(capacity);
  TRY(move_bytes(realm.vm, bytes, data_, byte_length_));
  if (storage_) storage_->release();
  storage_.set(this, storage);
  data_ = bytes;
  return {};
}

void ArrayBuffer::detach() {
  is_detached_ = true;
  byte_length_ = 0;
  max_byte_length = 0;
  data_ = reinterpret_cast<uint8_t*>(this);
  storage_.set(this, nullptr);
  update_views();
}

Completion<> ArrayBuffer::resize(Realm& realm, uint64_t byte_length) {
  if (is_pinned) return throw_pinned(realm);
  if (byte_length > max_size) return throw_allocation_failed(realm);
  if (byte_length < byte_length_) std::memset(data_ + byte_length, 0, byte_length_ - byte_length);
  if (byte_length > (storage_ ? storage_->capacity : byte_length_)) {
    TRY(reallocate(realm, std::max(byte_length, std::min({2 * byte_length_, max_byte_length, max_size}))));
  }
  byte_length_ = byte_length;
  update_views();
  // Only a full collection drops the views that are dead. It is due once updating views has cost as much.
  constexpr size_t bytes_collected_per_update = 8;
  if (views_updated_ * bytes_collected_per_update > realm.heap.used_bytes()) {
    views_updated_ = 0;
    realm.heap.collect(Collection::Full);
  }
  return {};
}

Completion<ArrayBuffer*> ArrayBuffer::transfer(Realm& realm, uint64_t byte_length) {
  if (is_pinned) return throw_pinned(realm);
  bool moves_storage = storage_ && byte_length == byte_length_;
  ArrayBuffer* result = TRY(create(realm, moves_storage ? 0 : byte_length));
  if (moves_storage) {
    result->storage_.set(result, storage_);
    result->data_ = data_;
    result->byte_length_ = byte_length;
  } else {
    TRY(move_bytes(realm.vm, result->data_, data_, std::min(byte_length, byte_length_)));
  }
  detach();
  return result;
}

void ArrayBuffer::attach(TypedArray* view) {
  view->buffer.set(view, this);
  update_view(view);
  if (!first_view_) return first_view_.set(this, view);
  if (!other_views_ || other_views_->count == Views::capacity)
    other_views_.set(this, heap().make<Views>(other_views_.get()));
  other_views_->views[other_views_->count++] = view;
  other_views_->write_barrier();
}

void ArrayBuffer::update_view(TypedArray* view) const {
  bool is_inside = !is_out_of_bounds(view);
  view->data = is_inside ? data_ + view->byte_offset : data_;
  view->length = is_inside ? view->declared_length : 0;
  if (is_inside && view->tracks_buffer_length) {
    view->length = static_cast<uint32_t>((byte_length_ - view->byte_offset) / element_size(view->elements_kind()));
  }
}

void ArrayBuffer::update_views() {
  if (!first_view_) return;
  if (vm().buffers_unchanged->holds()) vm().buffers_unchanged->invalidate(BreakReason::BufferDetached);
  update_view(first_view_);
  for (Views* piece = other_views_; piece; piece = piece->next) {
    for (TypedArray* view : piece->used()) update_view(view);
    views_updated_ += piece->count;
  }
}

void ArrayBuffer::trace(Tracer& tracer) {
  Object::trace(tracer);
  tracer.visit_all(storage_, first_view_, other_views_);
}

void TypedArray::trace(Tracer& tracer) {
  Object::trace(tracer);
  tracer.visit(buffer);
}

bool is_out_of_bounds(const TypedArray* array) {
  size_t end = array->byte_offset + array->declared_length * element_size(array->elements_kind());
  return array->buffer->is_detached() || end > array->buffer->byte_length();
}

}  // namespace hunch
