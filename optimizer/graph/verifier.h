// optimizer/graph/verifier.h: holds a graph to the table in ops.h and to the rules in docs/optimizer.md.
#pragma once

#include "optimizer/graph/graph.h"

namespace hunch::ir {

// Stops the process with an internal error, which names the function, the node and the pass, if a rule is broken.
void verify(const Graph& graph, const char* after_pass);

}  // namespace hunch::ir
