// optimizer/graph/shapes.h: a set of shapes, with what the passes need to know of it without looking at the heap.
#pragma once

#include <algorithm>
#include <boost/container/small_vector.hpp>

#include "optimizer/graph/regions.h"
#include "optimizer/graph/type.h"

namespace hunch::ir {

using ShapeIds = boost::container::small_vector<ShapeId, 4>;

struct Shapes {
  bool includes(const Shapes& other) const { return std::ranges::includes(ids, other.ids); }
  bool overlaps(const Shapes& other) const { return std::ranges::find_first_of(ids, other.ids) != ids.end(); }
  bool are_stable() const { return left_by == region::none; }

  ShapeIds ids;  // Sorted.
  Type type = Type::None;
  // An object may leave the set when one of these is written. None if the code assumes that all are stable.
  Regions left_by = region::none;
};

}  // namespace hunch::ir
