// optimizer/passes/folding.h: appends nodes to a block, each in the simplest form that its own inputs allow.
// The builder and the passes make all their nodes this way.
#pragma once

#include <optional>

#include "optimizer/graph/graph.h"

namespace hunch::ir {

class Folder {
 public:
  // If the block is finished, nodes go before its terminator.
  Folder(Graph& graph, Block* block, SiteId site) : graph_(graph), block_(block), site_(site) {}

  // Gives the node, perhaps changed, or what stands for it. For a guard that always holds, that is `true`.
  Node* append(Node* node);
  Node* emit(Op op, Rep rep, std::initializer_list<Node*> inputs, uint32_t detail = 0);
  // Leaves through the frame state at the start of `loop`.
  void hoisted_guard(Node* condition, DeoptReason reason, const Loop& loop);
  // From an Int32, Float64 or a Tagged value that is known to be a number.
  Node* to_float64(Node* number);

 private:
  // These give null if the node has to stay.
  Node* fold(Node* node);
  Node* fold_unboxing(Node* node);
  Node* fold_integer(Node* node);
  Node* fold_checked(Node* node);
  Node* fold_to_int32(Node* node);
  Node* fold_float(Node* node);
  Node* fold_comparison(Node* node);
  Node* fold_tagged_equality(Node* node);
  Node* fold_test(Node* node);
  Node* fold_access(Node* node);
  Node* as_int32(Node* float64);

  // truncation.cpp
  Node* fold_truncation(Node* node);
  Node* low_bits(Node* node, int depth);

  Graph& graph_;
  Block* block_;
  SiteId site_;
};

}  // namespace hunch::ir
