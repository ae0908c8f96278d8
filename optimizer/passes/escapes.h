// optimizer/passes/escapes.h: escape analysis: from where on may something other than this code reach a new cell?
//
// It is the only one. A use that it does not know to be harmless lets the cell escape, and so does a merge, as far as
// `is_private` goes. A frame state does not: it is read only once this code has ended.
#pragma once

#include "optimizer/graph/graph.h"

namespace hunch::ir {

class Escapes {
 public:
  explicit Escapes(const Graph& graph);

  // In order.
  const std::vector<Node*>& allocations() const { return allocations_; }
  // Whether `object` is an allocation that only its own node and that node's refinements refer to when `at` runs.
  bool is_private(const Node* object, const Node* at) const;
  // Whether an allocation or a phi escapes anywhere, other than into a phi.
  bool is_leaked(const Node* object) const { return is_leaked_[object->id]; }
  // In order. Each has a fixed offset.
  std::span<Node* const> stores_to(const Node* object) const;
  // In the order of the blocks.
  bool comes_before(const Node* one, const Node* other) const { return positions_[one->id] < positions_[other->id]; }
  // Whether `node` may run after `since` and before `at`, with `since` not run again in between. It dominates `at`.
  bool may_run_between(const Node* since, const Node* node, const Node* at) const {
    return earliest_position(node, since) <= positions_[at->id];
  }

 private:
  uint32_t earliest_position(const Node* node, const Node* since) const;
  void number_nodes(const Graph& graph);
  void note_use(Node* user, size_t input);
  void note_escape(const Node* object, const Node* at);

  std::vector<Node*> allocations_;
  std::vector<uint32_t> block_starts_;
  // By node.
  std::vector<uint32_t> positions_;
  std::vector<uint32_t> first_escapes_;
  std::vector<bool> is_leaked_;
  boost::unordered_flat_map<const Node*, std::vector<Node*>> stores_;
};

// Where a store, or a StoreShape, writes.
uint32_t offset_of_store(const Node& store);

}  // namespace hunch::ir
