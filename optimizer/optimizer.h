// optimizer/optimizer.h: from bytecode and feedback to an optimized graph.
#pragma once

#include <functional>
#include <string>

#include "optimizer/graph/graph.h"

namespace hunch {

inline constexpr size_t largest_optimizable_bytecode = 400'000;

// Runs on the JavaScript thread. For OSR code, `hints` may be the registers of a frame that is running the loop.
void build_graph(ir::Graph& graph, std::span<const Value> hints);

// May run on any thread. `after_pass`, if given, is called with the name of each pass that has just run.
void optimize_graph(ir::Graph& graph, const std::function<void(const char*)>& after_pass = {});

// The loops of a function, inner ones first, as the offsets of their Loop instructions, if they contain `offset`.
std::vector<BytecodeOffset> loops_around(FeedbackVector& vector, BytecodeOffset offset);

}  // namespace hunch
