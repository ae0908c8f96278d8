// runtime/heap/gradual_marker.h: finds the old cells that are still alive, while JavaScript goes on.
//
// It has marks of its own, as minor collections go on using the sticky ones. It passes over young cells, and needs no
// barrier of its own: each minor collection hands it the old cells that have changed, and it traces those again.
// Plain cells are scanned on another thread, if there is a processor for it. The rest wait for a `step`.
// Invariant: a cell that it has traced, and that points to one that it has not reached, is remembered.
#pragma once

#include <array>
#include <boost/unordered/unordered_flat_set.hpp>
#include <deque>

#include "runtime/heap/marker.h"
#include "runtime/threads/background_work.h"

namespace hunch {

class GradualMarker : private Tracer {
 public:
  explicit GradualMarker(Heap& heap);
  ~GradualMarker();

  bool is_working_in_background() const { return background_ && !background_->is_paused(); }
  // Call before each collection. The next step resumes the other thread.
  void pause();
  // Call at the end of each minor collection's marking, when no live cell is young.
  void catch_up(std::span<Cell* const> conservative_roots);
  // Follows about that many references. Returns whether any are left.
  bool step(size_t references);
  // Call right after `catch_up`. Young cells may have hidden much of the heap from it, such as a tree with a new root.
  // So it does a short pause's worth of work, and declines if that was not all, but only a few times.
  bool agrees_to_finish();
  // Call right after `catch_up`. Its marks replace the sticky ones, and `marker` takes over what is weak.
  void finish(Marker& marker);

 private:
  using Marks = std::array<uint64_t, Block::mark_words>;
  using Words = std::span<const uintptr_t>;

  bool has_reached(const Cell* cell) const;
  bool reach(const Cell* cell);
  size_t keep_new_references(size_t first);
  size_t trace(Cell* cell);
  size_t trace_next_of_the_rest();
  bool mark(size_t references);
  size_t height() const { return top_ - bottom_; }

  // plain_scan.cpp: all that the other thread runs.
  static bool is_plain(const Cell* cell);
  bool has_plain_work() const { return height() != 0 || !long_cells_.empty(); }
  size_t scan_some();
  size_t scan_cell(Cell* cell);
  void scan_words(Words words, uintptr_t own_chunk);

  Heap& heap_;
  std::deque<Marks> marks_;  // By a block's `gradual_marks`, counting from 1.
  // The addresses of the chunks and of the old large cells, as of the last minor collection.
  boost::unordered_flat_set<uintptr_t> known_memory_;
  std::vector<Words> long_cells_;  // What is left of each.
  // These three wait for JavaScript to stand still.
  std::vector<Cell*> untraced_cells_;
  std::vector<Cell*> changed_cells_;
  std::vector<ShapeId> untraced_shapes_;
  std::vector<bool> is_shape_seen_;
  WeakHolders weak_holders_;
  int refusals_left_ = 4;
  std::unique_ptr<BackgroundWork> background_;
};

// Returns whether the cell is old, and had not been reached before.
[[gnu::always_inline]] inline bool GradualMarker::reach(const Cell* cell) {
  Block& block = *Block::of(cell);
  if (!block.is_marked(cell)) return false;
  if (block.gradual_marks == 0) [[unlikely]] {
    marks_.emplace_back();
    block.gradual_marks = static_cast<uint32_t>(marks_.size());
  }
  size_t granule = Block::granule_of(cell);
  uint64_t& word = marks_[block.gradual_marks - 1][granule / 64];
  uint64_t bit = uint64_t{1} << (granule % 64);
  if ((word & bit) != 0) return false;
  word |= bit;
  return true;
}

}  // namespace hunch
