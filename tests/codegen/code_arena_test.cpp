#include "codegen/machine/code_arena.h"

#include <gtest/gtest.h>

#include <cstring>
#include <fstream>

namespace hunch {
namespace {

TEST(CodeArena, WhatIsWrittenThroughOneMappingRunsThroughTheOther) {
  auto piece = CodeArena().allocate(6);
  const unsigned char return_42[] = {0xB8, 42, 0, 0, 0, 0xC3};
  std::memcpy(piece->writable, return_42, sizeof(return_42));
  EXPECT_EQ(reinterpret_cast<int (*)()>(piece->executable)(), 42);

  std::ifstream mappings("/proc/self/maps");
  int code_mappings = 0;
  for (std::string line; std::getline(mappings, line);) {
    code_mappings += line.find(" r-xs") != std::string::npos || line.find(" rw-s") != std::string::npos;
    EXPECT_EQ(line.find(" rwx"), std::string::npos) << line;
  }
  EXPECT_EQ(code_mappings, 2);
}

TEST(CodeArena, NeighbouringFreePiecesAreJoined) {
  CodeArena arena;
  auto first = arena.allocate(100);
  auto second = arena.allocate(100);
  auto third = arena.allocate(100);
  auto last = arena.allocate(100);
  char* start = first->executable;
  first.reset();
  third.reset();
  second.reset();
  EXPECT_EQ(arena.allocate(384)->executable, start);
  EXPECT_GT(arena.allocate(385)->executable, last->executable);
}

TEST(CodeArena, GrowsAsNeeded) {
  CodeArena arena;
  std::vector<std::unique_ptr<CodeArena::Piece>> pieces;
  while (pieces.size() < 300) {
    pieces.push_back(arena.allocate(1 << 20));
    ASSERT_NE(pieces.back(), nullptr);
  }
  char* freed = pieces[100]->executable;
  pieces[100].reset();
  EXPECT_EQ(arena.allocate(1 << 20)->executable, freed);
}

TEST(CodeArena, RefusesWhatDoesNotFit) { EXPECT_EQ(CodeArena().allocate(size_t{1} << 40), nullptr); }

}  // namespace
}  // namespace hunch
