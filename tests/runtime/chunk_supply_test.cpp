#include "runtime/heap/chunk_supply.h"

#include <gtest/gtest.h>
#include <sys/mman.h>

#include <algorithm>
#include <set>
#include <thread>

#include "runtime/heap/block.h"
#include "runtime/threads/workers.h"

namespace hunch {
namespace {

constexpr auto short_wait = PageChoice::longest_fair_wait / 10;
constexpr auto long_wait = PageChoice::longest_fair_wait * 4;

int count_small_chunks(PageChoice& choice) {
  int count = 0;
  for (; !choice.wants_huge(); count++) choice.count_small_chunk();
  return count;
}

TEST(PageChoice, KeepsToHugePagesWhileTheyComeQuickly) {
  PageChoice choice;
  choice.count_huge_chunk(short_wait);
  EXPECT_TRUE(choice.wants_huge());
}

TEST(PageChoice, TriesSlowHugePagesEverMoreSeldomUntilOneIsQuick) {
  PageChoice choice;
  choice.count_huge_chunk(long_wait);
  int first_break = count_small_chunks(choice);
  EXPECT_GT(first_break, 0);
  choice.count_huge_chunk(long_wait);
  EXPECT_EQ(count_small_chunks(choice), 2 * first_break);
  choice.count_huge_chunk(short_wait);
  choice.count_huge_chunk(long_wait);
  EXPECT_EQ(count_small_chunks(choice), first_break);
}

TEST(ChunkSupply, GetsChunksReadyOnlyForAHeapThatHasGrown) {
  if (Workers::most_threads_in(Lane::Marking) == 0) GTEST_SKIP() << "needs a second processor";
  ChunkSupply supply;
  std::set<char*> chunks{supply.take(), supply.take()};
  EXPECT_EQ(supply.ready_count(), 0);
  constexpr size_t count = 14;
  for (size_t i = chunks.size(); i < count; i++) chunks.insert(supply.take());
  while (supply.ready_count() == 0) std::this_thread::yield();
  chunks.insert(supply.take());
  supply.release();
  EXPECT_EQ(supply.ready_count(), 0);

  EXPECT_EQ(chunks.size(), count + 1);
  for (char* chunk : chunks) {
    EXPECT_EQ(reinterpret_cast<uintptr_t>(chunk) % Block::chunk_size, 0);
    EXPECT_EQ(std::count(chunk, chunk + Block::chunk_size, 0), Block::chunk_size);
    munmap(chunk, Block::chunk_size);
  }
}

}  // namespace
}  // namespace hunch
