#include "codegen/machine/code_arena.h"

#include <sys/mman.h>

#include <algorithm>
#include <bit>
#include <map>
#include <mutex>

namespace hunch {

constexpr size_t largest_piece = size_t{256} << 20;
constexpr size_t smallest_region = size_t{4} << 20;  // Only the pages in use take memory.

// One pair of mappings, and which of its bytes are free.
class CodeArena::Region : public std::enable_shared_from_this<Region> {
 public:
  // The memory is anonymous, because Linux perf looks up no other in a perf map. A size of 0 makes `mremap` copy a
  // mapping. If the system refuses, no byte is free.
  explicit Region(size_t capacity)
      : capacity_(capacity),
        writable_(static_cast<char*>(
            mmap(nullptr, capacity, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0))),
        executable_(static_cast<char*>(mremap(writable_, 0, capacity, MREMAP_MAYMOVE))) {
    if (executable_ != MAP_FAILED && mprotect(executable_, capacity, PROT_READ | PROT_EXEC) == 0) free_[0] = capacity;
  }
  ~Region() {
    munmap(executable_, capacity_);
    munmap(writable_, capacity_);
  }

  std::unique_ptr<Piece> allocate(size_t size) {
    std::lock_guard lock(mutex_);
    auto range = std::ranges::find_if(free_, [size](const auto& each) { return each.second >= size; });
    if (range == free_.end()) return nullptr;
    auto [start, available] = *range;
    free_.erase(range);
    if (available > size) free_[start + size] = available - size;
    return std::make_unique<Piece>(shared_from_this(), executable_ + start, writable_ + start, size);
  }

  void release(const Piece& piece) {
    size_t start = piece.executable - executable_;
    size_t size = piece.size;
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

 private:
  const size_t capacity_;
  char* const writable_;
  char* const executable_;
  std::mutex mutex_;
  std::map<size_t, size_t> free_;  // The size of each free range, by its start.
};

CodeArena::Piece::~Piece() { region->release(*this); }

std::unique_ptr<CodeArena::Piece> CodeArena::allocate(size_t bytes) {
  if (bytes > largest_piece) return nullptr;
  size_t size = (bytes + alignment - 1) & ~(alignment - 1);
  for (const std::shared_ptr<Region>& region : regions_) {
    if (std::unique_ptr<Piece> piece = region->allocate(size)) return piece;
  }
  size_t capacity = std::max(smallest_region, std::bit_ceil(size));
  auto region = std::make_shared<Region>(capacity);
  std::unique_ptr<Piece> piece = region->allocate(size);
  if (!piece) return nullptr;
  regions_.push_back(std::move(region));
  return piece;
}

}  // namespace hunch
