// optimizer/passes/passes.h: the passes, each in the file of its name. pipeline.cpp puts them in order.
// Each leaves its replacements applied and the control flow analyzed.
#pragma once

#include "optimizer/graph/graph.h"

namespace hunch::ir {

void simplify(Graph& graph);
void unbox_phis(Graph& graph);
void remove_redundancy(Graph& graph);
void hoist_invariants(Graph& graph);
bool remove_allocations(Graph& graph);  // Returns whether it removed any.
bool thread_jumps(Graph& graph);        // Likewise.
void hoist_range_checks(Graph& graph);
void defer_overflow_checks(Graph& graph);
void remove_range_checks(Graph& graph);
void simplify_stores(Graph& graph);
void remove_dead_nodes(Graph& graph);

}  // namespace hunch::ir
