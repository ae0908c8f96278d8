// runtime/objects/value_array.h: a fixed number of values: an object's elements, its out-of-line slots, or any list.
#pragma once

#include <span>

#include "runtime/heap/heap.h"

namespace hunch {

class ValueArray : public Cell {
 public:
  static constexpr CellKind cell_kind = CellKind::ValueArray;
  static constexpr size_t size_for(uint32_t capacity) { return sizeof(Cell) + size_t{capacity} * sizeof(Value); }

  // Full of holes.
  static ValueArray* create(Heap& heap, uint32_t capacity) {
    return heap.make_sized<ValueArray>(size_for(capacity), capacity);
  }
  static ValueArray* create(Heap& heap, std::span<const Value> values, uint32_t capacity);

  uint32_t capacity() const { return word_; }
  Value at(uint32_t index) const { return values()[index]; }
  std::span<const Value> values() const { return {reinterpret_cast<const Value*>(this + 1), capacity()}; }
  void set(uint32_t index, Value value) {
    Value* slot = reinterpret_cast<Value*>(this + 1) + index;
    *slot = value;
    Heap::write_barrier(this, slot);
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
