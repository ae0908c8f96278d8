#include "runtime/heap/collector.h"

#include <algorithm>
#include <bit>
#include <chrono>
#include <cstdlib>
#include <cstring>

#include "runtime/activity.h"
#include "runtime/vm.h"

namespace hunch {

Tracer::~Tracer() { std::free(static_cast<void*>(bottom_)); }

void Tracer::grow() {
  size_t count = top_ - bottom_;
  size_t capacity = std::max<size_t>(count * 2, 4096);
  bottom_ = static_cast<Cell**>(std::realloc(static_cast<void*>(bottom_), capacity * sizeof(Cell*)));
  HUNCH_CHECK(bottom_);
  top_ = bottom_ + count;
  limit_ = bottom_ + capacity;
}

void Collector::run() {
  ActivityScope activity(heap_.vm_, Activity::Collecting);
  auto start = std::chrono::steady_clock::now();
  HeapStatistics& statistics = heap_.statistics_;
  statistics.peak_bytes = std::max(statistics.peak_bytes, heap_.used_bytes());
  size_t old_bytes_before = heap_.old_bytes_;

  find_conservative_roots();  // First, because it needs the old marks to tell live cells from free ones.
  if (tracer_.is_full()) clear_marks();
  mark_from_roots();
  if (tracer_.is_full()) process_weak_references();
  run_destructors();
  recycle_blocks();
  recycle_large_blocks();

  // Whoever holds a new cell may still be filling it in without a barrier, so the next collection looks again.
  for (Cell* cell : conservative_roots_) {
    if (!Block::of(cell)->is_large()) cell->write_barrier();
  }
  plan_next_collection(old_bytes_before);
  (tracer_.is_full() ? statistics.full_collections : statistics.minor_collections)++;
  statistics.nanoseconds += std::chrono::nanoseconds(std::chrono::steady_clock::now() - start).count();
}

const CellClass& Collector::class_of_cell(Cell* cell) const {
  if (cell->kind() == CellKind::CustomCell) return *static_cast<CustomCell*>(cell)->custom_class;
  if (cell->kind() == CellKind::CustomObject) return *static_cast<CustomObject*>(cell)->custom_class;
  return *heap_.classes_[static_cast<size_t>(cell->kind())];
}

Cell* Collector::find_live_cell(uintptr_t address) const {
  auto* pointer = reinterpret_cast<char*>(address);
  Block* block = Block::of(pointer);
  if (!std::ranges::binary_search(heap_.chunks_, reinterpret_cast<char*>(address & ~(chunk_size - 1)))) {
    auto after = std::ranges::upper_bound(heap_.large_blocks_, block);
    if (after == heap_.large_blocks_.begin()) return nullptr;
    block = after[-1];
  }
  if (block->cell_size == 0 || pointer < block->begin() || pointer >= block->end) return nullptr;
  char* start = pointer - (pointer - block->begin()) % block->cell_size;
  auto* cell = reinterpret_cast<Cell*>(start);
  bool is_live = block->is_marked(cell) || (start < block->allocated_end && cell->kind() != CellKind::Free);
  return is_live ? cell : nullptr;
}

[[clang::no_sanitize("address", "thread")]] void Collector::scan_conservatively(const void* begin, const void* end) {
  constexpr uintptr_t address_space_end = uintptr_t{1} << 47;
  for (const auto* word = static_cast<const uintptr_t*>(begin);
       reinterpret_cast<uintptr_t>(word) + sizeof(*word) <= reinterpret_cast<uintptr_t>(end); word++) {
    uintptr_t address = *word;
    if (address < chunk_size || address >= address_space_end) continue;
    Cell* cell = find_live_cell(address);
    if (cell) conservative_roots_.push_back(cell);
    if (cell && reinterpret_cast<uintptr_t>(cell) != address) continue;
    // A compiled loop over values or characters may keep only a pointer to their end.
    Cell* before = find_live_cell(address - 1);
    if (before && (before->kind() == CellKind::ValueArray || before->kind() == CellKind::String)) {
      conservative_roots_.push_back(before);
    }
  }
}

[[gnu::noinline]] void Collector::find_conservative_roots() {
  __builtin_unwind_init();  // Puts the callee-saved registers on the stack.
  const void* stack_pointer = nullptr;
  asm volatile("mov %%rsp, %0" : "=r"(stack_pointer));
  Vm& vm = heap_.vm_;
  scan_conservatively(stack_pointer, reinterpret_cast<const void*>(vm.native_stack_base));
  scan_conservatively(vm.stack_base, vm.stack_top);
  for (RootSet* set = heap_.root_sets_; set; set = set->next_) {
    RootSet::Words words = set->conservative_roots();
    scan_conservatively(words.begin, words.end);
  }
}

void Collector::clear_marks() {
  for (Block* block : heap_.blocks_) std::ranges::fill(block->marks, 0);
  for (Block* block : heap_.large_blocks_) std::ranges::fill(block->marks, 0);
  heap_.remembered_cells_.clear();
  heap_.remembered_slots_.clear();
  heap_.old_destructible_count_ = 0;
}

void Collector::mark_from_roots() {
  for (Cell* cell : heap_.remembered_cells_) trace_cell(cell);
  for (Value* slot : heap_.remembered_slots_) tracer_.visit(*slot);
  heap_.remembered_cells_.clear();
  heap_.remembered_slots_.clear();
  tracer_.visit_range(conservative_roots_);
  heap_.vm_.trace(tracer_);
  for (RootSet* set = heap_.root_sets_; set; set = set->next_) set->trace(tracer_);
  drain();
}

[[gnu::always_inline]] inline void Collector::trace_cell(Cell* cell) {
  cell->gc_state_ = GcState::Old;
  const CellClass& type = class_of_cell(cell);
  if (type.trace) type.trace(cell, tracer_);
  if (!tracer_.is_full()) return;
  if (type.prune) cells_to_prune_.push_back(cell);
  if (type.trace_ephemerons) ephemeron_tables_.push_back(cell);
  if (tracer_.waiting_.empty()) return;
  for (auto [entry, end] = tracer_.waiting_.equal_range(cell); entry != end; ++entry) tracer_.visit(entry->second);
}

void Collector::drain() {
  // Cells wait in a short queue between the stack and being traced, while their memory is fetched.
  constexpr size_t queue_size = 8;
  Cell* queue[queue_size];
  size_t head = 0;
  size_t tail = 0;
  while (true) {
    while (tail - head < queue_size && tracer_.top_ != tracer_.bottom_) {
      Cell* cell = *--tracer_.top_;
      __builtin_prefetch(cell, 1);
      queue[tail++ % queue_size] = cell;
    }
    if (head == tail) return;
    trace_cell(queue[head++ % queue_size]);
  }
}

void Collector::process_weak_references() {
  for (size_t i = 0; i < ephemeron_tables_.size(); i++) {
    class_of_cell(ephemeron_tables_[i]).trace_ephemerons(ephemeron_tables_[i], tracer_);
    drain();
  }
  for (Cell* cell : cells_to_prune_) class_of_cell(cell).prune(cell);
  for (RootSet* set = heap_.root_sets_; set; set = set->next_) set->prune();
  heap_.vm_.interned.prune();
  heap_.vm_.shapes.prune();
}

void Collector::run_destructors() {
  std::vector<Cell*>& cells = heap_.destructible_;
  size_t kept = heap_.old_destructible_count_;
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
  for (Cell* cell : heap_.destructible_) class_of_cell(cell).destroy(cell);
  heap_.destructible_.clear();
}

void Collector::recycle_blocks() {
  for (size_t i = 0; i < Heap::size_class_count; i++) {
    heap_.runs_[i] = {};
    heap_.size_classes_[i].current = nullptr;
    if (tracer_.is_full()) heap_.size_classes_[i].available.clear();
  }
  // Survivors cut a block into short runs, which are slow to allocate in. So it rests until the next full collection,
  // unless much memory is lying idle already. One that is three quarters full always does.
  size_t resting = heap_.blocks_.size() - heap_.empty_blocks_.size() - heap_.young_blocks_.size();
  bool can_spare = !tracer_.is_full() && resting * Block::size < heap_.old_bytes_ + smallest_nursery;
  size_t most_occupied = can_spare ? Block::size / 32 : Block::size * 3 / 4;
  for (Block* block : tracer_.is_full() ? heap_.blocks_ : heap_.young_blocks_) {
    if (block->cell_size == 0) continue;
    uint32_t marked = 0;
    for (uint64_t word : block->marks) marked += std::popcount(word);
    heap_.old_bytes_ += (static_cast<size_t>(marked) - block->marked_count) * block->cell_size;
    block->marked_count = marked;
    block->allocated_end = block->begin();
    if (marked == 0) {
      block->cell_size = 0;
      heap_.empty_blocks_.push_back(block);
    } else if (marked * block->cell_size < most_occupied) {
      heap_.size_classes_[block->size_class].available.push_back(block);
    }
  }
  heap_.young_blocks_.clear();
}

void Collector::recycle_large_blocks() {
  std::erase_if(heap_.large_blocks_, [this](Block* block) {
    uint32_t marked = block->is_marked(block->begin());
    heap_.old_bytes_ += (static_cast<size_t>(marked) - block->marked_count) * block->cell_size;
    block->marked_count = marked;
    if (marked == 0) heap_.free_large(block);
    return marked == 0;
  });
}

void Collector::plan_next_collection(size_t old_bytes_before) {
  if (tracer_.is_full()) {
    // A small heap may double, and a large one grow by half.
    size_t live = heap_.old_bytes_ + heap_.external_bytes_;
    heap_.full_threshold_bytes_ =
        std::max(smallest_full_threshold, live + std::max(live / 2, std::min(live, 2 * smallest_full_threshold)));
  } else {
    // A small nursery stays in the cache. A large one gives cells more time to die, and scans the roots less often.
    size_t survived = heap_.old_bytes_ - old_bytes_before + conservative_roots_.size() * Block::granule;
    size_t& nursery = heap_.nursery_bytes_;
    if (survived > nursery / 16) nursery = std::min(nursery * 2, std::min(largest_nursery, heap_.limit_bytes_ / 4));
    if (survived < nursery / 128) nursery = std::max(nursery / 2, smallest_nursery);
  }
  heap_.young_bytes_ = 0;
  heap_.young_external_bytes_ = 0;
  // Near the limit, look again soon: a host may run scripts over and over in an engine that is already full.
  constexpr size_t least_room = 256 << 10;
  size_t room = heap_.limit_bytes_ - std::min(heap_.limit_bytes_, heap_.used_bytes());
  heap_.nursery_bytes_ = std::min(heap_.nursery_bytes_, std::max(room, least_room));
}

}  // namespace hunch
