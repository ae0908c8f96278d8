#include "runtime/heap/chunk_supply.h"

#include <sys/mman.h>

#include <algorithm>

#include "runtime/heap/block.h"
#include "runtime/heap/system_memory.h"
#include "runtime/threads/workers.h"

namespace hunch {
namespace {

// So at most this part of a heap's memory is got in vain.
constexpr size_t taken_for_each_ready = 6;
constexpr size_t most_ready = 8;

// Null if the system refuses. It cuts at multiples of the chunk size, which lie between pages of any size.
char* map_chunk() {
  void* mapping = mmap(nullptr, 2 * Block::chunk_size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapping == MAP_FAILED) return nullptr;
  auto* start = static_cast<char*>(mapping);
  size_t lead = -reinterpret_cast<uintptr_t>(start) & (Block::chunk_size - 1);
  if (lead != 0) munmap(start, lead);
  munmap(start + lead + Block::chunk_size, Block::chunk_size - lead);
  return start + lead;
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

void PageChoice::count_small_chunk() {
  if (chunks_to_wait_ != 0) chunks_to_wait_--;
}

ChunkSupply::ChunkSupply() = default;
ChunkSupply::~ChunkSupply() { release(); }

char* ChunkSupply::take() {
  taken_count_++;
  char* chunk = take_ready();
  order_more();
  if (chunk) return chunk;
  chunk = map_chunk();
  if (!chunk) out_of_memory();
  // Not the first: a short script would pay for clearing all of it.
  if (taken_count_ > 1) fill_with_pages(chunk);
  return chunk;
}

void ChunkSupply::release() {
  queue_.reset();
  std::lock_guard lock(mutex_);
  for (char* chunk : ready_) munmap(chunk, Block::chunk_size);
  ready_.clear();
  ordered_count_ = 0;
  taken_count_ = 0;
}

size_t ChunkSupply::ready_count() {
  std::lock_guard lock(mutex_);
  return ready_.size();
}

bool ChunkSupply::wants_huge_pages() {
  std::lock_guard lock(mutex_);
  return pages_.wants_huge();
}

char* ChunkSupply::take_ready() {
  std::lock_guard lock(mutex_);
  if (ready_.empty()) return nullptr;
  char* chunk = ready_.back();
  ready_.pop_back();
  return chunk;
}

void ChunkSupply::fill_with_pages(char* chunk) {
  if (!wants_huge_pages()) {
    // In pieces, as no other thread can map memory during one.
    constexpr size_t piece = Block::chunk_size / 16;
    for (size_t start = 0; start < Block::chunk_size; start += piece)
      madvise(chunk + start, piece, MADV_POPULATE_WRITE);
    std::lock_guard lock(mutex_);
    return pages_.count_small_chunk();
  }
  madvise(chunk, Block::chunk_size, MADV_HUGEPAGE);
  auto start = std::chrono::steady_clock::now();
  *static_cast<volatile char*>(chunk) = 0;
  auto wait = std::chrono::steady_clock::now() - start;
  std::lock_guard lock(mutex_);
  pages_.count_huge_chunk(wait);
}

void ChunkSupply::order_more() {
  size_t wanted = std::min(taken_count_ / taken_for_each_ready, most_ready);
  if (wanted == 0 || Workers::most_threads_in(Lane::Marking) == 0) return;
  if (!queue_) queue_ = std::make_unique<WorkQueue>(Lane::Marking);
  std::lock_guard lock(mutex_);
  while (ready_.size() + ordered_count_ < wanted && queue_->add([this] { prepare_one(); })) ordered_count_++;
}

void ChunkSupply::prepare_one() {
  char* chunk = map_chunk();
  if (chunk) fill_with_pages(chunk);
  std::lock_guard lock(mutex_);
  ordered_count_--;
  if (chunk) ready_.push_back(chunk);
}

}  // namespace hunch
