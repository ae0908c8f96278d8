// codegen/thorough/linker.h: puts an object file into the code arena, with ORC and JITLink.
#pragma once

#include <string_view>

#include "codegen/machine/code_arena.h"

namespace hunch {

class Linker {
 public:
  virtual ~Linker() = default;
  // The object has one function, `symbol`, with which the result begins. Null if there is no memory for it.
  virtual std::unique_ptr<CodeArena::Piece> link(std::string_view object, std::string_view symbol) = 0;
};

std::unique_ptr<Linker> make_linker();

}  // namespace hunch
