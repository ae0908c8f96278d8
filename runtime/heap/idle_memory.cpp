// Gives the system back the memory that holds no cell. A running program would only ask for it again, so this is for
// when the host says that the time is right.
#include "runtime/heap/idle_memory.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>

#include "runtime/heap/chunk_supply.h"
#include "runtime/heap/heap.h"

namespace hunch {
namespace {

// The first record stands for the room that the records take.
std::span<Block> blocks_of(char* chunk) {
  return std::span(reinterpret_cast<Block*>(chunk), Block::chunk_size / Block::size).subspan(1);
}

bool is_unused(const Block& block) { return block.cell_size == 0; }

char* chunk_of(const void* address) {
  return reinterpret_cast<char*>(reinterpret_cast<uintptr_t>(address) & ~(Block::chunk_size - 1));
}

void release_unused_blocks(char* chunk) {
  madvise(chunk, Block::chunk_size, MADV_NOHUGEPAGE);  // Or the system would fill the gaps again.
  for (std::span<char> pages : unused_pages_of(chunk, getpagesize()))
    madvise(pages.data(), pages.size(), MADV_DONTNEED);
}

}  // namespace

std::vector<std::span<char>> unused_pages_of(char* chunk, size_t page_size) {
  std::vector<std::span<char>> unused;
  size_t step = std::max(Block::size, page_size);
  // The first step holds the records.
  for (char* memory = chunk + step; memory < chunk + Block::chunk_size; memory += step) {
    std::span<Block> blocks(Block::in_chunk(reinterpret_cast<uintptr_t>(memory)), step / Block::size);
    if (std::ranges::all_of(blocks, is_unused)) unused.emplace_back(memory, step);
  }
  return unused;
}

void Heap::collect_and_release_memory() {
  collect(Collection::Full);
  nursery_bytes_ = std::min(nursery_bytes_, smallest_nursery);
  remembered_cells_.shrink_to_fit();
  remembered_slots_.shrink_to_fit();
  chunk_supply_->release();

  std::vector<char*> unused_chunks;  // Sorted.
  for (char* chunk : chunks_) {
    if (std::ranges::all_of(blocks_of(chunk), is_unused)) unused_chunks.push_back(chunk);
  }
  auto is_in_unused_chunk = [&](const void* address) {
    return std::ranges::binary_search(unused_chunks, chunk_of(address));
  };
  std::erase_if(blocks_, is_in_unused_chunk);
  std::erase_if(empty_blocks_, is_in_unused_chunk);
  std::erase_if(chunks_, is_in_unused_chunk);
  if (fresh_limit_ && is_in_unused_chunk(fresh_limit_ - 1)) {
    fresh_cursor_ = nullptr;
    fresh_limit_ = nullptr;
  }
  for (char* chunk : unused_chunks) munmap(chunk, Block::chunk_size);
  for (char* chunk : chunks_) release_unused_blocks(chunk);
}

}  // namespace hunch
