#include "optimizer/graph/verifier.h"

#include <fmt/core.h>

namespace hunch::ir {

void verify(const Graph& graph, const char* after_pass) {
  std::vector<bool> is_defined(graph.node_count());
  auto check = [&](bool holds, const Node* node, const char* problem) {
    if (!holds)
      internal_error(fmt::format("after {}, {} v{} {}", after_pass, name_of(node->op), node->id, problem).c_str());
  };
  auto check_use = [&](const Node* user, Node* value, const Block* at) {
    for_each_leaf(value, [&](Node* leaf) {
      check(leaf->is_constant() || (is_defined[leaf->id] && leaf->block->dominates(at)), user,
            "uses a value that may not exist");
    });
  };
  for (const Block* block : graph.blocks) {
    for (const Node* phi : block->phis) is_defined[phi->id] = true;
    for (const Node* node : block->nodes) {
      check(node->block == block && !node->replacement, node, "is in the wrong block");
      check((node->category() == Category::Terminator) == (node == block->terminator()), node, "is out of place");
      check(node->state || (node->category() != Category::Guard && node->category() != Category::Checked), node,
            "has no exit");
      for (Node* input : node->inputs) check_use(node, input, block);
      if (node->state) check_use(node, node->state, block);
      is_defined[node->id] = true;
    }
  }
  for (const Block* block : graph.blocks) {
    for (const Node* phi : block->phis) {
      check(phi->inputs.size() == block->predecessors.size(), phi, "does not match its block's predecessors");
      for (size_t i = 0; i < phi->inputs.size(); i++) {
        check(phi->input(i)->rep == phi->rep, phi, "mixes representations");
        check_use(phi, phi->input(i), block->predecessors[i]);
      }
    }
  }
}

}  // namespace hunch::ir
