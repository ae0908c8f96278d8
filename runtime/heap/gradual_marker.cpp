#include "runtime/heap/gradual_marker.h"

#include "runtime/objects/object.h"
#include "runtime/objects/ordered_table.h"
#include "runtime/vm.h"

namespace hunch {

GradualMarker::GradualMarker(Heap& heap) : heap_(heap) {
  is_full_ = true;
  is_listing_ = true;
  heap.for_each_block([this](const Block& block) { unreached_.add_old_cells(block); });
  if (!heap.may_mark_in_background || Workers::most_threads_in(Lane::Marking) == 0) return;
  background_ = std::make_unique<BackgroundWork>([this] {
    if (has_plain_work()) scan_some();
    return has_plain_work();
  });
}

GradualMarker::~GradualMarker() { background_.reset(); }

void GradualMarker::pause() {
  if (background_) background_->pause();
}

// Of the references that have been listed from that height on. Gives how many there were.
[[gnu::always_inline]] inline size_t GradualMarker::keep_new_references(size_t first) {
  std::span<Cell* const> listed(bottom_ + first, top_);
  Cell** kept = bottom_ + first;
  for (Cell* cell : listed) {
    if (!reach(cell)) continue;
    *kept = cell;
    kept++;
  }
  top_ = kept;
  return listed.size();
}

// The entries of a hash table that refers to nothing else, and to all of them strongly. Empty for any other cell.
static std::span<const std::byte> strong_entries_of(Cell* cell) {
  if (auto* dictionary = cell->try_as<Dictionary>()) return std::as_bytes(dictionary->entries());
  auto* table = cell->try_as<OrderedTable>();
  return table && table->holds_entries_strongly() ? std::as_bytes(table->entries()) : std::span<const std::byte>();
}

size_t GradualMarker::trace(Cell* cell) {
  // A large table is scanned in parts, like a long array. Entries that are added meanwhile are remembered.
  std::span<const std::byte> entries = strong_entries_of(cell);
  if (entries.size() > Block::largest_small_cell) {
    long_cells_.emplace_back(reinterpret_cast<const uintptr_t*>(entries.data()), entries.size() / sizeof(uintptr_t));
    return 1;
  }
  size_t first = height();
  if (auto trace_cell = class_of_cell(cell).trace) trace_cell(cell, *this);
  return keep_new_references(first) + 1;
}

void GradualMarker::take_newly_old_cells() {
  for (const Block* block : heap_.young_blocks_) {
    UnreachedCells::Marks marks = unreached_.take_new_marks(*block);
    if (marks != UnreachedCells::Marks{}) newly_old_.push_back({block->begin, block->cell_size, marks});
  }
  for (const Block* block : heap_.large_blocks_) {
    if (unreached_.take_new_marks(*block) != UnreachedCells::Marks{}) push(reinterpret_cast<Cell*>(block->begin));
  }
}

void GradualMarker::catch_up(std::span<Cell* const> conservative_roots) {
  pause();
  take_newly_old_cells();
  for (Cell* cell : heap_.remembered_cells_) {
    if (unreached_.contains(cell)) continue;
    if (is_plain(cell)) {
      push(cell);
    } else {
      changed_cells_.push_back(cell);
    }
  }
  changed_slots_.insert(changed_slots_.end(), heap_.remembered_slots_.begin(), heap_.remembered_slots_.end());
  size_t first = height();
  visit_range(conservative_roots);
  heap_.trace_exact_roots(*this);
  keep_new_references(first);
}

// Gives how many references that was, or 0 if there is nothing but plain cells.
size_t GradualMarker::trace_next_of_the_rest() {
  auto take_last = [](auto& list) {
    auto last = list.back();
    list.pop_back();
    return last;
  };
  if (!untraced_shapes_.empty()) {
    Shape* shape = heap_.vm_.shapes[take_last(untraced_shapes_)];
    if (reach(shape)) push(shape);
    return 1;
  }
  if (!untraced_cells_.empty()) {
    Cell* cell = take_last(untraced_cells_);
    weak_holders_.note(cell, class_of_cell(cell));
    return trace(cell);
  }
  // The later that a changed cell is traced, the less often.
  return has_plain_work() || changed_cells_.empty() ? 0 : trace(take_last(changed_cells_));
}

bool GradualMarker::mark(size_t references) {
  for (size_t done = 0; done < references;) {
    size_t work = trace_next_of_the_rest();
    if (work == 0 && !has_plain_work()) return false;
    done += work == 0 ? scan_some() : work;
  }
  return true;
}

bool GradualMarker::step(size_t references) {
  pause();
  bool has_more = mark(references);
  if (background_ && has_plain_work()) background_->resume();
  return has_more;
}

bool GradualMarker::agrees_to_finish() {
  constexpr size_t references_in_short_pause = 200'000;
  bool has_more = mark(references_in_short_pause);
  if (!has_more || refusals_left_ == 0) return true;
  refusals_left_--;
  return false;
}

void GradualMarker::finish(Marker& marker) {
  mark(SIZE_MAX);
  heap_.for_each_block([this](Block& block) { unreached_.clear_their_marks(block); });
  marker.weak_holders = std::move(weak_holders_);
}

}  // namespace hunch
