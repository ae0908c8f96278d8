// Where paths merge only to part again, each path goes straight to its destination.
//
// An inlined `next()` merges `{value, done: false}` with `{undefined, done: true}`, and the loop then tests `done`.
// Without that merge, `value` keeps its type, and an allocation in it can be removed.
#include "optimizer/passes/passes.h"

namespace hunch::ir {
namespace {

constexpr size_t most_copied_nodes = 6;
constexpr int most_merges = 12;  // Each takes a walk over the graph.

// What `condition` is when `merge` is entered from that predecessor, if that is plain to see.
std::optional<bool> outcome_from(Block* merge, size_t predecessor, Node* condition) {
  auto arriving = [&](Node* value) {
    Node* phi = origin(value);
    return phi->op == Op::Phi && phi->block == merge ? phi->input(predecessor) : value;
  };
  if (condition->op == Op::HasType) {
    Type type = arriving(condition->input(0))->type;
    auto wanted = condition->tested_type();
    return is(type, wanted) || !may_be(type, wanted) ? std::optional(is(type, wanted)) : std::nullopt;
  }
  if (condition->op == Op::Equal && condition->input(0)->rep == Rep::Tagged) {
    Node* left = arriving(condition->input(0));
    Node* right = condition->input(1);
    return left->is_constant() && right->is_constant() ? std::optional(left == right) : std::nullopt;
  }
  Node* value = arriving(condition);
  return value->is_constant() ? std::optional(value->is_true()) : std::nullopt;
}

// Whether the node may be repeated at any later point. By then, an object may have left its shape.
bool is_repeatable(const Node& node) {
  if (node.has_own_shapes() && !node.shapes->are_stable()) return false;
  return node.category() == Category::Pure || node.op == Op::Refine;
}

class JumpThreader {
 public:
  JumpThreader(Graph& graph, Block* merge) : graph_(graph), merge_(merge) {}

  // Changes nothing, and returns false, unless every predecessor decides the branch.
  bool run() {
    if (!decide()) return false;
    for (size_t side = 0; side < 2; side++) take_over(merge_->successors[side], side == 0);
    // Repairing adds phis, which are right from the start.
    std::vector<std::pair<Block*, std::vector<Node*>>> phis;
    for (Block* block : graph_.blocks) phis.emplace_back(block, block->phis);
    for (const auto& [block, original] : phis) repair_uses(block, original);
    for (auto each = repeated_.rbegin(); each != repeated_.rend(); ++each)
      (*each)->block->nodes.insert((*each)->block->nodes.begin(), *each);
    merge_->successors.clear();
    graph_.analyze_control_flow();
    return true;
  }

 private:
  bool decide() {
    Node* branch = merge_->terminator();
    if (branch->op != Op::Branch || merge_->is_loop_header() || merge_->nodes.size() > most_copied_nodes) return false;
    // Where only the condition is merged, LLVM does this as well.
    if (std::ranges::none_of(merge_->phis, [](Node* phi) { return phi->rep == Rep::Tagged; })) return false;
    for (Node* node : merge_->nodes) {
      if (node != branch && !is_repeatable(*node)) return false;
    }
    for (size_t i = 0; i < merge_->predecessors.size(); i++) {
      std::optional<bool> outcome = outcome_from(merge_, i, branch->input(0));
      if (!outcome) return false;
      outcomes_.push_back(*outcome);
    }
    return std::ranges::count(outcomes_, true) != 0 && std::ranges::count(outcomes_, false) != 0;
  }

  // Gives `successor` the predecessors with that outcome, and its own copy of each phi.
  void take_over(Block* successor, bool outcome) {
    successor->predecessors.clear();
    for (size_t i = 0; i < outcomes_.size(); i++) {
      if (outcomes_[i] != outcome) continue;
      successor->predecessors.push_back(merge_->predecessors[i]);
      merge_->predecessors[i]->successors[0] = successor;
    }
    for (Node* phi : merge_->phis) {
      Node* twin = graph_.clone(*phi);
      at_start_[{phi, successor}] = twin;
      successor->phis.push_back(twin);
      twin->block = successor;
      twin->inputs.clear();
      for (size_t i = 0; i < outcomes_.size(); i++) {
        if (outcomes_[i] == outcome) twin->inputs.push_back(phi->input(i));
      }
    }
  }

  // What stands in `block` for a value that the merge defined. The dominators are still the old ones.
  // A computation is repeated, never merged: behind a phi, a refinement would be another value than its origin.
  Node* reaching(Node* value, Block* block) {
    while (block->dominator != merge_) block = block->dominator;
    if (auto known = at_start_.find({value, block}); known != at_start_.end()) return known->second;
    Node* copy = graph_.clone(*value);
    at_start_[{value, block}] = copy;
    copy->block = block;
    if (value->op == Op::Phi) {
      copy->inputs.clear();
      for (Block* predecessor : block->predecessors) copy->inputs.push_back(reaching(value, predecessor));
      block->phis.push_back(copy);
    } else {
      for (Node*& input : copy->inputs) input = repair(input, block);
      repeated_.push_back(copy);
    }
    return copy;
  }

  Node* repair(Node* value, Block* block) {
    if (value->category() != Category::Floating) return value->block == merge_ ? reaching(value, block) : value;
    NodeList inputs;
    for (Node* input : value->inputs) inputs.push_back(repair(input, block));
    Node* state = value->state ? repair(value->state, block) : nullptr;
    if (inputs == value->inputs && state == value->state) return value;
    // Guards that shared a frame state go on sharing it.
    Node*& copy = last_copies_[value];
    if (!copy || copy->inputs != inputs || copy->state != state) copy = graph_.clone(*value);
    copy->inputs = inputs;
    copy->state = state;
    return copy;
  }

  void repair_uses(Block* block, const std::vector<Node*>& phis) {
    auto follows = [this](Block* other) { return other != merge_ && merge_->dominates(other); };
    for (size_t i = 0; i < block->predecessors.size() && block != merge_; i++) {
      if (!follows(block->predecessors[i])) continue;
      for (Node* phi : phis) phi->inputs[i] = repair(phi->input(i), block->predecessors[i]);
    }
    if (!follows(block)) return;
    for (Node* node : block->nodes) {
      for (Node*& input : node->inputs) input = repair(input, block);
      if (node->state) node->state = repair(node->state, block);
    }
  }

  Graph& graph_;
  Block* merge_;
  std::vector<bool> outcomes_;   // By predecessor.
  std::vector<Node*> repeated_;  // Each after its inputs.
  boost::unordered_flat_map<std::pair<Node*, Block*>, Node*> at_start_;
  boost::unordered_flat_map<Node*, Node*> last_copies_;
};

}  // namespace

bool thread_jumps(Graph& graph) {
  int count = 0;
  auto thread = [&graph](Block* block) { return JumpThreader(graph, block).run(); };
  while (count < most_merges && std::ranges::any_of(std::vector(graph.blocks), thread)) count++;
  return count > 0;
}

}  // namespace hunch::ir
