// runtime/heap/block.h: the record of a piece of memory that holds cells of one size, or one large cell.
//
//   chunk, aligned to 2 MB:   | 64 records | block 1 | block 2 | ... | block 63 |
//   large cell:               | record | cell |        at an address that no small cell has: 8 past a granule
//
// The records lie together, and not each at the start of its block, where all would compete for one set of the cache.
// Invariant: a cell is live if it is marked, or if it lies below `allocated_end`.
#pragma once

#include "runtime/heap/cell.h"

namespace hunch {

struct Block {
  static constexpr size_t size = 32 * 1024;
  static constexpr size_t chunk_size = 2 << 20;
  static constexpr size_t granule = 16;
  static constexpr size_t large_cell_offset = 328;
  static constexpr size_t largest_small_cell = 8192;
  static constexpr size_t mark_words = size / granule / 64;

  static Block* in_chunk(uintptr_t address) {
    return reinterpret_cast<Block*>(address & ~(chunk_size - 1)) + address % chunk_size / size;
  }
  static Block* of(const void* cell) {
    auto address = reinterpret_cast<uintptr_t>(cell);
    if (address & granule / 2) [[unlikely]]
      return reinterpret_cast<Block*>(address - large_cell_offset);
    return in_chunk(address);
  }
  static size_t granule_of(const void* cell) { return (reinterpret_cast<uintptr_t>(cell) & (size - 1)) / granule; }

  bool is_large() const { return cell_size > largest_small_cell; }
  bool is_marked(const void* cell) const { return (marks[granule_of(cell) / 64] >> (granule_of(cell) % 64)) & 1; }
  // Returns whether the mark is new.
  bool mark(const void* cell, bool is_shared = false) {
    uint64_t& word = marks[granule_of(cell) / 64];
    uint64_t bit = uint64_t{1} << (granule_of(cell) % 64);
    if (__atomic_load_n(&word, __ATOMIC_RELAXED) & bit) return false;
    if (is_shared) return !(__atomic_fetch_or(&word, bit, __ATOMIC_RELAXED) & bit);
    word |= bit;
    return true;
  }

  uint64_t marks[mark_words];  // Sticky: a mark stays until the next full collection, and means "old".
  Heap* heap;
  Vm* vm;
  size_t cell_size;  // 0 while the block is unused.
  char* begin;
  char* end;            // After the last whole cell.
  char* allocated_end;  // How far the allocator has come since the last collection.
  size_t marked_count;
  uint8_t size_class;
  bool is_dirty;  // Its free memory may not be zero.
};
static_assert(sizeof(Block) + Block::granule / 2 == Block::large_cell_offset && sizeof(Block) % 64 == 0);
static_assert(Block::chunk_size / Block::size * sizeof(Block) <= Block::size);

inline Heap& Cell::heap() const { return *Block::of(this)->heap; }
inline Vm& Cell::vm() const { return *Block::of(this)->vm; }
inline bool Cell::is_marked() const { return Block::of(this)->is_marked(this); }

}  // namespace hunch
