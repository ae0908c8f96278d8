#include "runtime/heap/mappings.h"

#include <sys/mman.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "runtime/heap/block.h"
#include "runtime/heap/system_memory.h"

namespace hunch {
namespace {

constexpr size_t most_spare_bytes = 32 << 20;

char* map_memory(size_t bytes) {
  void* mapping = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapping == MAP_FAILED) out_of_memory();
  return static_cast<char*>(mapping);
}

// Sizes that are nearly the same share their mappings. Pages that a cell does not reach are never touched.
size_t mapped_size(size_t bytes) {
  size_t step = std::min(std::bit_floor(bytes) / 8, Block::chunk_size);
  return (bytes + step - 1) / step * step;
}

}  // namespace

void PageChoice::count_huge_chunk(std::chrono::nanoseconds wait) {
  if (wait <= longest_fair_wait) {
    next_break_ = shortest_break;
    return;
  }
  chunks_to_wait_ = next_break_;
  next_break_ *= 2;
}

void Mappings::fill_with_pages(char* chunk) {
  if (!pages_.wants_huge()) {
    madvise(chunk, Block::chunk_size, MADV_POPULATE_WRITE);
    return pages_.count_small_chunk();
  }
  madvise(chunk, Block::chunk_size, MADV_HUGEPAGE);
  auto start = std::chrono::steady_clock::now();
  *static_cast<volatile char*>(chunk) = 0;
  pages_.count_huge_chunk(std::chrono::steady_clock::now() - start);
}

char* Mappings::take_chunk() {
  char* start = map_memory(2 * Block::chunk_size);
  size_t lead = -reinterpret_cast<uintptr_t>(start) & (Block::chunk_size - 1);
  if (lead != 0) munmap(start, lead);
  munmap(start + lead + Block::chunk_size, Block::chunk_size - lead);
  char* chunk = start + lead;
  // Not the first: a short script would pay for clearing all of it.
  if (std::exchange(has_given_chunk_, true)) fill_with_pages(chunk);
  return chunk;
}

char* Mappings::take_large(size_t bytes) {
  size_t size = mapped_size(bytes);
  auto spare = std::ranges::find(spares_, size, &std::span<char>::size);
  if (spare == spares_.end()) {
    char* memory = map_memory(size);
    if (pages_.wants_huge()) madvise(memory, size, MADV_HUGEPAGE);
    return memory;
  }
  char* memory = spare->data();
  spares_.erase(spare);
  spare_bytes_ -= size;
  std::memset(memory, 0, bytes);
  return memory;
}

void Mappings::give_back_large(char* memory, size_t bytes) {
  size_t size = mapped_size(bytes);
  if (spare_bytes_ + size > most_spare_bytes) {
    munmap(memory, size);
    return;
  }
  spares_.emplace_back(memory, size);
  spare_bytes_ += size;
}

void Mappings::release_spares() {
  for (std::span<char> spare : spares_) munmap(spare.data(), spare.size());
  spares_.clear();
  spare_bytes_ = 0;
}

}  // namespace hunch
