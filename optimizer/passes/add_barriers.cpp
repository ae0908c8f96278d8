// Puts a barrier after each store that needs one. It runs once no store moves and no type changes any more.
#include "optimizer/graph/barriers.h"
#include "optimizer/passes/passes.h"

namespace hunch::ir {

// With this many stores in a row to one cell, a single barrier for all of the cell is cheaper than one for each.
constexpr size_t fewest_stores_to_share = 3;

// Only the last may be a store of a shape.
static void append_barriers(Graph& graph, Block* block, std::span<Node* const> stores) {
  auto append = [block](Node* barrier, const Node* store) {
    barrier->site = store->site;
    barrier->block = block;
    block->nodes.push_back(barrier);
  };
  Node* owner = stores.back()->owner();
  auto is_field_of_owner = [owner](Node* store) { return !store->index() && origin(store->owner()) == origin(owner); };
  bool shares = stores.back()->op == Op::StoreShape ||
                (stores.size() >= fewest_stores_to_share && std::ranges::all_of(stores, is_field_of_owner));
  for (Node* store : stores) {
    if (shares && is_field_of_owner(store)) continue;
    append(graph.create(Op::Barrier, std::span(store->inputs.data(), store->inputs.size()), store->payload), store);
  }
  if (shares) append(graph.create(Op::BarrierForAll, {owner}), stores.back());
}

void add_barriers(Graph& graph) {
  std::vector<Node*> waiting;
  for (Block* block : graph.blocks) {
    for (Node* node : block->take_nodes()) {
      bool stores = node->is_store() || node->op == Op::StoreShape;
      if (!waiting.empty() && (!stores || block->nodes.back()->op == Op::StoreShape)) {
        append_barriers(graph, block, waiting);
        waiting.clear();
      }
      if (stores && needs_barrier(*node)) waiting.push_back(node);
      block->nodes.push_back(node);
    }
  }
  graph.has_barriers = true;
}

}  // namespace hunch::ir
