// runtime/heap/collector.h: one garbage collection.
//
// The collector marks and never moves. Marks are sticky: whatever survived a collection stays marked, and is old. A
// minor collection traces from the roots and from the old cells that the write barrier remembered, and stops at every
// mark, so its cost follows what survives. A full collection clears the marks first. Nothing is swept here: the
// allocator later bumps through the unmarked cells.
// Invariant: an old cell that points to a young one is remembered, or has that slot remembered.
#pragma once

#include "runtime/heap/marker.h"

namespace hunch {

class Collector {
 public:
  static constexpr size_t smallest_nursery = 4 << 20;
  static constexpr size_t largest_nursery = 32 << 20;
  static constexpr size_t smallest_full_threshold = 24 << 20;

  Collector(Heap& heap, Collection collection) : heap_(heap), is_full_(collection == Collection::Full) {}
  // A full collection that gives up becomes a minor one. The result says which it was.
  Collection run(Marker::OnStop on_stop);
  void destroy_all();

 private:
  void scan_conservatively(const void* begin, const void* end);
  void find_conservative_roots();
  template <class Visit>
  void for_each_block(Visit visit);
  bool mark_everything(Marker::OnStop on_stop);
  void mark_young_cells();
  bool mark_from_roots(Marker& marker);
  void prune_weak_references(std::span<Cell* const> holders);
  void run_destructors();
  void recycle_blocks();
  void recycle_large_blocks();
  void plan_next_collection(size_t old_bytes_before);

  Heap& heap_;
  bool is_full_;
  std::vector<Cell*> conservative_roots_;
};

}  // namespace hunch
