// runtime/heap/collector.h: one garbage collection.
//
// The collector marks and never moves. Marks are sticky: whatever survived a collection stays marked, and is old. A
// minor collection traces from the roots and from the old cells that the write barrier remembered, and stops at every
// mark, so its cost follows what survives. A full collection clears the marks first, or takes those of a GradualMarker.
// Nothing is swept here: the allocator later bumps through the unmarked cells.
// Invariant: an old cell that points to a young one is remembered, or has that slot remembered.
#pragma once

#include "runtime/heap/marker.h"

namespace hunch {

class Collector {
 public:
  Collector(Heap& heap, Heap::Plan plan) : heap_(heap), plan_(plan), is_full_(plan == Heap::Plan::Full) {}
  // A full collection that gives up becomes a minor one. The result says which it was.
  Collection run(Marker::OnStop on_stop);
  void destroy_all();

 private:
  void scan_conservatively(const void* begin, const void* end);
  void find_conservative_roots();
  bool mark_everything(Marker::OnStop on_stop);
  void mark_young_cells();
  void keep_young_cells();
  bool mark_from_roots(Marker& marker);
  bool is_meant_to_finish_marking() const;
  void finish_gradual_marking();
  bool settle_weak_references(Marker& marker);
  void run_destructors();
  void recycle_blocks();
  void recycle_large_blocks();

  Heap& heap_;
  const Heap::Plan plan_;
  bool is_full_;
  std::vector<Cell*> conservative_roots_;
};

}  // namespace hunch
