// optimizer/graph/printer.h: a graph as text, without addresses. It looks at the heap to name shapes and constants.
#pragma once

#include "deopt/listing.h"
#include "optimizer/graph/graph.h"

namespace hunch::ir {

enum class Numbering : uint8_t {
  InOrder,
  Stable,  // A value keeps its number from one pass to the next.
};

Listing print(const Graph& graph, Numbering numbering);

}  // namespace hunch::ir
