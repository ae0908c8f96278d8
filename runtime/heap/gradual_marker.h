// runtime/heap/gradual_marker.h: finds the old cells that are still alive, while JavaScript goes on.
//
// It keeps its own record, as minor collections go on using the sticky ones. It passes over young cells, and needs no
// barrier of its own: each minor collection hands it the old cells that have changed, and it traces those again.
// Cells that get old meanwhile are taken to be alive. They are scanned first, in order, while they are in the cache.
// Plain cells are scanned on another thread, if there is a processor for it. The rest wait for a `step`.
// Invariant: a cell that it has traced, and that points to one that it has not reached, is remembered.
#pragma once

#include "runtime/heap/marker.h"
#include "runtime/heap/unreached_cells.h"
#include "runtime/threads/background_work.h"

namespace hunch {

class GradualMarker : private Tracer {
 public:
  explicit GradualMarker(Heap& heap);
  ~GradualMarker();

  bool is_working_in_background() const { return background_ && !background_->is_paused(); }
  // Call at the end of each minor collection's marking, when no live cell is young. The next step resumes the other
  // thread.
  void catch_up(std::span<Cell* const> conservative_roots);
  // Follows about that many references. Returns whether any are left.
  bool step(size_t references);
  // Call right after `catch_up`. Young cells may have hidden much of the heap from it, such as a tree with a new root.
  // So it does a short pause's worth of work, and declines if that was not all, but only a few times.
  bool agrees_to_finish();
  // Call right after `catch_up`. It unmarks what it has not reached, and `marker` takes over what is weak.
  void finish(Marker& marker);

 private:
  using Words = std::span<const uintptr_t>;
  // The cells of one block that one minor collection has made old.
  struct NewlyOld {
    char* block_begin;
    size_t cell_size;
    UnreachedCells::Marks marks;
  };

  void pause();
  void take_newly_old_cells();
  // Returns whether the cell is old, and had not been reached before.
  bool reach(const Cell* cell) { return unreached_.remove(reinterpret_cast<uintptr_t>(cell)); }
  size_t keep_new_references(size_t first);
  size_t trace(Cell* cell);
  size_t trace_next_of_the_rest();
  bool mark(size_t references);
  size_t height() const { return top_ - bottom_; }

  // plain_scan.cpp: all that the other thread runs.
  static bool is_plain(const Cell* cell);
  bool has_plain_work() const {
    return height() != 0 || !long_cells_.empty() || !newly_old_.empty() || !changed_slots_.empty();
  }
  size_t scan_some();
  size_t scan_newly_old();
  size_t scan_changed_slots();
  size_t scan_part_of_long_cell();
  size_t scan_from_stack();
  size_t scan_cell(Cell* cell, size_t size);
  void note_shape(uint32_t id);
  void scan_words(Words words);

  Heap& heap_;
  UnreachedCells unreached_;       // As of the last minor collection.
  std::vector<Words> long_cells_;  // What is left of each.
  std::vector<NewlyOld> newly_old_;
  std::vector<const Value*> changed_slots_;
  // These three wait for JavaScript to stand still.
  std::vector<Cell*> untraced_cells_;
  std::vector<Cell*> changed_cells_;
  std::vector<ShapeId> untraced_shapes_;
  std::vector<uint8_t> is_shape_seen_;
  WeakHolders weak_holders_;
  int refusals_left_ = 4;
  std::unique_ptr<BackgroundWork> background_;
};

}  // namespace hunch
