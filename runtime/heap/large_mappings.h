// runtime/heap/large_mappings.h: memory straight from the system, for very large cells.
//
// A program that drops one large array tends to make another. Clearing the old memory is much faster than having the
// system take it back and hand it out again page by page, so it is kept for a while.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace hunch {

class LargeMappings {
 public:
  static constexpr size_t smallest = 256 * 1024;
  enum class Pages : bool { Small, Huge };

  LargeMappings() = default;
  LargeMappings(const LargeMappings&) = delete;
  ~LargeMappings() { release_spares(); }

  // The memory is zero.
  char* take(size_t bytes, Pages pages);
  void give_back(char* memory, size_t bytes);
  void release_spares();

 private:
  std::vector<std::span<char>> spares_;
  size_t spare_bytes_ = 0;
};

}  // namespace hunch
