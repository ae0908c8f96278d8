// runtime/heap/mappings.h: memory straight from the system, for chunks of small cells and for very large cells.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace hunch {

// Huge pages are usually much cheaper than small ones, to get and to use. But one can take milliseconds to get, where
// the system must compact memory first, or a virtual machine has given its free ones back to the host. So they are
// timed.
class PageChoice {
 public:
  // About what the small pages of a chunk cost.
  static constexpr std::chrono::microseconds longest_fair_wait{1500};

  bool wants_huge() const { return chunks_to_wait_ == 0; }
  void count_huge_chunk(std::chrono::nanoseconds wait);
  void count_small_chunk() { chunks_to_wait_--; }

 private:
  static constexpr uint32_t shortest_break = 12;  // In chunks.

  uint32_t chunks_to_wait_ = 0;
  uint32_t next_break_ = shortest_break;
};

// All the memory that it gives is zero.
class Mappings {
 public:
  static constexpr size_t smallest_large = 256 * 1024;

  Mappings() = default;
  Mappings(const Mappings&) = delete;
  ~Mappings() { release_spares(); }

  // Aligned to its size.
  char* take_chunk();
  // A program that drops one large array tends to make another. Clearing the old memory is much faster than having the
  // system take it back and hand it out again page by page, so it is kept for a while.
  char* take_large(size_t bytes);
  void give_back_large(char* memory, size_t bytes);
  void release_spares();

 private:
  void fill_with_pages(char* chunk);

  PageChoice pages_;
  bool has_given_chunk_ = false;
  std::vector<std::span<char>> spares_;
  size_t spare_bytes_ = 0;
};

}  // namespace hunch
