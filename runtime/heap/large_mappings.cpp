#include "runtime/heap/large_mappings.h"

#include <sys/mman.h>

#include <algorithm>
#include <bit>
#include <cstring>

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

char* LargeMappings::take(size_t bytes, Pages pages) {
  size_t size = mapped_size(bytes);
  auto spare = std::ranges::find(spares_, size, &std::span<char>::size);
  if (spare == spares_.end()) {
    char* memory = map_memory(size);
    if (pages == Pages::Huge) madvise(memory, size, MADV_HUGEPAGE);
    return memory;
  }
  char* memory = spare->data();
  spares_.erase(spare);
  spare_bytes_ -= size;
  std::memset(memory, 0, bytes);
  return memory;
}

void LargeMappings::give_back(char* memory, size_t bytes) {
  size_t size = mapped_size(bytes);
  if (spare_bytes_ + size > most_spare_bytes) {
    munmap(memory, size);
    return;
  }
  spares_.emplace_back(memory, size);
  spare_bytes_ += size;
}

void LargeMappings::release_spares() {
  for (std::span<char> spare : spares_) munmap(spare.data(), spare.size());
  spares_.clear();
  spare_bytes_ = 0;
}

}  // namespace hunch
