// runtime/objects/value_array.h: a fixed number of values: an object's elements, its out-of-line slots, or any list.
#pragma once

#include <cstring>
#include <span>

#include "runtime/heap/heap.h"

namespace hunch {

// `memcpy`, which costs more to call than a few words cost to copy.
template <class Word>
void copy_words(std::span<const Word> from, Word* to) {
  size_t count = from.size();
  if (count > 4) {
    std::memcpy(to, from.data(), from.size_bytes());
  } else if (count >= 2) {
    std::memcpy(to, from.data(), 2 * sizeof(Word));
    std::memcpy(to + count - 2, from.data() + count - 2, 2 * sizeof(Word));
  } else if (count == 1) {
    *to = from[0];
  }
}

class ValueArray : public Cell {
 public:
  static constexpr CellKind cell_kind = CellKind::ValueArray;
  static constexpr size_t size_for(uint32_t capacity) { return sizeof(Cell) + size_t{capacity} * sizeof(Value); }

  // Full of holes.
  static ValueArray* create(Heap& heap, uint32_t capacity) {
    return heap.make_sized<ValueArray>(size_for(capacity), capacity);
  }
  static ValueArray* create(Heap& heap, std::span<const Value> values, uint32_t capacity) {
    ValueArray* array = create(heap, capacity);
    copy_words(values, reinterpret_cast<Value*>(array + 1));
    return array;
  }

  uint32_t capacity() const { return word_; }
  Value at(uint32_t index) const { return values()[index]; }
  std::span<const Value> values() const { return {reinterpret_cast<const Value*>(this + 1), capacity()}; }
  void set(uint32_t index, Value value) {
    Value* slot = reinterpret_cast<Value*>(this + 1) + index;
    *slot = value;
    Heap::write_barrier(this, slot, value);
  }
  // For copying and filling. Runs the barrier for the whole array, so finish writing before anything allocates.
  Value* edit() {
    base()->write_barrier();
    return reinterpret_cast<Value*>(this + 1);
  }

  // The same values without the first, in constant time, for `shift`. This array must not be used afterwards.
  ValueArray* drop_first();
  // The cell that was allocated, inside which a trimmed array lies.
  ValueArray* base();

  void trace(Tracer& tracer) { tracer.visit_range(values()); }

 private:
  friend class Heap;
  explicit ValueArray(uint32_t capacity) : Cell(cell_kind, capacity) {}
};

}  // namespace hunch
