// Removes phis that merge one value, works out the types of the rest, folds every node, and follows decided branches.
#include "optimizer/folding/folder.h"
#include "optimizer/passes/passes.h"

namespace hunch::ir {
namespace {

// The one value that the phi can be, or null. If its inputs are different refinements of it, this is their origin.
Node* only_input(Node* phi) {
  Node* only = nullptr;
  for (Node* input : phi->inputs) {
    input = resolve(input);
    if (origin(input) == phi || input == only) continue;
    if (only && unboxed(origin(only)) != unboxed(origin(input))) return nullptr;
    only = only ? origin(input) : input;
  }
  return only;
}

// A phi's type may come from the refinements that it merges, and its users may rely on that.
void replace_phi(Graph& graph, Node* phi, Node* value) {
  phi->replacement = value;
  if (value->claims_as_much_as(*phi)) return;
  Node* refined = graph.create(Op::Refine, {value});
  refined->type = narrowed(value->type, phi->type);
  refined->site = phi->site;
  refined->block = phi->block;
  // What is there already uses the phi, or refines another phi that this value may be.
  std::vector<Node*>& nodes = phi->block->nodes;
  auto definition = std::ranges::find(nodes, value);
  nodes.insert(definition == nodes.end() ? nodes.begin() : definition + 1, refined);
  phi->replacement = refined;
}

void remove_needless_phis(Graph& graph, std::vector<Node*>& phis) {
  size_t count_before = 0;
  do {
    count_before = phis.size();
    for (Node* phi : phis) {
      if (Node* value = only_input(phi)) replace_phi(graph, phi, value);
    }
    std::erase_if(phis, [](Node* phi) { return phi->replacement != nullptr; });
  } while (phis.size() != count_before);
}

// Each starts with no type at all, and grows until it holds those of its inputs.
void narrow_types(const std::vector<Node*>& phis) {
  std::vector<std::pair<Node*, Type>> types_before;
  for (Node* phi : phis) {
    if (phi->rep != Rep::Tagged) continue;
    types_before.emplace_back(phi, phi->type);
    phi->type = Type::None;
  }
  bool has_grown = true;
  while (has_grown) {
    has_grown = false;
    for (auto [phi, before] : types_before) {
      Type type = phi->type;
      for (Node* input : phi->inputs) type = type | (resolve(input)->type & before);
      has_grown |= type != phi->type;
      phi->type = type;
    }
  }
  for (auto [phi, before] : types_before) phi->type = narrowed(phi->type, before);
}

void simplify_phis(Graph& graph) {
  std::vector<Node*> phis;
  for (Block* block : graph.blocks) phis.insert(phis.end(), block->phis.begin(), block->phis.end());
  remove_needless_phis(graph, phis);
  narrow_types(phis);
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

Block* successor_for(const Node& terminator, const Node& constant) {
  const auto& successors = terminator.block->successors;
  if (terminator.op == Op::Branch) return successors[constant.is_true() ? 0 : 1];
  auto found = std::ranges::find(terminator.cases(), constant.integer(), &SwitchCase::value);
  return found == terminator.cases().end() ? successors.back() : successors[found->successor];
}

// Returns whether the branch is gone.
bool simplify_terminator(Graph& graph, Block* block) {
  Node* terminator = block->terminator();
  if (terminator->op != Op::Branch && terminator->op != Op::Switch) return false;
  if (terminator->input(0)->op == Op::Not) {
    terminator->inputs[0] = resolve(terminator->input(0)->input(0));
    std::swap(block->successors[0], block->successors[1]);
  }
  if (is_floor_of_counter(terminator->input(0))) {
    rely_on(terminator->input(0));
    terminator->inputs[0] = graph.boolean(true);
  }
  if (!terminator->input(0)->is_constant()) return false;
  Block* taken = successor_for(*terminator, *terminator->input(0));
  auto successors = block->successors;
  for (Block* other : successors) {
    if (other != taken) graph.remove_edge(block, other);
  }
  terminator->become(Op::Goto, {});
  return true;
}

}  // namespace

void simplify(Graph& graph) {
  bool has_lost_edges = true;
  while (has_lost_edges) {
    has_lost_edges = false;
    simplify_phis(graph);
    for (Block* block : graph.blocks) {
      for (Node* node : block->take_nodes()) {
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
