// Removes the nodes that have no effect and whose results nothing needs.
#include "optimizer/passes/passes.h"

namespace hunch::ir {
namespace {

bool is_root(const Node& node) {
  return node.is_check() || node.category() == Category::Effect || node.category() == Category::Terminator;
}

bool is_released(const Node& node) {
  return node.check_use == CheckUse::Truncated && node.category() == Category::Checked;
}

void keep_only_what_is_needed(Graph& graph, bool (*is_kept)(const Node&)) {
  std::vector<uint8_t> is_live(graph.node_count());
  std::vector<Node*> waiting;
  waiting.reserve(graph.node_count());
  auto need = [&](Node* node) {
    if (!is_live[node->id]) waiting.push_back(node);
    is_live[node->id] = true;
  };
  for (Block* block : graph.blocks) {
    for (Node* node : block->nodes) {
      if (is_kept(*node)) need(node);
    }
  }
  for (Loop& loop : graph.loops) {
    if (loop.iterations) need(loop.iterations);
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

}  // namespace

void remove_dead_nodes(Graph& graph) { keep_only_what_is_needed(graph, is_root); }

// The one way in which a check goes without being proved: truncation has released it, and nothing else has used it.
void remove_truncated_checks(Graph& graph) {
  // Nothing else has to go this early, but the passes that follow do more with less.
  auto has_released = [](const Block* block) {
    return std::ranges::any_of(block->nodes, [](Node* node) { return is_released(*node); });
  };
  if (graph.code.effort == Effort::Quick && std::ranges::none_of(graph.blocks, has_released)) return;
  keep_only_what_is_needed(graph, [](const Node& node) { return is_root(node) && !is_released(node); });
}

}  // namespace hunch::ir
