// Moves what gives the same result in every iteration to before its loop, guards included.
//
// A load takes the refined value that makes it safe, so it can only follow its guard out of the loop, and it cannot
// leave the arm of a branch that it depends on. A hoisted guard may fail where the loop would not have reached it. That
// costs one recompilation, and forbids only this motion.
#include "optimizer/passes/passes.h"

namespace hunch::ir {
namespace {

constexpr double lowest_share_of_iterations = 0.2;

// The inputs without the one that a Guard has only for the log.
std::span<Node* const> needed_inputs(const Node& node) {
  return {node.inputs.data(), node.op == Op::Guard ? 1 : node.inputs.size()};
}

bool can_hoist(const Node& node, const Loop& loop, Regions written) {
  if (!node.is_movable() || (node.is_check() && !node.may_hoist) || (node.reads & written) != 0) return false;
  return std::ranges::all_of(needed_inputs(node), [&loop](Node* input) { return loop.is_invariant(input); });
}

void hoist(Node* node, Block* preheader) {
  node->block = preheader;
  node->inputs.resize(needed_inputs(*node).size());
  if (node->is_check()) {
    node->state = preheader->terminator()->state;
    node->is_hoisted = true;
  }
  preheader->nodes.insert(preheader->nodes.end() - 1, node);
}

void hoist_from(Loop& loop) {
  Regions written = loop.writes();
  for (Block* block : loop.blocks) {
    bool is_frequent = block->frequency >= loop.header->frequency * lowest_share_of_iterations;
    if (!is_frequent && !block->dominates(loop.latch())) continue;
    for (Node* node : block->nodes) {
      if (can_hoist(*node, loop, written)) hoist(node, loop.preheader());
    }
    std::erase_if(block->nodes, [block](Node* node) { return node->block != block; });
  }
}

}  // namespace

void hoist_invariants(Graph& graph) {
  for (Loop& loop : graph.loops) hoist_from(loop);
}

}  // namespace hunch::ir
