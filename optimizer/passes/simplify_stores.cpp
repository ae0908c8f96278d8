// Drops a store that is overwritten before anything can see it, and a write barrier that has nothing to do.
#include "optimizer/graph/layout.h"
#include "optimizer/passes/passes.h"

namespace hunch::ir {

// An allocation needs no barrier even after a collection: while a frame holds it, it stays remembered.
static bool needs_barrier(const Node& store) {
  return store.input(0)->op != Op::Allocate && may_be(store.input(1)->type, Type::Cell);
}

void simplify_stores(Graph& graph) {
  constexpr size_t most_stores = 16;
  for (Block* block : graph.blocks) {
    std::vector<Node*> later;  // Stores, with nothing before them that could see what they overwrite.
    auto find_later = [&](Node* base, uint64_t offset) {
      return std::ranges::find_if(later,
                                  [=](Node* store) { return store->input(0) == base && store->immediate == offset; });
    };
    for (auto each = block->nodes.rbegin(); each != block->nodes.rend(); ++each) {
      Node* node = *each;
      if (node->needs_barrier) node->needs_barrier = needs_barrier(*node);
      std::erase_if(later, [node](Node* store) { return node->state || (store->writes & node->reads) != 0; });
      if (node->op == Op::Store && find_later(node->input(0), node->immediate) != later.end()) {
        node->replacement = graph.boolean(true);
      } else if (node->op == Op::Store && later.size() < most_stores) {
        later.push_back(node);
      } else if (auto shape = find_later(node, Layout::shape_id); shape != later.end() && node->op == Op::Allocate) {
        // The object can start out with its last shape.
        node->immediate = (node->immediate >> 32 << 32) | static_cast<uint32_t>((*shape)->input(1)->immediate);
        (*shape)->replacement = graph.boolean(true);
      }
    }
  }
  graph.apply_replacements();
}

}  // namespace hunch::ir
