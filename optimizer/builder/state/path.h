// optimizer/builder/state/path.h: a way through the function that has been set aside, to be continued or merged later.
#pragma once

#include "optimizer/builder/state/facts.h"

namespace hunch::ir {

using Values = std::vector<Node*>;

struct Path {
  Block* block = nullptr;  // It has no terminator yet. Null if the path cannot be taken.
  Facts facts;
  Node* checkpoint = nullptr;
  Values values;  // What it brings to its label. A null one is not needed.
};

// The paths that lead to one place.
using Label = std::vector<Path>;

}  // namespace hunch::ir
