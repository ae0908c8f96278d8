#include "runtime/heap/unreached_cells.h"

#include <algorithm>

namespace hunch {

void UnreachedCells::add_old_cells(const Block& block) {
  auto begin = reinterpret_cast<uintptr_t>(block.begin);
  if (block.is_large()) {
    if (block.is_marked(block.begin)) is_large_cell_unreached_[begin] = true;
    return;
  }
  ChunkBits& chunk = find_or_add_chunk(begin);
  std::ranges::copy(block.marks, &chunk.old[word_of(begin)]);
  std::ranges::copy(block.marks, &chunk.unreached[word_of(begin)]);
}

UnreachedCells::Marks UnreachedCells::take_new_marks(const Block& block) {
  auto begin = reinterpret_cast<uintptr_t>(block.begin);
  Marks marks = std::to_array(block.marks);
  if (block.is_large()) {
    bool is_new = block.is_marked(block.begin) && is_large_cell_unreached_.try_emplace(begin, false).second;
    return is_new ? marks : Marks{};
  }
  uint64_t* old = &find_or_add_chunk(begin).old[word_of(begin)];
  for (size_t i = 0; i < Block::mark_words; i++) {
    marks[i] &= ~old[i];
    old[i] = block.marks[i];
  }
  return marks;
}

bool UnreachedCells::contains(const Cell* cell) {
  auto address = reinterpret_cast<uintptr_t>(cell);
  if (address % Block::granule != 0) return is_large_cell_unreached_.at(address);
  return (find_chunk(address)->unreached[word_of(address)] & bit_of(address)) != 0;
}

void UnreachedCells::clear_their_marks(Block& block) {
  auto begin = reinterpret_cast<uintptr_t>(block.begin);
  if (block.is_large()) {
    if (remove_large(begin)) std::ranges::fill(block.marks, 0);
    return;
  }
  const ChunkBits* chunk = find_chunk(begin);
  for (size_t i = 0; i < Block::mark_words; i++) block.marks[i] &= ~chunk->unreached[word_of(begin) + i];
}

UnreachedCells::ChunkBits* UnreachedCells::look_up_chunk(uintptr_t number) {
  auto found = chunks_.find(number);
  ChunkBits* bits = found == chunks_.end() ? nullptr : found->second.get();
  recent_chunks_[number % recent_chunks_.size()] = {number, bits};
  return bits;
}

UnreachedCells::ChunkBits& UnreachedCells::find_or_add_chunk(uintptr_t address) {
  if (ChunkBits* chunk = find_chunk(address)) return *chunk;
  uintptr_t number = address / Block::chunk_size;
  chunks_[number] = std::make_unique<ChunkBits>();
  return *look_up_chunk(number);
}

bool UnreachedCells::remove_large(uintptr_t word) {
  if (word % Block::granule != Block::large_cell_offset % Block::granule) return false;
  auto found = is_large_cell_unreached_.find(word);
  if (found == is_large_cell_unreached_.end() || !found->second) return false;
  found->second = false;
  return true;
}

}  // namespace hunch
