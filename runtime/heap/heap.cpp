// Allocation: size classes, blocks and large cells. collector.cpp frees what this file hands out.
#include "runtime/heap/heap.h"

#include <sys/mman.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>
#include <cstring>

#include "runtime/heap/chunk_supply.h"
#include "runtime/heap/collector.h"
#include "runtime/heap/gradual_marker.h"
#include "runtime/heap/system_memory.h"
#include "runtime/heap/verifier.h"
#include "runtime/objects/value_array.h"
#include "runtime/vm.h"
#include "runtime/work.h"

namespace hunch {
namespace {

constexpr size_t exact_class_count = Heap::largest_exact_size / Block::granule + 1;
// Each nearly divides a block's room.
constexpr std::array<uint16_t, Heap::size_class_count - exact_class_count> coarse_sizes = {
    288, 320, 384, 448, 512, 640, 768, 896, 1088, 1296, 1552, 1808, 2176, 2512, 2720, 3264, 4096, 5456, 6544, 8192};
constexpr size_t largest_cell_remembered_whole = 512;
constexpr size_t max_remembered_slots = 1 << 20;

size_t size_class_for(size_t bytes) {
  if (bytes <= Heap::largest_exact_size) return Heap::round_size(bytes) / Block::granule;
  return exact_class_count + (std::ranges::lower_bound(coarse_sizes, bytes) - coarse_sizes.begin());
}

size_t cell_size_of(size_t size_class) {
  return size_class < exact_class_count ? size_class * Block::granule : coarse_sizes[size_class - exact_class_count];
}

// Or the end of the block. Only the first granule of a cell is ever marked.
char* next_marked_cell(Block& block, char* from) {
  if (from == block.end) return from;
  size_t granule = Block::granule_of(from);
  size_t word = granule / 64;
  uint64_t bits = block.marks[word] >> (granule % 64) << (granule % 64);
  while (bits == 0 && ++word < Block::mark_words) bits = block.marks[word];
  return bits == 0 ? block.end : block.begin + (word * 64 + std::countr_zero(bits)) * Block::granule;
}

}  // namespace

Heap::Heap(Vm& vm) : vm_(vm), chunk_supply_(std::make_unique<ChunkSupply>()) {}

Heap::~Heap() {
  gradual_marker_.reset();
  for (Block* block : large_blocks_) free_large(block);
  for (char* chunk : chunks_) munmap(chunk, Block::chunk_size);
}

void Heap::destroy_cells() { Collector(*this, Plan::Full).destroy_all(); }

void Heap::collect(Collection collection) {
  Collector(*this, collection == Collection::Full ? Plan::Full : Plan::Minor).run(Marker::OnStop::Finish);
  large_mappings_.release_spares();
}

std::vector<Cell*> Heap::list_cells() {
  collect(Collection::Full);
  std::vector<Cell*> cells;
  for_each_block([&](Block& block) {
    if (block.cell_size == 0) return;
    for (char* cell = block.begin; cell < block.end; cell += block.cell_size) {
      if (block.is_marked(cell)) cells.push_back(reinterpret_cast<Cell*>(cell));
    }
  });
  return cells;
}

void Heap::trace_exact_roots(Tracer& tracer) {
  vm_.trace(tracer);
  for (RootSet* set = root_sets_; set; set = set->next_) set->trace(tracer);
}

bool Heap::has_room_for(size_t bytes) {
  if (bytes > limit_bytes_) return false;
  if (used_bytes() + bytes > limit_bytes_) collect(Collection::Full);
  return used_bytes() + bytes <= limit_bytes_;
}

void Heap::add_external(size_t bytes) {
  external_bytes_ += bytes;
  young_external_bytes_ += bytes;
  // Ending the runs sends the next allocation down the slow path, which collects.
  if (young_external_bytes_ < nursery_bytes_) return;
  for (Run& run : runs_) run.limit = run.cursor;
}

void Heap::start_verifying() { verifier_ = std::make_unique<HeapVerifier>(*this); }

void Heap::set_stress_interval(uint32_t allocations) {
  stress_interval_ = allocations;
  for (Run& run : runs_) run.limit = run.cursor;
}

void* Heap::allocate_slow(size_t bytes) {
  if (bytes > Block::largest_small_cell) return allocate_large(bytes);
  size_t size_class = size_class_for(bytes);
  Run& run = runs_[size_class];
  if (run.cursor == run.limit) {
    collect_if_due();
    refill(size_class);
    if (WorkObserver* observer = work_observer_of(vm_)) observer->allocating(run.cursor, cell_size_of(size_class));
  }
  char* cell = run.cursor;
  run.cursor += cell_size_of(size_class);
  return cell;
}

void Heap::refill(size_t size_class) {
  SizeClass& state = size_classes_[size_class];
  while (!state.current || !claim_next_run(*state.current, runs_[size_class])) {
    state.current = take_block(size_class);
    young_blocks_.push_back(state.current);
  }
}

// This is all the sweeping that there is: unmarked cells are simply allocated over.
bool Heap::claim_next_run(Block& block, Run& run) {
  char* start = block.allocated_end;
  char* end = block.end;
  if (block.marked_count != 0 || stress_interval_ != 0) {
    while (start < block.end && block.is_marked(start)) start += block.cell_size;
    end = stress_interval_ != 0 ? std::min(start + block.cell_size, block.end) : next_marked_cell(block, start);
  }
  if (WorkObserver* observer = work_observer_of(vm_)) end = start + observer->limit_run(block.cell_size, end - start);
  block.allocated_end = end;
  if (start == end) return false;
  if (block.is_dirty) std::memset(start, 0, end - start);
  young_bytes_ += end - start;
  runs_since_full_++;
  run = {start, end};
  return true;
}

Block* Heap::take_block(size_t size_class) {
  std::vector<Block*>& available = size_classes_[size_class].available;
  std::vector<Block*>& recycled = available.empty() ? empty_blocks_ : available;
  Block* block = nullptr;
  if (!recycled.empty()) {
    block = recycled.back();
    recycled.pop_back();
    block->is_dirty = true;
  } else {
    if (fresh_cursor_ == fresh_limit_) {
      fresh_cursor_ = chunk_supply_->take();
      fresh_limit_ = fresh_cursor_ + Block::chunk_size;
      chunks_.insert(std::ranges::upper_bound(chunks_, fresh_cursor_), fresh_cursor_);
      fresh_cursor_ += Block::size;  // Past the records.
    }
    block = new (Block::of(fresh_cursor_)) Block{.heap = this, .vm = &vm_, .begin = fresh_cursor_};
    fresh_cursor_ += Block::size;
    blocks_.push_back(block);
  }
  block->size_class = static_cast<uint8_t>(size_class);
  block->cell_size = cell_size_of(size_class);
  block->end = block->begin + Block::size / block->cell_size * block->cell_size;
  block->allocated_end = block->begin;
  return block;
}

void* Heap::allocate_large(size_t bytes) {
  collect_if_due();
  bool is_mapped = bytes >= LargeMappings::smallest;
  if (is_mapped && !has_room_for(bytes)) vm_.request_interrupt(Interrupt::HeapLimit);
  young_bytes_ += bytes;
  size_t total = Block::large_cell_offset + bytes;
  auto pages = chunk_supply_->wants_huge_pages() ? LargeMappings::Pages::Huge : LargeMappings::Pages::Small;
  auto* memory = is_mapped ? large_mappings_.take(total, pages) : static_cast<char*>(std::calloc(1, total));
  if (!memory) out_of_memory();
  auto* block =
      new (memory) Block{.heap = this, .vm = &vm_, .cell_size = bytes, .begin = memory + Block::large_cell_offset};
  block->end = block->allocated_end = block->begin + bytes;
  large_blocks_.insert(std::ranges::upper_bound(large_blocks_, block), block);
  if (WorkObserver* observer = work_observer_of(vm_)) observer->allocating(block->begin, bytes);
  return block->begin;
}

void Heap::free_large(Block* block) {
  if (block->cell_size >= LargeMappings::smallest) {
    large_mappings_.give_back(reinterpret_cast<char*>(block), Block::large_cell_offset + block->cell_size);
  } else {
    std::free(block);
  }
}

Cell* Heap::find_live_cell(uintptr_t address) const {
  auto* pointer = reinterpret_cast<char*>(address);
  Block* block = Block::in_chunk(address);
  if (!std::ranges::binary_search(chunks_, reinterpret_cast<char*>(address & ~(Block::chunk_size - 1)))) {
    auto after = std::ranges::upper_bound(large_blocks_, reinterpret_cast<Block*>(address));
    if (after == large_blocks_.begin()) return nullptr;
    block = after[-1];
  }
  if (block->cell_size == 0 || pointer < block->begin || pointer >= block->end) return nullptr;
  char* start = pointer - (pointer - block->begin) % block->cell_size;
  auto* cell = reinterpret_cast<Cell*>(start);
  bool is_live = block->is_marked(cell) || (start < block->allocated_end && cell->kind() != CellKind::Free);
  return is_live ? cell : nullptr;
}

void Heap::register_destructor(Cell* cell) { destructible_.push_back(cell); }

void Heap::tenure(Cell* cell) {
  if (Block::of(cell)->mark(cell)) cell->remember();
}

// Tracing has made most of them Old again, but not one that pruning has stored into since.
void Heap::forget_changes() {
  for (Cell* cell : remembered_cells_) cell->gc_state_ = GcState::Old;
  remembered_cells_.clear();
  remembered_slots_.clear();
}

void Cell::remember() {
  gc_state_ = GcState::Remembered;
  heap().remembered_cells_.push_back(this);
}

// These two keep calls out of the usual path, which would have to save every register for them.
[[clang::preserve_most, gnu::noinline]] static void remember_trimmed_slot(Cell* owner, Value* slot, Value stored) {
  Heap::write_barrier(static_cast<ValueArray*>(owner)->base(), slot, stored);
}

[[clang::preserve_most, gnu::noinline]] static void grow_and_append(std::vector<Value*>& slots, Value* slot) {
  slots.push_back(slot);
}

void Heap::remember_slot(Cell* owner, Value* slot, Value stored) {
  if (owner->kind() == CellKind::TrimmedValueArray) return remember_trimmed_slot(owner, slot, stored);
  Block* block = Block::of(owner);
  if (block->cell_size <= largest_cell_remembered_whole) return owner->remember();
  Heap& heap = *block->heap;
  bool needs_every_edge = heap.gradual_marker_ || heap.verifier_;
  if (!stored.is_cell() || !(needs_every_edge || stored.as_cell()->is_young())) return;
  std::vector<Value*>& slots = heap.remembered_slots_;
  if (slots.size() != slots.capacity()) return slots.push_back(slot);
  if (slots.size() >= max_remembered_slots) return owner->remember();
  grow_and_append(slots, slot);
}

RootSet::RootSet(Heap& heap) : heap_(heap), next_(heap.root_sets_) {
  if (next_) next_->previous_ = this;
  heap.root_sets_ = this;
}

RootSet::~RootSet() {
  (previous_ ? previous_->next_ : heap_.root_sets_) = next_;
  if (next_) next_->previous_ = previous_;
}

}  // namespace hunch
