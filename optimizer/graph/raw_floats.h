// optimizer/graph/raw_floats.h: which Float64s may be a NaN with bits that a script chose.
//
// Such a NaN comes from a buffer, and arithmetic passes its bits on. Boxed, it could look like an int32 or a pointer.
#pragma once

#include <vector>

#include "optimizer/graph/graph.h"

namespace hunch::ir {

class RawFloats {
 public:
  explicit RawFloats(const Graph& graph);

  // Whether `user` would encode such a NaN from that input. An exit purifies what it takes from a frame state itself.
  bool is_encoded(const Node& user, size_t input) const;
  bool is_empty() const { return std::ranges::count(is_raw_, true) == 0; }

 private:
  bool contains(const Node* node) const { return node->id < is_raw_.size() && is_raw_[node->id]; }
  bool gives_raw_float(const Node& node) const;

  std::vector<bool> is_raw_;
};

}  // namespace hunch::ir
