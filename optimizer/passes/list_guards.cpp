// Numbers the guards that are left, and tells the code what each of them expects, for the trace and the log.
#include "optimizer/passes/passes.h"

namespace hunch::ir {

static GuardInfo describe_guard(const Node& node) {
  GuardInfo guard{.id = node.guard, .site = node.site, .reason = node.reason, .is_hoisted = node.is_hoisted};
  if (Node* tested = node.tested_value()) guard.tested = format_of(tested);
  if (node.op == Op::GuardShape)
    guard.expected_shapes.assign(node.tested_shapes().ids.begin(), node.tested_shapes().ids.end());
  if ((node.op == Op::GuardValue || node.op == Op::GuardFunction) && node.inputs.back()->value().is_cell())
    guard.expected_cell = node.inputs.back()->value().as_cell();
  if (node.op == Op::GuardType && node.tested_value()) guard.expected_text = describe(node.tested_type());
  if (node.op == Op::GuardInt32 || node.op == Op::GuardNumber || node.category() == Category::Checked)
    guard.expected_text = describe(node.type);
  if (node.op == Op::GuardBounds) guard.expected_text = "an index within the length";
  return guard;
}

void list_guards(Graph& graph) {
  for (Block* block : graph.blocks) {
    for (Node* node : block->nodes) {
      if (!node->is_guarding()) continue;
      node->guard = static_cast<uint32_t>(graph.code.guards.size());
      graph.code.guards.push_back(describe_guard(*node));
    }
  }
}

}  // namespace hunch::ir
