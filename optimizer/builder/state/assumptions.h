// optimizer/builder/state/assumptions.h: what the code takes for granted about the heap, and the cells that it refers
// to. If an assumption breaks, the code is discarded at once.
#pragma once

#include <map>

#include "optimizer/builder/state/activation.h"

namespace hunch::ir {

class Assumptions {
 public:
  Assumptions(Graph& graph, Activations& activations);

  // False once too much code has been discarded for that reason.
  bool may_assume(BreakReason reason) const { return history_.may_assume(reason); }
  void assume(Assumption* assumption);
  // These return false, and assume nothing, if it is not so.
  bool assume_stable(ShapeId shape) { return assume_stable(ShapeIds{shape}); }
  bool assume_stable(const ShapeIds& shapes);
  bool assume_no_inherited_elements(const ShapeIds& shapes);

  // A constant, which the code keeps alive.
  Node* cell(const Cell* cell);
  // For a test. Those of the shapes that are stable are assumed to stay so, and then it need never be repeated.
  const Shapes* tested_shapes(ShapeIds ids);
  const Shapes* shapes(ShapeIds ids);
  const Shapes* either(const Shapes& one, const Shapes& other);

 private:
  bool is_stable(ShapeId id) const;
  Regions region_of(ShapeId id) const;
  const Shapes* intern(ShapeIds ids, Regions left_by);

  Graph& graph_;
  Vm& vm_;
  Activations& activations_;
  FunctionHistory& history_;  // Of the outermost function.
  std::map<std::pair<ShapeIds, Regions>, const Shapes*> shapes_;
};

}  // namespace hunch::ir
