// codegen/lowering/lower.h: expands each node of a graph into machine-level instructions. What a node means is written
// in this folder, once, for both efforts.
#pragma once

#include "codegen/backend.h"
#include "codegen/lowered/code.h"

namespace hunch {

// Also fills in the exits of `graph.code`.
lowered::Code lower(const ir::Graph& graph, const CodegenOptions& options);

}  // namespace hunch
