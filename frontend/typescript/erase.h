// frontend/typescript/erase.h: turns TypeScript into JavaScript by overwriting its types with spaces.
// Invariant: the text keeps its length and its line breaks, so every position means the same in both.
#pragma once

#include <optional>
#include <string>

#include "frontend/compiler.h"

namespace hunch::typescript {

// Either `error` is set, or `javascript` is. The JavaScript is yet to be checked for errors of its own.
struct Erased {
  std::u16string javascript;
  std::optional<SyntaxError> error;
  bool is_unsupported = false;  // The error is about valid TypeScript that has an effect at run time, such as `enum`.
};

Erased erase_types(std::u16string text, StackLimit limit);

}  // namespace hunch::typescript
