#include "runtime/heap/collector.h"

#include <algorithm>
#include <array>
#include <bit>
#include <chrono>

#include "runtime/activity.h"
#include "runtime/heap/gradual_marker.h"
#include "runtime/heap/verifier.h"
#include "runtime/target.h"
#include "runtime/vm.h"

namespace hunch {

Collection Collector::run(Marker::OnStop on_stop) {
  ActivityScope activity(heap_.vm_, Activity::Collecting);
  auto start = std::chrono::steady_clock::now();
  HeapStatistics& statistics = heap_.statistics_;
  statistics.peak_bytes = std::max(statistics.peak_bytes, heap_.used_bytes());
  size_t recently_promoted = is_meant_to_finish_marking() ? heap_.growth_during_marking() : 0;
  size_t old_bytes_before = heap_.old_bytes_;
  heap_.bytes_since_full_ += heap_.young_bytes_;

  if (heap_.verifier_) heap_.verifier_->check_before(is_full_ ? Collection::Full : Collection::Minor);
  find_conservative_roots();  // First, because it needs the old marks to tell live cells from free ones.
  if (is_full_) heap_.gradual_marker_.reset();
  is_full_ = is_full_ && mark_everything(on_stop);
  if (plan_ == Heap::Plan::KeepAll) {
    keep_young_cells();
  } else if (!is_full_) {
    mark_young_cells();
  }
  if (plan_ == Heap::Plan::StartMarking) {
    heap_.gradual_marker_ = std::make_unique<GradualMarker>(heap_);
    heap_.old_at_start_of_marking_ = heap_.old_and_external_bytes();
  }
  if (heap_.gradual_marker_) heap_.gradual_marker_->catch_up(conservative_roots_);
  if (is_meant_to_finish_marking()) finish_gradual_marking();
  heap_.forget_changes();
  run_destructors();
  recycle_blocks();
  recycle_large_blocks();

  // Whoever holds a new cell may still be filling it in without a barrier, so the next collection looks again.
  for (Cell* cell : conservative_roots_) {
    if (!Block::of(cell)->is_large()) cell->write_barrier();
  }
  if (is_full_) {
    heap_.plan_next_full_collection(recently_promoted);
  } else if (plan_ == Heap::Plan::KeepAll) {
    heap_.bytes_to_keep_untraced_ -= std::min(heap_.bytes_to_keep_untraced_, heap_.young_bytes_);
  } else {
    heap_.resize_nursery(heap_.old_bytes_ - old_bytes_before, conservative_roots_.size());
  }
  heap_.begin_next_nursery();
  (is_full_ ? statistics.full_collections : statistics.minor_collections)++;
  statistics.nanoseconds += std::chrono::nanoseconds(std::chrono::steady_clock::now() - start).count();
  return is_full_ ? Collection::Full : Collection::Minor;
}

[[clang::no_sanitize("address", "thread")]] void Collector::scan_conservatively(const void* begin, const void* end) {
  auto lowest = reinterpret_cast<uintptr_t>(heap_.chunks_.front());
  if (!heap_.large_blocks_.empty()) lowest = std::min(lowest, reinterpret_cast<uintptr_t>(heap_.large_blocks_.front()));
  for (const auto* word = static_cast<const uintptr_t*>(begin);
       reinterpret_cast<uintptr_t>(word) + sizeof(*word) <= reinterpret_cast<uintptr_t>(end); word++) {
    uintptr_t address = *word;
    if (address < lowest || address >= target::address_space_end) continue;
    Cell* cell = heap_.find_live_cell(address);
    if (cell) conservative_roots_.push_back(cell);
    if (cell && reinterpret_cast<uintptr_t>(cell) != address) continue;
    // A compiled loop over values or characters may keep only a pointer to their end.
    Cell* before = heap_.find_live_cell(address - 1);
    if (before && (before->kind() == CellKind::ValueArray || before->kind() == CellKind::String)) {
      conservative_roots_.push_back(before);
    }
  }
}

// A function's own frame address would not do: it may save registers below that.
[[gnu::noinline]] static const void* address_below_caller() { return __builtin_frame_address(0); }

[[gnu::noinline]] void Collector::find_conservative_roots() {
  __builtin_unwind_init();  // Puts the callee-saved registers on the stack.
  Vm& vm = heap_.vm_;
  scan_conservatively(address_below_caller(), reinterpret_cast<const void*>(vm.native_stack_base));
  scan_conservatively(vm.stack_base, vm.stack_top);
  for (RootSet* set = heap_.root_sets_; set; set = set->next_) {
    RootSet::Words words = set->conservative_roots();
    scan_conservatively(words.begin, words.end);
  }
}

// If it gives up, the marks are as they were. The young cells that it has called old meanwhile are all alive, so the
// minor collection that follows makes that true.
bool Collector::mark_everything(Marker::OnStop on_stop) {
  std::vector<std::array<uint64_t, Block::mark_words>> old_marks;
  old_marks.reserve(heap_.blocks_.size() + heap_.large_blocks_.size());
  heap_.for_each_block([&](Block& block) {
    old_marks.push_back(std::to_array(block.marks));
    std::ranges::fill(block.marks, 0);
  });
  Marker marker(heap_, Collection::Full, on_stop);
  if (mark_from_roots(marker) && settle_weak_references(marker)) return true;
  auto saved = old_marks.begin();
  heap_.for_each_block([&](Block& block) {
    std::ranges::copy(*saved, block.marks);
    ++saved;
  });
  heap_.full_threshold_bytes_ += heap_.full_threshold_bytes_ / 4;  // Or the next allocations would try again.
  return false;
}

void Collector::mark_young_cells() {
  Marker marker(heap_, Collection::Minor, Marker::OnStop::Finish);
  marker.trace_marked_cells(heap_.remembered_cells_);
  constexpr size_t prefetch_distance = 16;
  std::span<Value* const> slots = heap_.remembered_slots_;
  for (size_t i = 0; i < slots.size(); i++) {
    if (i + prefetch_distance < slots.size()) __builtin_prefetch(slots[i + prefetch_distance]);
    marker.visit(*slots[i]);
  }
  mark_from_roots(marker);
}

// A dead cell is as safe to keep as a live one, for all that it points to was alive at the last collection, or is
// newer.
void Collector::keep_young_cells() {
  for (Block* block : heap_.young_blocks_) Marker::mark_all_in(*block);
  for (Block* block : heap_.large_blocks_) Marker::mark_all_in(*block);
}

bool Collector::mark_from_roots(Marker& marker) {
  marker.visit_range(conservative_roots_);
  heap_.trace_exact_roots(marker);
  return marker.drain();
}

bool Collector::is_meant_to_finish_marking() const {
  return plan_ == Heap::Plan::TryToFinishMarking || plan_ == Heap::Plan::FinishMarking;
}

void Collector::finish_gradual_marking() {
  if (plan_ == Heap::Plan::TryToFinishMarking && !heap_.gradual_marker_->agrees_to_finish()) return;
  Marker marker(heap_, Collection::Full, Marker::OnStop::Finish);
  heap_.gradual_marker_->finish(marker);
  heap_.gradual_marker_.reset();
  if (heap_.verifier_) heap_.verifier_->check_marks_are_complete();
  is_full_ = settle_weak_references(marker);
}

// Returns false if the marker gave up.
bool Collector::settle_weak_references(Marker& marker) {
  if (!marker.mark_ephemerons()) return false;
  for (Cell* cell : marker.weak_holders.to_prune) class_of_cell(cell).prune(cell);
  for (RootSet* set = heap_.root_sets_; set; set = set->next_) set->prune();
  heap_.vm_.interned.prune();
  heap_.vm_.shapes.prune();
  return true;
}

void Collector::run_destructors() {
  std::vector<Cell*>& cells = heap_.destructible_;
  size_t kept = is_full_ ? 0 : heap_.old_destructible_count_;
  for (size_t i = kept; i < cells.size(); i++) {
    if (cells[i]->is_marked()) {
      cells[kept++] = cells[i];
    } else {
      class_of_cell(cells[i]).destroy(cells[i]);
    }
  }
  cells.resize(kept);
  heap_.old_destructible_count_ = kept;
}

void Collector::destroy_all() {
  heap_.gradual_marker_.reset();
  for (Cell* cell : heap_.destructible_) class_of_cell(cell).destroy(cell);
  heap_.destructible_.clear();
}

void Collector::recycle_blocks() {
  for (size_t i = 0; i < Heap::size_class_count; i++) {
    heap_.runs_[i] = {};
    heap_.size_classes_[i].current = nullptr;
    if (is_full_) heap_.size_classes_[i].available.clear();
  }
  // Survivors cut a block into short runs, which are slow to allocate in. So it rests until the next full collection,
  // unless much memory is lying idle already. One that is three quarters full always does.
  bool can_spare = !is_full_ && heap_.review_broken_blocks();
  constexpr size_t few_survivors = 4;
  for (Block* block : is_full_ ? heap_.blocks_ : heap_.young_blocks_) {
    if (block->cell_size == 0) continue;
    size_t marked = 0;
    for (uint64_t word : block->marks) marked += std::popcount(word);
    heap_.old_bytes_ += (marked - block->marked_count) * block->cell_size;
    block->marked_count = marked;
    block->allocated_end = block->begin;
    if (marked == 0) {
      block->cell_size = 0;
      heap_.empty_blocks_.push_back(block);
    } else if ((!can_spare || marked <= few_survivors) && marked * block->cell_size < Block::size * 3 / 4) {
      heap_.size_classes_[block->size_class].available.push_back(block);
    }
  }
  heap_.young_blocks_.clear();
}

void Collector::recycle_large_blocks() {
  heap_.large_mappings_.release_spares();  // They have lain unused for a whole nursery.
  std::erase_if(heap_.large_blocks_, [this](Block* block) {
    size_t marked = block->is_marked(block->begin);
    heap_.old_bytes_ += (marked - block->marked_count) * block->cell_size;
    block->marked_count = marked;
    if (marked == 0) heap_.free_large(block);
    return marked == 0;
  });
}

}  // namespace hunch
