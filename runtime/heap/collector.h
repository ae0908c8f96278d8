// runtime/heap/collector.h: one garbage collection.
//
// The collector marks and never moves. Marks are sticky: whatever survived a collection stays marked, and is old. A
// minor collection traces from the roots and from the old cells that the write barrier remembered, and stops at every
// mark, so its cost follows what survives. A full collection clears the marks first. Nothing is swept here: the
// allocator later bumps through the unmarked cells.
// Invariant: an old cell that points to a young one is remembered, or has that slot remembered.
#pragma once

#include <unordered_map>

#include "runtime/heap/heap.h"

namespace hunch {

// The tracer that `trace_ephemerons` is given.
class EphemeronTracer : public Tracer {
 public:
  // Visits `value` if and when `key` is marked. So a chain of entries takes one pass, in whatever order they lie.
  void visit_if_alive(const Cell* key, Value value) {
    if (key->is_marked()) return visit(value);
    if (value.is_cell() && !value.as_cell()->is_marked()) waiting_.emplace(key, value.as_cell());
  }

 private:
  friend class Collector;
  std::unordered_multimap<const Cell*, Cell*> waiting_;
};

class Collector {
 public:
  static constexpr size_t chunk_size = 2 << 20;
  static constexpr size_t smallest_nursery = 4 << 20;
  static constexpr size_t largest_nursery = 32 << 20;
  static constexpr size_t smallest_full_threshold = 24 << 20;

  Collector(Heap& heap, Collection collection) : heap_(heap) { tracer_.is_full_ = collection == Collection::Full; }
  void run();
  void destroy_all();

 private:
  const CellClass& class_of_cell(Cell* cell) const;
  Cell* find_live_cell(uintptr_t address) const;
  void scan_conservatively(const void* begin, const void* end);
  void find_conservative_roots();
  void clear_marks();
  void mark_from_roots();
  void trace_cell(Cell* cell);
  void drain();
  void process_weak_references();
  void run_destructors();
  void recycle_blocks();
  void recycle_large_blocks();
  void plan_next_collection(size_t old_bytes_before);

  Heap& heap_;
  EphemeronTracer tracer_;
  std::vector<Cell*> conservative_roots_;
  std::vector<Cell*> cells_to_prune_;
  std::vector<Cell*> ephemeron_tables_;
};

}  // namespace hunch
