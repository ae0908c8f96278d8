// runtime/heap/unreached_cells.h: the old cells that gradual marking has not come to yet.
//
// It answers for any word, with one bit for each granule of a chunk, and without looking at the heap. So a marker can
// ask about words that it does not trust, and on another thread.
#pragma once

#include <array>
#include <boost/unordered/unordered_flat_map.hpp>
#include <memory>

#include "runtime/heap/block.h"

namespace hunch {

class UnreachedCells {
 public:
  using Marks = std::array<uint64_t, Block::mark_words>;

  // Before any is removed.
  void add_old_cells(const Block& block);
  // The marks that the block has gained since it was last given to either. Those cells count as reached.
  Marks take_new_marks(const Block& block);
  // Returns whether the word was the address of one of them.
  bool remove(uintptr_t word);
  // For a cell that was old when its block was last given.
  bool contains(const Cell* cell);
  void clear_their_marks(Block& block);

 private:
  static constexpr size_t words_per_chunk = Block::chunk_size / Block::size * Block::mark_words;
  using Bits = std::array<uint64_t, words_per_chunk>;
  struct ChunkBits {
    Bits unreached{};
    Bits old{};
  };
  struct RecentChunk {
    uintptr_t number = 0;
    ChunkBits* bits = nullptr;
  };

  static size_t word_of(uintptr_t address) { return address % Block::chunk_size / Block::granule / 64; }
  static uint64_t bit_of(uintptr_t address) { return uint64_t{1} << (address / Block::granule % 64); }
  // Null if the address is in no chunk that has old cells.
  ChunkBits* find_chunk(uintptr_t address) {
    uintptr_t number = address / Block::chunk_size;
    const RecentChunk& recent = recent_chunks_[number % recent_chunks_.size()];
    return recent.number == number ? recent.bits : look_up_chunk(number);
  }
  ChunkBits* look_up_chunk(uintptr_t number);
  ChunkBits& find_or_add_chunk(uintptr_t address);
  bool remove_large(uintptr_t word);

  boost::unordered_flat_map<uintptr_t, std::unique_ptr<ChunkBits>> chunks_;  // By number.
  std::array<RecentChunk, 512> recent_chunks_;
  boost::unordered_flat_map<uintptr_t, bool> is_large_cell_unreached_;
};

[[gnu::always_inline]] inline bool UnreachedCells::remove(uintptr_t word) {
  if (word % Block::granule != 0) [[unlikely]]
    return remove_large(word);
  ChunkBits* chunk = find_chunk(word);
  if (!chunk) return false;
  uint64_t& bits = chunk->unreached[word_of(word)];
  if ((bits & bit_of(word)) == 0) return false;
  bits &= ~bit_of(word);
  return true;
}

}  // namespace hunch
