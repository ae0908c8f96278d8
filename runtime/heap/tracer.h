// runtime/heap/tracer.h: what a cell shows its references to during a collection.
#pragma once

#include "runtime/heap/block.h"
#include "runtime/value.h"

namespace hunch {

class Tracer {
 public:
  Tracer() = default;
  Tracer(const Tracer&) = delete;
  ~Tracer();

  void visit(const Cell* cell) {
    if (cell && (is_listing_ || Block::of(cell)->mark(cell, is_shared_))) push(const_cast<Cell*>(cell));
  }
  void visit(Value value) {
    if (value.is_cell_or_hole()) visit(value.as_cell());
  }
  template <class T>
  void visit(const HeapField<T>& field) {
    visit(field.get());
  }
  template <class... References>
  void visit_all(const References&... references) {
    (visit(references), ...);
  }
  template <class Range>
  void visit_range(const Range& references) {
    for (const auto& reference : references) visit(reference);
  }

  // Only a full collection breaks weak references, and then calls the holder's `prune`.
  template <class Reference>
  void visit_weak(const Reference& reference) {
    if (!is_full_) visit(reference);
  }
  bool is_full() const { return is_full_; }

 protected:
  void push(Cell* cell) {
    if (top_ == limit_) [[unlikely]]
      grow();
    *top_++ = cell;
  }
  void grow();

  Cell** bottom_ = nullptr;  // The cells that are marked but not yet traced.
  Cell** top_ = nullptr;
  Cell** limit_ = nullptr;
  bool is_full_ = false;
  bool is_shared_ = false;   // Other threads are marking too.
  bool is_listing_ = false;  // Every reference is pushed, and none is marked or followed.
};

}  // namespace hunch
