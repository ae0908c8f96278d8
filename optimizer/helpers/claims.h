// optimizer/helpers/claims.h: the tests that optimized code calls under --verify. Each stops the process if it fails.
// They look at values with the runtime's own means, so they share no mistake with the lowering.
#pragma once

#include <deque>

#include "optimizer/graph/ops.h"

namespace hunch::ir {

// What one node claims. Each test reads only its own part.
struct Claim {
  const OptimizedCode* code;
  const char* pass;
  Op op;
  uint32_t node;

  Type type = Type::Any;
  ShapeIds shapes{};  // Empty for no claim.
  int32_t lowest = INT32_MIN;
  int32_t highest = INT32_MAX;
  // Of an access.
  uint32_t offset = 0;
  Storage encoding = Storage::Value;
};

struct Claims {
  std::deque<Claim> list;
};

// They spare the caller's registers, so that the code around them is much as it would be without them.
[[clang::preserve_most]] void check_value(const Claim& claim, Value value);
[[clang::preserve_most]] void check_range(const Claim& claim, int32_t value);
[[clang::preserve_most]] void check_no_overflow(const Claim& claim, int32_t left, int32_t right);
[[clang::preserve_most]] void check_in_bounds(const Claim& claim, uint32_t index, uint32_t length);
[[clang::preserve_most]] void check_field(const Claim& claim, Cell* owner);
[[clang::preserve_most]] void check_element(const Claim& claim, ValueArray* owner, uint32_t index);
[[clang::preserve_most]] void check_no_barrier(const Claim& claim, Cell* owner, Value value);

}  // namespace hunch::ir
