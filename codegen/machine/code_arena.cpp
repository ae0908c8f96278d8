#include "codegen/machine/code_arena.h"

#include <sys/mman.h>

#include <algorithm>

namespace hunch {

constexpr size_t capacity = size_t{256} << 20;  // Only the pages in use take memory.

// The memory is anonymous, because Linux perf looks up no other in a perf map. A size of 0 makes `mremap` copy a
// mapping.
CodeArena::CodeArena()
    : writable_(static_cast<char*>(
          mmap(nullptr, capacity, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0))),
      executable_(static_cast<char*>(mremap(writable_, 0, capacity, MREMAP_MAYMOVE))) {
  if (executable_ != MAP_FAILED && mprotect(executable_, capacity, PROT_READ | PROT_EXEC) == 0) free_[0] = capacity;
}

CodeArena::~CodeArena() {
  munmap(executable_, capacity);
  munmap(writable_, capacity);
}

std::unique_ptr<CodeArena::Piece> CodeArena::allocate(size_t bytes) {
  size_t size = (bytes + alignment - 1) & ~(alignment - 1);
  std::lock_guard lock(mutex_);
  auto range = std::ranges::find_if(free_, [size](const auto& each) { return each.second >= size; });
  if (range == free_.end()) return nullptr;
  auto [start, available] = *range;
  free_.erase(range);
  if (available > size) free_[start + size] = available - size;
  return std::make_unique<Piece>(shared_from_this(), executable_ + start, writable_ + start, size);
}

CodeArena::Piece::~Piece() { arena->release(executable - arena->executable_, size); }

void CodeArena::release(size_t start, size_t size) {
  std::lock_guard lock(mutex_);
  if (auto after = free_.find(start + size); after != free_.end()) {
    size += after->second;
    free_.erase(after);
  }
  auto range = free_.emplace(start, size).first;
  if (range == free_.begin() || std::prev(range)->first + std::prev(range)->second != start) return;
  std::prev(range)->second += size;
  free_.erase(range);
}

}  // namespace hunch
