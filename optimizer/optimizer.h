// optimizer/optimizer.h: from bytecode and feedback to an optimized graph. docs/optimizer.md is the guide.
#pragma once

#include "optimizer/graph/graph.h"
#include "optimizer/options.h"

namespace hunch {

inline constexpr size_t largest_optimizable_bytecode = 400'000;

// Runs on the JavaScript thread. For OSR code, `hints` may be the registers of a frame that is running the loop.
void build_graph(ir::Graph& graph, std::span<const Value> hints, const OptimizerOptions& options);

// May run on any thread.
void optimize_graph(ir::Graph& graph, const OptimizerOptions& options);

// The loops of a function, inner ones first, as the offsets of their Loop instructions, if they contain `offset`.
std::vector<BytecodeOffset> loops_around(FeedbackVector& vector, BytecodeOffset offset);

}  // namespace hunch
