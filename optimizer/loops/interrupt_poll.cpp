#include "optimizer/loops/interrupt_poll.h"

namespace hunch::ir {

// Roughly, in cycles.
static std::optional<int64_t> cost_of(const Node& node) {
  constexpr int64_t cost_of_division = 16;
  if (node.op == Op::CallLeaf || node.op == Op::CallPure || node.op == Op::StrictEqual) return {};
  if (node.op == Op::FloatDivide || node.op == Op::FloatSqrt) return cost_of_division;
  return node.is_refinement() && !node.is_check() ? 0 : 1;
}

void remove_interrupt_poll(CountedLoop& counted) {
  constexpr int64_t highest_total_cost = int64_t{1} << 28;
  int64_t cost_of_iteration = 0;
  for (Block* block : counted.loop.blocks) {
    for (Node* node : block->nodes) {
      std::optional<int64_t> cost = cost_of(*node);
      if (!cost) return;
      cost_of_iteration += *cost;
    }
  }
  Node* most_iterations = counted.graph.word(highest_total_cost / cost_of_iteration);
  counted.guard(counted.emit(Op::Less, {counted.iterations(), most_iterations}), DeoptReason::LongLoop);
  std::erase_if(counted.loop.header->nodes, [](Node* node) { return node->op == Op::PollInterrupt; });
}

}  // namespace hunch::ir
