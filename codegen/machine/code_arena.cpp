#include "codegen/machine/code_arena.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <bit>
#include <map>
#include <mutex>

#include "runtime/target.h"

namespace hunch {

constexpr size_t largest_piece = size_t{256} << 20;
constexpr size_t smallest_region = size_t{4} << 20;  // Only the pages in use take memory.

namespace {

// The same memory at two addresses.
class DoubleMapping {
 public:
  // The memory is anonymous, because Linux perf looks up no other in a perf map. A size of 0 makes `mremap` copy a
  // mapping. An emulator may not know that, and then a file in memory has to do.
  explicit DoubleMapping(size_t size) : size_(size) {
    writable = map(PROT_READ | PROT_WRITE, MAP_ANONYMOUS, -1);
    if (writable == MAP_FAILED) return;
    executable = static_cast<char*>(mremap(writable, 0, size, MREMAP_MAYMOVE));
    if (executable == MAP_FAILED) map_file_twice();
    is_usable =
        writable != MAP_FAILED && executable != MAP_FAILED && mprotect(executable, size, PROT_READ | PROT_EXEC) == 0;
  }
  DoubleMapping(const DoubleMapping&) = delete;
  ~DoubleMapping() {
    if (executable != MAP_FAILED) munmap(executable, size_);
    if (writable != MAP_FAILED) munmap(writable, size_);
  }

  // The QEMU that needs a file, as Debian 12's does, also ignores cache maintenance, and sees no write through the
  // other mapping. It would go on running what used to be there, unless it sees those pages become writable.
  void tell_emulator_of(std::span<char> code) const {
    if (!is_emulated_) return;
    size_t into_page = reinterpret_cast<uintptr_t>(code.data()) % getpagesize();
    for (int protection : {PROT_READ | PROT_WRITE | PROT_EXEC, PROT_READ | PROT_EXEC})
      mprotect(code.data() - into_page, into_page + code.size(), protection);
  }

  char* writable = static_cast<char*>(MAP_FAILED);
  char* executable = static_cast<char*>(MAP_FAILED);
  bool is_usable = false;

 private:
  char* map(int protection, int flags, int file) const {
    return static_cast<char*>(mmap(nullptr, size_, protection, MAP_SHARED | MAP_NORESERVE | flags, file, 0));
  }

  void map_file_twice() {
    int file = memfd_create("hunch code", MFD_CLOEXEC);
    if (file < 0) return;
    if (ftruncate(file, static_cast<off_t>(size_)) == 0) {
      munmap(writable, size_);
      writable = map(PROT_READ | PROT_WRITE, 0, file);
      executable = map(PROT_READ, 0, file);
      is_emulated_ = true;
    }
    close(file);
  }

  const size_t size_;
  bool is_emulated_ = false;
};

}  // namespace

// One pair of mappings, and which of its bytes are free.
class CodeArena::Region : public std::enable_shared_from_this<Region> {
 public:
  // If the system refuses, no byte is free.
  explicit Region(size_t capacity) : memory_(capacity) {
    if (memory_.is_usable) free_[0] = capacity;
  }

  std::unique_ptr<Piece> allocate(size_t size) {
    std::lock_guard lock(mutex_);
    auto range = std::ranges::find_if(free_, [size](const auto& each) { return each.second >= size; });
    if (range == free_.end()) return nullptr;
    auto [start, available] = *range;
    free_.erase(range);
    if (available > size) free_[start + size] = available - size;
    return std::make_unique<Piece>(shared_from_this(), memory_.executable + start, memory_.writable + start, size);
  }

  void publish(const Piece& piece) const {
    std::span code(piece.executable, piece.size);
    target::publish_code(code);
    memory_.tell_emulator_of(code);
  }

  void release(const Piece& piece) {
    size_t start = piece.executable - memory_.executable;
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
  const DoubleMapping memory_;
  std::mutex mutex_;
  std::map<size_t, size_t> free_;  // The size of each free range, by its start.
};

CodeArena::Piece::~Piece() { region->release(*this); }

void CodeArena::Piece::publish() const { region->publish(*this); }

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
