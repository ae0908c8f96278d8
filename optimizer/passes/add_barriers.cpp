// Puts a barrier after each store that needs one. It runs once no store moves and no type changes any more.
#include "optimizer/graph/barriers.h"
#include "optimizer/passes/passes.h"

namespace hunch::ir {

// With this many stores in a row to one cell, a single barrier for all of the cell is cheaper than one for each.
constexpr size_t fewest_stores_to_share = 3;

static void append_barriers(Graph& graph, Block* block, std::span<Node* const> stores) {
  auto append = [block](Node* barrier, const Node* store) {
    barrier->site = store->site;
    barrier->block = block;
    block->nodes.push_back(barrier);
  };
  Node* owner = stores.front()->owner();
  auto is_field_of_owner = [owner](Node* store) { return !store->index() && origin(store->owner()) == origin(owner); };
  if (stores.size() >= fewest_stores_to_share && std::ranges::all_of(stores, is_field_of_owner))
    return append(graph.create(Op::BarrierForAll, {owner}), stores.back());
  for (Node* store : stores)
    append(graph.create(Op::Barrier, std::span(store->inputs.data(), store->inputs.size()), store->payload), store);
}

void add_barriers(Graph& graph) {
  std::vector<Node*> waiting;
  for (Block* block : graph.blocks) {
    for (Node* node : std::exchange(block->nodes, {})) {
      if (!node->is_store() && !waiting.empty()) {
        append_barriers(graph, block, waiting);
        waiting.clear();
      }
      if (node->is_store() && needs_barrier(*node)) waiting.push_back(node);
      block->nodes.push_back(node);
    }
  }
  graph.has_barriers = true;
}

}  // namespace hunch::ir
