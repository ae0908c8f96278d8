// optimizer/passes/passes.h: the passes, each in the file of its name. pipeline.cpp puts them in order.
// Each leaves its replacements applied and the control flow analyzed.
#pragma once

#include "optimizer/graph/graph.h"

namespace hunch::ir {

class ClaimAuthors;

// The code is right without any of these.
void simplify(Graph& graph);
void unbox_phis(Graph& graph);
void remove_redundancy(Graph& graph);
bool remove_allocations(Graph& graph);  // Returns whether it removed any.
bool thread_jumps(Graph& graph);        // Likewise.
void hoist_invariants(Graph& graph);
void hoist_range_checks(Graph& graph);
void remove_range_checks(Graph& graph);
void defer_overflow_checks(Graph& graph);
void remove_dead_stores(Graph& graph);
void remove_dead_nodes(Graph& graph);
// In remove_dead_nodes.cpp. It must not run after a pass that reasons from ranges.
void remove_truncated_checks(Graph& graph);

// These come last, in this order.
void count_loops(Graph& graph);  // For a recorder.
void purify_nans(Graph& graph);
void add_barriers(Graph& graph);
void add_assertions(Graph& graph, const ClaimAuthors& authors);  // For --verify.
void list_guards(Graph& graph);

}  // namespace hunch::ir
