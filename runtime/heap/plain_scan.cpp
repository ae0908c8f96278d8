// The part of gradual marking that may run beside JavaScript.
//
// The words of a plain cell can change while they are read, so none is trusted: a word counts only if it is the address
// of an old cell, and old cells stay whole until marking is over. What a change hides from the scan is found later, for
// the change was remembered. So no order of the other thread's stores matters, and the sanitizers need not look.
// That holds for weak memory order too. All that is trusted (which cells are old, and their kinds and sizes) was
// written before this thread was last resumed, through a lock, and a word is read in one piece.
#include <bit>

#include "runtime/heap/gradual_marker.h"
#include "runtime/objects/string.h"

#define READS_RACILY [[clang::no_sanitize("thread")]]

namespace hunch {

// All of its references are strong, and lie in it as they are. An array that was shifted points into a cell.
READS_RACILY bool GradualMarker::is_plain(const Cell* cell) {
  switch (cell->kind_) {
    case CellKind::Object:
    case CellKind::Array: return __atomic_load_n(&cell->flags_, __ATOMIC_RELAXED) == 0;
    case CellKind::ValueArray:
    case CellKind::Scope:
    case CellKind::String:
    case CellKind::BigInt: return true;
    default: return false;
  }
}

READS_RACILY [[gnu::always_inline]] inline void GradualMarker::scan_words(Words words) {
  for (const uintptr_t& word : words) {
    Value value = Value::from_bits(__atomic_load_n(&word, __ATOMIC_RELAXED));
    if (value.is_hole() || !value.is_cell_or_hole()) continue;
    if (reach(value.as_cell())) push(value.as_cell());
  }
}

[[gnu::noinline]] void GradualMarker::note_shape(uint32_t id) {
  if (id >= is_shape_seen_.size()) is_shape_seen_.resize(size_t{id} * 2 + 1);
  is_shape_seen_[id] = true;
  untraced_shapes_.push_back(ShapeId{id});
}

// Gives about how many references that was.
READS_RACILY [[gnu::always_inline]] inline size_t GradualMarker::scan_cell(Cell* cell, size_t size) {
  if (!is_plain(cell)) [[unlikely]] {
    untraced_cells_.push_back(cell);
    return 1;
  }
  uint8_t flags = __atomic_load_n(&cell->flags_, __ATOMIC_RELAXED);
  if (cell->kind_ == CellKind::BigInt || (cell->kind_ == CellKind::String && !String::has_parts(flags))) return 1;
  if (cell->kind_ >= CellKind::Object) {
    uint32_t shape = __atomic_load_n(&cell->word_, __ATOMIC_RELAXED);
    if (shape >= is_shape_seen_.size() || !is_shape_seen_[shape]) [[unlikely]]
      note_shape(shape);
  }
  Words words(reinterpret_cast<const uintptr_t*>(cell + 1), (size - sizeof(Cell)) / sizeof(uintptr_t));
  if (size > Block::largest_small_cell) [[unlikely]] {
    long_cells_.push_back(words);
    return 1;
  }
  scan_words(words);
  return words.size();
}

READS_RACILY size_t GradualMarker::scan_some() {
  if (!newly_old_.empty()) return scan_newly_old();
  if (!changed_slots_.empty()) return scan_changed_slots();
  return height() == 0 ? scan_part_of_long_cell() : scan_from_stack();
}

READS_RACILY size_t GradualMarker::scan_newly_old() {
  const NewlyOld cells = newly_old_.back();
  size_t work = 0;
  for (size_t word = 0; word < cells.marks.size(); word++) {
    for (uint64_t marks = cells.marks[word]; marks != 0; marks &= marks - 1) {
      size_t granule = word * 64 + std::countr_zero(marks);
      work += scan_cell(reinterpret_cast<Cell*>(cells.block_begin + granule * Block::granule), cells.cell_size);
    }
  }
  newly_old_.pop_back();
  return work;
}

READS_RACILY size_t GradualMarker::scan_changed_slots() {
  constexpr size_t slots_per_batch = 64;
  std::span batch = std::span(changed_slots_).last(std::min(changed_slots_.size(), slots_per_batch));
  for (const Value* slot : batch) __builtin_prefetch(slot);
  for (const Value* slot : batch) scan_words({reinterpret_cast<const uintptr_t*>(slot), 1});
  changed_slots_.resize(changed_slots_.size() - batch.size());
  return batch.size();
}

READS_RACILY size_t GradualMarker::scan_part_of_long_cell() {
  constexpr size_t words_per_part = 1024;
  Words part = long_cells_.back().first(std::min(long_cells_.back().size(), words_per_part));
  long_cells_.back() = long_cells_.back().subspan(part.size());
  if (long_cells_.back().empty()) long_cells_.pop_back();
  scan_words(part);
  return part.size();
}

// Cells wait in a queue between the stack and being scanned, while their memory is fetched.
READS_RACILY size_t GradualMarker::scan_from_stack() {
  constexpr size_t words_in_usual_cell = 6;
  constexpr size_t most_cells = 512;
  constexpr size_t enough_work = 8192;
  std::array<Cell*, 32> queue{};
  size_t head = 0;
  size_t tail = 0;
  size_t work = 0;
  while (true) {
    while (tail - head < queue.size() && height() != 0 && tail < most_cells && work < enough_work) {
      top_--;
      __builtin_prefetch(*top_);
      __builtin_prefetch(*top_ + words_in_usual_cell - 1);
      __builtin_prefetch(&Block::of(*top_)->cell_size);
      queue[tail % queue.size()] = *top_;
      tail++;
    }
    if (head == tail) return work;
    Cell* cell = queue[head % queue.size()];
    head++;
    work += scan_cell(cell, Block::of(cell)->cell_size);
  }
}

}  // namespace hunch
