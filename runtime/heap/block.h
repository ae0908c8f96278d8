// runtime/heap/block.h: an aligned piece of memory that holds cells of one size, or one large cell.
// Invariant: a cell is live if it is marked, or if it lies below `allocated_end`.
#pragma once

#include "runtime/heap/cell.h"

namespace hunch {

struct Block {
  static constexpr size_t size = 32 * 1024;
  static constexpr size_t granule = 16;
  static constexpr size_t header_size = 320;
  static constexpr size_t largest_small_cell = 8096;
  static constexpr size_t mark_words = size / granule / 64;

  static Block* of(const void* cell) {
    return reinterpret_cast<Block*>(reinterpret_cast<uintptr_t>(cell) & ~(size - 1));
  }
  static size_t granule_of(const void* cell) { return (reinterpret_cast<uintptr_t>(cell) & (size - 1)) / granule; }

  char* begin() { return reinterpret_cast<char*>(this) + header_size; }
  bool is_large() const { return cell_size > largest_small_cell; }
  bool is_marked(const void* cell) const { return (marks[granule_of(cell) / 64] >> (granule_of(cell) % 64)) & 1; }
  // Returns whether the mark is new.
  bool mark(const void* cell) {
    uint64_t& word = marks[granule_of(cell) / 64];
    uint64_t bit = uint64_t{1} << (granule_of(cell) % 64);
    if (word & bit) return false;
    word |= bit;
    return true;
  }

  uint64_t marks[mark_words];  // Sticky: a mark stays until the next full collection, and means "old".
  Heap* heap;
  Vm* vm;
  size_t cell_size;     // 0 while the block is unused.
  char* end;            // After the last whole cell.
  char* allocated_end;  // How far the allocator has come since the last collection.
  uint32_t marked_count;
  uint8_t size_class;
  bool is_dirty;  // Its free memory may not be zero.
};
static_assert(sizeof(Block) <= Block::header_size);

inline Heap& Cell::heap() const { return *Block::of(this)->heap; }
inline Vm& Cell::vm() const { return *Block::of(this)->vm; }
inline bool Cell::is_marked() const { return Block::of(this)->is_marked(this); }

}  // namespace hunch
