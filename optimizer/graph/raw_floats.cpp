#include "optimizer/graph/raw_floats.h"

namespace hunch::ir {

RawFloats::RawFloats(const Graph& graph) : is_raw_(graph.node_count()) {
  bool has_grown = true;
  auto visit = [&](const Node* node) {
    if (contains(node) || !gives_raw_float(*node)) return;
    is_raw_[node->id] = true;
    has_grown = true;
  };
  while (has_grown) {
    has_grown = false;
    for (const Block* block : graph.blocks) {
      std::ranges::for_each(block->phis, visit);
      std::ranges::for_each(block->nodes, visit);
    }
  }
}

bool RawFloats::gives_raw_float(const Node& node) const {
  if (node.rep != Rep::Float64 || node.op == Op::PurifyNaN) return false;
  return node.op == Op::LoadTyped || std::ranges::any_of(node.inputs, [this](Node* input) { return contains(input); });
}

bool RawFloats::is_encoded(const Node& user, size_t input) const {
  Node* value = user.input(input);
  if (!contains(unboxed(value))) return false;
  return value->is_box() || user.is_store() || user.op == Op::Allocate;
}

}  // namespace hunch::ir
