#include "runtime/heap/idle_memory.h"

#include <gmock/gmock.h>

#include "runtime/heap/block.h"
#include "runtime/heap/chunk_supply.h"

namespace hunch {
namespace {

using testing::ElementsAre;

TEST(IdleMemory, APageGoesBackOnlyIfAllOfItsBlocksAreUnused) {
  char* chunk = ChunkSupply().take();
  std::span records(reinterpret_cast<Block*>(chunk), Block::chunk_size / Block::size);
  for (Block& record : records.subspan(1)) record.cell_size = Block::granule;
  for (size_t unused : {1, 2, 5, 6, 7}) records[unused].cell_size = 0;

  auto blocks_given_back = [chunk](size_t page_size) {
    std::vector<size_t> numbers;
    for (std::span<char> pages : unused_pages_of(chunk, page_size)) {
      for (size_t offset = 0; offset < pages.size(); offset += Block::size)
        numbers.push_back((&pages[offset] - chunk) / Block::size);
    }
    return numbers;
  };
  EXPECT_THAT(blocks_given_back(4 << 10), ElementsAre(1, 2, 5, 6, 7));
  EXPECT_THAT(blocks_given_back(16 << 10), ElementsAre(1, 2, 5, 6, 7));
  EXPECT_THAT(blocks_given_back(64 << 10), ElementsAre(6, 7));
}

}  // namespace
}  // namespace hunch
