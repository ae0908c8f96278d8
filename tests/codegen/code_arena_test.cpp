#include "codegen/machine/code_arena.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <fstream>

namespace hunch {
namespace {

// Each lies in a section of its own, between symbols that the linker makes, and runs at any address.
extern "C" const char __start_gives_41[], __stop_gives_41[];  // NOLINT(bugprone-reserved-identifier)
extern "C" const char __start_gives_42[], __stop_gives_42[];  // NOLINT(bugprone-reserved-identifier)
#define MOVABLE(name) [[gnu::section(name), gnu::used, gnu::retain, clang::disable_sanitizer_instrumentation]]
MOVABLE("gives_41") int give_41() { return 41; }
MOVABLE("gives_42") int give_42() { return 42; }

int run_in(const CodeArena::Piece& piece, const char* start, const char* end) {
  std::copy(start, end, piece.writable);
  piece.publish();
  return reinterpret_cast<int (*)()>(piece.executable)();
}

TEST(CodeArena, MemoryThatIsUsedAgainRunsItsNewCode) {
  CodeArena arena;
  auto piece = arena.allocate(CodeArena::alignment);
  char* first_address = piece->executable;
  EXPECT_EQ(run_in(*piece, __start_gives_41, __stop_gives_41), 41);
  piece.reset();
  piece = arena.allocate(CodeArena::alignment);
  EXPECT_EQ(piece->executable, first_address);
  EXPECT_EQ(run_in(*piece, __start_gives_42, __stop_gives_42), 42);
}

TEST(CodeArena, WhatIsWrittenThroughOneMappingRunsThroughTheOther) {
  auto piece = CodeArena().allocate(CodeArena::alignment);
  EXPECT_EQ(run_in(*piece, __start_gives_42, __stop_gives_42), 42);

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
