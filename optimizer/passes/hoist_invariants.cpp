// Moves what gives the same result in every iteration to before its loop, guards included.
//
// A hoisted guard may fail where the loop would not have reached it. That costs one recompilation, and forbids only
// this motion. A load must never overtake the test that makes it safe, so it stays if the loop still tests its input.
#include <boost/unordered/unordered_flat_set.hpp>

#include "optimizer/passes/passes.h"

namespace hunch::ir {
namespace {

constexpr double lowest_share_of_iterations = 0.2;

class Hoister {
 public:
  explicit Hoister(Loop& loop) : loop_(loop), preheader_(loop.preheader()) {}

  void run() {
    Node* enter = preheader_->terminator();
    preheader_->nodes.pop_back();
    for (Block* block : loop_.blocks) {
      bool is_frequent =
          block->frequency >= loop_.header->frequency * lowest_share_of_iterations || block->dominates(loop_.latch());
      std::erase_if(block->nodes, [&](Node* node) {
        if (!is_frequent || !can_hoist(node)) return note_what_stays(node), false;
        node->block = preheader_;
        node->is_hoisted = true;
        if (node->state) node->state = enter->state;
        if (node->op == Op::GuardShape || node->op == Op::HasShape) node->immediate = 0;
        if (node->op == Op::Guard) node->inputs.resize(1);
        preheader_->nodes.push_back(node);
        return true;
      });
    }
    preheader_->nodes.push_back(enter);
  }

 private:
  bool can_hoist(Node* node) const {
    auto inputs = std::span(node->inputs).first(node->op == Op::Guard ? 1 : node->inputs.size());
    if ((node->reads & loop_.writes) != 0 ||
        !std::ranges::all_of(inputs, [this](Node* input) { return loop_.is_invariant(input); }))
      return false;
    auto has_input_in = [inputs](const auto& set) {
      return std::ranges::any_of(inputs, [&](Node* input) { return set.contains(input); });
    };
    if (node->category() == Category::Pure) return true;
    if (node->category() == Category::Checked || node->category() == Category::Guard)
      return node->may_hoist && !has_input_in(branched_on_);
    if (node->category() != Category::Reads) return false;
    if (node->op == Op::HasType || node->op == Op::HasShape) return true;
    if (node->op == Op::Load && node->input(0)->op == Op::IntAdd)
      return false;  // Only a branch says that it is in bounds.
    bool is_indexed = node->op == Op::LoadElement || node->op == Op::LoadTyped || node->op == Op::LoadCodeUnit;
    return (!is_indexed || node->input(1)->op == Op::GuardBounds) && !has_input_in(tested_);
  }

  void note_test(Node* value, bool is_branch) {
    if (value->rep == Rep::Tagged) {
      tested_.insert(value);
      if (is_branch) branched_on_.insert(value);
    } else if (value->rep == Rep::Bool && value->op != Op::Phi && value->op != Op::CallPure) {
      bool is_comparison = value->op == Op::Equal || value->op == Op::StrictEqual;  // It tells nothing about a type.
      for (Node* input : std::span(value->inputs).first(is_comparison ? 0 : value->inputs.size()))
        note_test(input, is_branch);
    }
  }

  void note_what_stays(Node* node) {
    // A new field exists only after its store.
    if (node->category() == Category::Guard || node->op == Op::Branch || node->initializes)
      note_test(node->input(0), node->op == Op::Branch);
  }

  Loop& loop_;
  Block* preheader_;
  boost::unordered_flat_set<Node*> tested_;
  boost::unordered_flat_set<Node*> branched_on_;
};

}  // namespace

void hoist_invariants(Graph& graph) {
  for (Loop& loop : graph.loops) Hoister(loop).run();
}

}  // namespace hunch::ir
