// Purifies each Float64 that may hold a NaN from a buffer, just before it is boxed or stored into a cell.
#include "optimizer/folding/folder.h"
#include "optimizer/graph/raw_floats.h"
#include "optimizer/passes/passes.h"

namespace hunch::ir {

void purify_nans(Graph& graph) {
  graph.has_pure_nans = true;
  RawFloats raw_floats(graph);
  if (raw_floats.is_empty()) return;
  auto purify = [&](Node* user, size_t input, Block* block) {
    if (!raw_floats.is_encoded(*user, input)) return;
    Node* value = user->input(input);
    Node* pure = Folder(graph, block, user->site).emit(Op::PurifyNaN, {unboxed(value)});
    user->inputs[input] = value->is_box() ? graph.tagged(pure) : pure;
  };
  for (Block* block : graph.blocks) {
    for (Node* phi : block->phis) {
      for (size_t i = 0; i < phi->inputs.size(); i++) purify(phi, i, block->predecessors[i]);
    }
    for (Node* node : block->take_nodes()) {
      for (size_t i = 0; i < node->inputs.size(); i++) purify(node, i, block);
      block->nodes.push_back(node);
    }
  }
}

}  // namespace hunch::ir
