// reports/shape_tree.h: what a recording says about its shapes: their properties, and the code that makes them.
#pragma once

#include "reports/recording.h"

namespace hunch {

class ShapeTree {
 public:
  using Path = std::vector<const event::Shape*>;

  explicit ShapeTree(const Recording& recording);

  // From its root to the shape itself. Never empty.
  Path path_to(ShapeNumber shape) const;
  // In the order in which they were added.
  std::vector<std::string_view> properties_of(ShapeNumber shape) const;
  bool descends_from(ShapeNumber shape, ShapeNumber ancestor) const;
  // Null unless the recording has it.
  const event::Shape* child_of(ShapeNumber parent, const std::string& property) const;

  // The code that takes an object over the step to `path[index]`: stores, or literals that go at least that far.
  std::vector<Location> makers_of(const Path& path, size_t index) const;
  // Where an object gets this very shape. May be unknown.
  Location origin_of(ShapeNumber shape) const;

  // Leaves out the first `skipped` properties, as in `Node{..., left, right}`.
  std::string describe(ShapeNumber shape, size_t skipped) const;

 private:
  const Recording& recording_;
  std::multimap<ShapeNumber, const event::Summary::Maker*> makers_;
  std::map<std::pair<ShapeNumber, std::string_view>, const event::Shape*> children_;
};

}  // namespace hunch
