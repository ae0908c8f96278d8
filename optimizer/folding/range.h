// optimizer/folding/range.h: the values that an integer operation can give, from those that its inputs can have.
#pragma once

#include <algorithm>

#include "optimizer/graph/node.h"

namespace hunch::ir {

struct Range {
  bool fits_int32() const { return low >= INT32_MIN && high <= INT32_MAX; }
  int64_t magnitude() const { return std::max(-low, high); }
  Range operator&(Range other) const { return {std::max(low, other.low), std::min(high, other.high)}; }
  Range operator|(Range other) const { return {std::min(low, other.low), std::max(high, other.high)}; }

  int64_t low = INT32_MIN;
  int64_t high = INT32_MAX;
};

// For a sum, difference or product, this is the exact result, which may not fit an int32.
Range exact_range(const Node& node, Range left, Range right);
// Of an Int32 node's result.
Range result_range(const Node& node, Range left, Range right);
// The same, from a look at that many levels of its inputs.
Range local_range(const Node* node, int depth = 3);

}  // namespace hunch::ir
