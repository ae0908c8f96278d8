#include "optimizer/passes/claim_authors.h"

namespace hunch::ir {

void ClaimAuthors::note_changes(const Graph& graph, const char* pass) {
  entries_.resize(graph.node_count());
  auto note = [&](const Node* node) {
    Claims claims{node->op, node->type, node->shapes, node->lowest, node->highest, node->payload};
    Entry& entry = entries_[node->id];
    if (!entry.author || entry.claims != claims) entry = {claims, pass};
  };
  for (const Block* block : graph.blocks) {
    std::ranges::for_each(block->phis, note);
    std::ranges::for_each(block->nodes, note);
  }
}

}  // namespace hunch::ir
