#include "runtime/heap/mappings.h"

#include <gtest/gtest.h>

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

}  // namespace
}  // namespace hunch
