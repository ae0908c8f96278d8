// The part of gradual marking that may run beside JavaScript.
//
// The words of a plain cell can change while they are read, so none is trusted: a word counts only if it is the address
// of an old cell, and old cells stay whole until marking is over. What a change hides from the scan is found later, for
// the change was remembered. So no order of the other thread's stores matters, and the sanitizers need not look.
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

// Most references lead into `own_chunk`, which is 0 for a large cell.
READS_RACILY [[gnu::always_inline]] inline void GradualMarker::scan_words(Words words, uintptr_t own_chunk) {
  constexpr uintptr_t address_space_end = uintptr_t{1} << 47;
  for (const uintptr_t& word : words) {
    uintptr_t address = __atomic_load_n(&word, __ATOMIC_RELAXED);
    if (address < Block::chunk_size || address >= address_space_end) continue;
    bool may_be_small_cell = address % Block::granule == 0;
    uintptr_t home = may_be_small_cell ? address & ~(Block::chunk_size - 1) : address;
    auto* cell = reinterpret_cast<Cell*>(address);
    if (home != own_chunk && !known_memory_.contains(home)) continue;
    if (!reach(cell)) continue;
    push(cell);
  }
}

// Gives about how many references that was.
READS_RACILY [[gnu::always_inline]] inline size_t GradualMarker::scan_cell(Cell* cell) {
  if (!is_plain(cell)) {
    untraced_cells_.push_back(cell);
    return 1;
  }
  uint8_t flags = __atomic_load_n(&cell->flags_, __ATOMIC_RELAXED);
  if (cell->kind_ == CellKind::BigInt || (cell->kind_ == CellKind::String && !String::has_parts(flags))) return 1;
  if (cell->kind_ >= CellKind::Object) {
    uint32_t shape = __atomic_load_n(&cell->word_, __ATOMIC_RELAXED);
    if (shape >= is_shape_seen_.size()) is_shape_seen_.resize(size_t{shape} * 2);
    if (!is_shape_seen_[shape]) {
      is_shape_seen_[shape] = true;
      untraced_shapes_.push_back(ShapeId{shape});
    }
  }
  const Block& block = *Block::of(cell);
  Words words(reinterpret_cast<const uintptr_t*>(cell + 1), (block.cell_size - sizeof(Cell)) / sizeof(uintptr_t));
  if (block.is_large()) {
    long_cells_.push_back(words);
    return 1;
  }
  scan_words(words, reinterpret_cast<uintptr_t>(cell) & ~(Block::chunk_size - 1));
  return words.size();
}

// A few cells at a time, so that the memory of one is fetched while another is scanned.
READS_RACILY size_t GradualMarker::scan_some() {
  if (height() == 0) {
    constexpr size_t words_per_part = 1024;
    Words part = long_cells_.back().first(std::min(long_cells_.back().size(), words_per_part));
    long_cells_.back() = long_cells_.back().subspan(part.size());
    if (long_cells_.back().empty()) long_cells_.pop_back();
    scan_words(part, 0);
    return part.size();
  }
  constexpr size_t words_in_usual_cell = 6;
  std::array<Cell*, 32> batch{};
  size_t count = std::min(batch.size(), height());
  top_ -= count;
  for (size_t i = 0; i < count; i++) {
    batch[i] = top_[i];
    __builtin_prefetch(batch[i]);
    __builtin_prefetch(batch[i] + words_in_usual_cell - 1);
  }
  size_t work = 0;
  for (Cell* cell : std::span(batch).first(count)) work += scan_cell(cell);
  return work;
}

}  // namespace hunch
