// optimizer/graph/verifier.h: checks a graph's structure, so that a broken one names the pass that broke it.
#pragma once

#include "optimizer/graph/graph.h"

namespace hunch::ir {

void verify(const Graph& graph, const char* after_pass);

}  // namespace hunch::ir
