// Removes the nodes that have no effect and whose results nothing needs.
#include "optimizer/passes/passes.h"

namespace hunch::ir {

void remove_dead_nodes(Graph& graph) {
  std::vector<bool> is_live(graph.node_count());
  std::vector<Node*> waiting;
  auto need = [&](Node* node) {
    if (!is_live[node->id]) waiting.push_back(node);
    is_live[node->id] = true;
  };
  for (Block* block : graph.blocks) {
    for (Node* node : block->nodes) {
      Category category = node->category();
      if (category == Category::Guard || category == Category::Effect || category == Category::Terminator) need(node);
    }
  }
  while (!waiting.empty()) {
    Node* node = waiting.back();
    waiting.pop_back();
    for (Node* input : node->inputs) need(input);
    if (node->state) need(node->state);
  }
  auto is_dead = [&](Node* node) { return !is_live[node->id]; };
  for (Block* block : graph.blocks) {
    std::erase_if(block->phis, is_dead);
    std::erase_if(block->nodes, is_dead);
  }
}

}  // namespace hunch::ir
