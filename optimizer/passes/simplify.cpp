// Removes phis that merge one value, works out the types of the rest, folds every node, and follows decided branches.
#include "optimizer/passes/folding.h"
#include "optimizer/passes/passes.h"

namespace hunch::ir {
namespace {

Node* only_input(Node* phi) {
  Node* only = nullptr;
  for (Node* input : phi->inputs) {
    input = resolve(input);
    if (input == phi) continue;
    if (only && (only->op != input->op || unboxed(only) != unboxed(input))) return nullptr;
    only = input;
  }
  return only;
}

void simplify_phis(Graph& graph) {
  std::vector<std::pair<Node*, Type>> phis;
  for (Block* block : graph.blocks) {
    for (Node* phi : block->phis) phis.emplace_back(phi, phi->type);
  }
  for (bool has_changed = true; std::exchange(has_changed, false);) {
    for (auto [phi, type] : phis) {
      if (!phi->replacement) has_changed |= (phi->replacement = only_input(phi)) != nullptr;
    }
  }
  std::erase_if(phis, [](auto entry) { return entry.first->replacement || entry.first->rep != Rep::Tagged; });
  for (auto [phi, type] : phis) phi->type = Type::None;
  for (bool has_changed = true; std::exchange(has_changed, false);) {
    for (auto [phi, widest] : phis) {
      Type type = phi->type;
      for (Node* input : phi->inputs) type = type | (resolve(input)->type & widest);
      has_changed |= std::exchange(phi->type, type) != type;
    }
  }
  // An empty type would pass for any other.
  for (auto [phi, widest] : phis) phi->type = phi->type == Type::None ? widest : phi->type;
}

// Whether `test` says that a counter, which only goes up, is at least its first value.
bool is_floor_of_counter(Node* test) {
  if (test->op != Op::LessEqual || test->input(0)->rep != Rep::Int32 || !test->input(0)->is_constant()) return false;
  Node* phi = test->input(1);
  if (phi->op != Op::Phi || phi->inputs.size() != 2) return false;
  Node* first = resolve(phi->input(0));
  Node* next = resolve(phi->input(1));
  return first->is_constant() && first->integer() >= test->input(0)->integer() && next->op == Op::CheckedAdd &&
         resolve(next->input(0)) == phi && next->input(1)->is_constant() && next->input(1)->integer() > 0;
}

// Returns whether the branch is gone.
bool simplify_terminator(Graph& graph, Block* block) {
  Node* terminator = block->terminator();
  if (terminator->op != Op::Branch && terminator->op != Op::Switch) return false;
  if (terminator->input(0)->op == Op::Not) {
    terminator->inputs[0] = resolve(terminator->input(0)->input(0));
    std::swap(block->successors[0], block->successors[1]);
  }
  if (is_floor_of_counter(terminator->input(0))) terminator->inputs[0] = graph.boolean(true);
  Node* key = terminator->input(0);
  if (!key->is_constant()) return false;
  Block* taken = terminator->op == Op::Branch && key->immediate != 0 ? block->successors[0] : block->successors.back();
  if (terminator->op == Op::Switch) {
    for (auto [value, index] : graph.switches[terminator->detail])
      taken = value == key->integer() ? block->successors[index] : taken;
  }
  for (Block* other : decltype(block->successors)(block->successors)) {
    if (other != taken) graph.remove_edge(block, other);
  }
  terminator->op = Op::Goto;
  terminator->inputs.clear();
  return true;
}

}  // namespace

void simplify(Graph& graph) {
  for (bool has_lost_edges = true; std::exchange(has_lost_edges, false);) {
    simplify_phis(graph);
    for (Block* block : graph.blocks) {
      for (Node* node : std::exchange(block->nodes, {})) {
        graph.resolve_inputs(node);
        Node* simpler = Folder(graph, block, node->site).append(node);
        if (simpler != node) node->replacement = simpler;
      }
      has_lost_edges |= simplify_terminator(graph, block);
    }
    graph.apply_replacements();
    if (has_lost_edges) graph.analyze_control_flow();
  }
}

}  // namespace hunch::ir
