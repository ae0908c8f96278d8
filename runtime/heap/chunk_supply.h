// runtime/heap/chunk_supply.h: new chunks for a growing heap, with their pages in place.
//
// The system takes longer to provide a chunk's pages than a program takes to fill them. So once a heap has grown a few
// times, another thread gets the next chunks ready.
#pragma once

#include <chrono>
#include <memory>
#include <mutex>
#include <vector>

namespace hunch {

class WorkQueue;

// Huge pages are usually much cheaper than small ones, to get and to use. But one can take milliseconds to get, where
// the system must compact memory first, or a virtual machine has given its free ones back to the host. So they are
// timed.
class PageChoice {
 public:
  // About what the small pages of a chunk cost.
  static constexpr std::chrono::microseconds longest_fair_wait{1500};

  bool wants_huge() const { return chunks_to_wait_ == 0; }
  void count_huge_chunk(std::chrono::nanoseconds wait);
  void count_small_chunk();

 private:
  static constexpr uint32_t shortest_break = 12;  // In chunks.

  uint32_t chunks_to_wait_ = 0;
  uint32_t next_break_ = shortest_break;
};

class ChunkSupply {
 public:
  ChunkSupply();
  ChunkSupply(const ChunkSupply&) = delete;
  ~ChunkSupply();

  // Zero, and aligned to its size.
  char* take();
  // Gives back to the system those that have not been taken, and starts counting again.
  void release();
  size_t ready_count();
  bool wants_huge_pages();

 private:
  char* take_ready();
  void fill_with_pages(char* chunk);
  void order_more();
  void prepare_one();

  size_t taken_count_ = 0;
  std::unique_ptr<WorkQueue> queue_;  // Null until the first order.

  std::mutex mutex_;  // For the rest.
  PageChoice pages_;
  std::vector<char*> ready_;
  size_t ordered_count_ = 0;
};

}  // namespace hunch
