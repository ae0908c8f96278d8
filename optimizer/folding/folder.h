// optimizer/folding/folder.h: appends nodes to a block, each in the simplest form that its own inputs allow.
// The builder and the passes make all their nodes this way.
// Invariant: what stands for a node claims as much as it did, and the checks that its inputs came from are kept.
#pragma once

#include <optional>

#include "optimizer/graph/graph.h"

namespace hunch::ir {

class Folder {
 public:
  // If the block is finished, nodes go before its terminator.
  Folder(Graph& graph, Block* block, SiteId site) : graph_(graph), block_(block), site_(site) {}

  // Gives the node, perhaps changed, or what stands for it.
  Node* append(Node* node);
  Node* emit(Op op, std::initializer_list<Node*> inputs, Payload payload = {});
  // Gives `value` with the claims of `original`, which it is about to replace. If that takes a refinement, it rests on
  // `reason`, or else stays here.
  Node* with_claims_of(const Node& original, Node* value, Node* reason = nullptr);
  // Leaves through the frame state at the start of `loop`.
  Node* hoisted_guard(Node* condition, DeoptReason reason, const Loop& loop);
  // From an Int32, a Float64, or a Tagged value that is proved to be a number.
  Node* to_float64(Node* number);

 private:
  // These give null if the node has to stay.
  Node* fold(Node* node);
  Node* fold_load(Node* node);

  // numbers.cpp
  Node* fold_unboxing(Node* node);
  Node* fold_integer(Node* node);
  Node* fold_checked(Node* node);
  Node* fold_to_int32(Node* node);
  Node* fold_float(Node* node);
  Node* as_int32(Node* float64);
  Node* as_uint32(Node* float64);

  // conditions.cpp
  Node* fold_comparison(Node* node);
  Node* fold_float_comparison(Node* node);
  Node* fold_tagged_equality(Node* node);
  Node* fold_test(Node* node);
  Node* fold_to_boolean(Node* node);
  Node* fold_refinement(Node* node);

  // truncation.cpp
  Node* fold_truncation(Node* node);
  Node* low_bits(Node* node, int depth);

  Graph& graph_;
  Block* block_;
  SiteId site_;
};

inline bool has_constant_inputs(const Node* node) { return std::ranges::all_of(node->inputs, &Node::is_constant); }

// What an Allocate puts at that offset, or null.
Node* initial_content(const Node& allocation, uint32_t offset);

}  // namespace hunch::ir
