// frontend/syntax/arena.h: bump allocation for the syntax tree, freed in bulk.
// Invariant: nothing in an arena needs a destructor.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <type_traits>
#include <vector>

namespace hunch::syntax {

class Arena {
 public:
  struct Mark {
    size_t used_chunks;
    std::byte* next;
    std::byte* limit;
  };

  Arena() = default;
  // It uses this memory before it asks for any.
  explicit Arena(std::span<std::byte> first) : next_(first.data()), limit_(first.data() + first.size()) {}

  template <class T>
  T* make() {
    static_assert(std::is_trivially_destructible_v<T>);
    return new (allocate(sizeof(T))) T();
  }

  template <class T>
  std::span<T> copy(const T* items, size_t count) {
    if (count == 0) return {};
    auto* copy = static_cast<T*>(allocate(sizeof(T) * count));
    std::uninitialized_copy_n(items, count, copy);
    return {copy, count};
  }

  Mark mark() const { return {used_chunks_, next_, limit_}; }

  // Frees whatever was allocated since `mark`, keeping the memory for reuse.
  void release(Mark mark) {
    used_chunks_ = mark.used_chunks;
    next_ = mark.next;
    limit_ = mark.limit;
  }

 private:
  struct Chunk {
    std::unique_ptr<std::byte[]> bytes;
    size_t size = 0;
  };

  void* allocate(size_t size) {
    size = (size + 7) & ~size_t{7};
    if (static_cast<size_t>(limit_ - next_) < size) [[unlikely]]
      start_chunk(size);
    next_ += size;
    return next_ - size;
  }

  [[gnu::noinline]] void start_chunk(size_t needed) {
    if (used_chunks_ == chunks_.size()) chunks_.emplace_back();
    Chunk& chunk = chunks_[used_chunks_++];
    if (chunk.size < needed) {
      // Chunks grow slowly, as every source keeps an arena for as long as it has a function.
      const size_t usual = size_t{2048} * (used_chunks_ < 32 ? (used_chunks_ + 1) / 2 : 32);
      chunk.size = needed > usual ? needed : usual;
      chunk.bytes = std::make_unique_for_overwrite<std::byte[]>(chunk.size);
    }
    next_ = chunk.bytes.get();
    limit_ = next_ + chunk.size;
  }

  std::vector<Chunk> chunks_;
  size_t used_chunks_ = 0;
  std::byte* next_ = nullptr;
  std::byte* limit_ = nullptr;
};

}  // namespace hunch::syntax
