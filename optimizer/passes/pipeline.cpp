// The order of the passes, and the table of guards that is made once they are done.
#include "optimizer/graph/verifier.h"
#include "optimizer/optimizer.h"
#include "optimizer/passes/passes.h"

namespace hunch::ir {
namespace {

GuardInfo describe_guard(const Graph& graph, const Node& node) {
  GuardInfo guard{.id = node.guard, .site = node.site, .reason = node.reason, .is_hoisted = node.is_hoisted};
  if (Node* tested = node.tested_value()) guard.tested = format_of(tested);
  if (node.op == Op::GuardShape)
    guard.expected_shapes.assign(graph.shape_sets[node.detail].begin(), graph.shape_sets[node.detail].end());
  if (node.op == Op::GuardValue && node.input(1)->value().is_cell())
    guard.expected_cell = node.input(1)->value().as_cell();
  if (node.op == Op::GuardType) guard.expected_text = describe(static_cast<Type>(node.detail));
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
      graph.code.guards.push_back(describe_guard(graph, *node));
    }
  }
}

// Nothing is hoisted any more, so the frame states at the loops' starts can stop keeping values alive.
void finish_loops(Graph& graph) {
  for (Block* block : graph.blocks) {
    if (block->terminator()->op == Op::Goto) block->terminator()->state = nullptr;
  }
}

}  // namespace
}  // namespace hunch::ir

namespace hunch {

void optimize_graph(ir::Graph& graph, const std::function<void(const char*)>& after_pass) {
  auto finish = [&](const char* name) {
    if (graph.is_verified) ir::verify(graph, name);
    if (after_pass) after_pass(name);
  };
#define RUN(pass) (ir::pass(graph), finish(#pass))
  graph.analyze_control_flow();
  finish("build");
  RUN(simplify);
  RUN(unbox_phis);
  RUN(remove_redundancy);
  RUN(simplify);
  // Removing one object can free those that it held, and so can removing a merge.
  constexpr int most_rounds = 5;
  bool is_thorough = graph.code.effort == Effort::Thorough;
  for (int round = 0; round < most_rounds; round++) {
    if (ir::remove_allocations(graph)) {
      finish("remove_allocations");
    } else if (is_thorough && (RUN(remove_dead_nodes), ir::thread_jumps(graph))) {
      finish("thread_jumps");
    } else {
      break;
    }
    RUN(simplify);
    RUN(unbox_phis);
    RUN(remove_redundancy);
    RUN(simplify);
  }
  // A hoisted guard makes others redundant, which lets more be hoisted.
  for (int round = 0; round < 2 && !graph.loops.empty(); round++) {
    RUN(remove_dead_nodes);
    RUN(hoist_invariants);
    RUN(remove_redundancy);
  }
  if (is_thorough && !graph.loops.empty()) {
    RUN(hoist_range_checks);
    RUN(remove_redundancy);
  }
  RUN(remove_range_checks);
  if (std::ranges::any_of(graph.loops, &ir::Loop::is_counted)) {
    RUN(remove_dead_nodes);
    RUN(defer_overflow_checks);
  }
  RUN(simplify_stores);
  ir::finish_loops(graph);
  RUN(remove_dead_nodes);
#undef RUN
  ir::list_guards(graph);
}

}  // namespace hunch
