// Range analysis. Removes the checks for overflow, for -0 and of bounds that cannot fail.
// It uses the branches that lead to a node, so no node may be moved afterwards.
#include "optimizer/passes/passes.h"
#include "optimizer/passes/range.h"

namespace hunch::ir {
namespace {

// `smaller` plus `gap` is at most `larger`.
struct Order {
  Node* smaller;
  Node* larger;
  int64_t gap;
};

class RangeAnalysis {
 public:
  explicit RangeAnalysis(Graph& graph) : graph_(graph), ranges_(graph.node_count()), orders_(graph.blocks.size()) {}

  void run() {
    for (Block* block : graph_.blocks) {
      enter(block);
      for (Node* phi : block->phis) {
        if (phi->rep == Rep::Int32) ranges_[phi->id] = range_of_phi(phi);
      }
      for (Node* node : block->nodes) {
        if (node->rep == Rep::Int32) visit(node);
      }
    }
    graph_.apply_replacements();
  }

 private:
  void enter(Block* block) {
    constexpr size_t most_orders = 12;
    block_ = block;
    if (!block->dominator) return;
    auto& orders = orders_[block->index] = orders_[block->dominator->index];
    Node* branch = block->predecessors[0]->terminator();
    if (branch->op != Op::Branch) return;
    Node* test = branch->input(0);
    if ((test->op != Op::Less && test->op != Op::LessEqual) || test->input(0)->rep != Rep::Int32) return;
    if (orders.size() == most_orders) orders.erase(orders.begin());
    bool is_true = block->predecessors[0]->successors[0] == block;
    orders.push_back(
        {test->input(is_true ? 0 : 1), test->input(is_true ? 1 : 0), (test->op == Op::Less) == is_true ? 1 : 0});
  }

  Range range_anywhere(Node* node) const {
    return node->is_constant() ? Range{node->integer(), node->integer()} : ranges_[node->id];
  }

  Range range_here(Node* node) const {
    if (node->rep != Rep::Int32) return {};
    Range range = range_anywhere(node);
    for (const Order& order : orders_[block_->index]) {
      if (order.smaller == node) range.high = std::min(range.high, range_anywhere(order.larger).high - order.gap);
      if (order.larger == node) range.low = std::max(range.low, range_anywhere(order.smaller).low + order.gap);
    }
    return range.low <= range.high ? range : Range{};
  }

  Range range_of_phi(Node* phi) const {
    Range range = range_anywhere(phi->input(0));
    if (!block_->loop || block_->loop->header != block_) {
      for (Node* input : phi->inputs) range = range | range_anywhere(input);
      return range;
    }
    // A counter that cannot wrap stays on one side of its first value.
    Node* next = phi->input(1);
    bool adds = next->op == Op::CheckedAdd || (next->op == Op::IntAdd && next->detail == 1);
    bool subtracts = next->op == Op::CheckedSubtract || (next->op == Op::IntSubtract && next->detail == 1);
    if ((!adds && !subtracts) || next->input(0) != phi || !next->input(1)->is_constant()) return {};
    return (next->input(1)->integer() > 0) == adds ? Range{range.low, INT32_MAX} : Range{INT32_MIN, range.high};
  }

  bool is_below(Node* index, Node* length) const {
    return range_here(index).high < range_here(length).low ||
           std::ranges::any_of(
               orders_[block_->index],
               [&](const Order& order) { return order.smaller == index && order.larger == length && order.gap > 0; });
  }

  void visit(Node* node) {
    Range left = node->inputs.size() == 2 ? range_here(node->input(0)) : Range{};
    Range right = node->inputs.size() == 2 ? range_here(node->input(1)) : Range{};
    ranges_[node->id] = result_range(*node, left, right);
    if (node->op == Op::GuardBounds && left.low >= 0 && is_below(node->input(0), node->input(1)))
      node->replacement = node->input(0);
    if (node->op == Op::CheckedMultiply)
      node->detail =
          left.low > 0 || right.low > 0 || (left.low == 0 && right.low == 0) || node->input(0) == node->input(1);
    bool needs_only_to_fit = node->op == Op::CheckedAdd || node->op == Op::CheckedSubtract ||
                             (node->op == Op::CheckedMultiply && node->detail == 1);
    if (needs_only_to_fit && exact_range(*node, left, right).fits_int32()) node->become_unchecked();
  }

  Graph& graph_;
  Block* block_ = nullptr;
  std::vector<Range> ranges_;
  std::vector<boost::container::small_vector<Order, 4>> orders_;  // That hold in each block.
};

}  // namespace

void remove_range_checks(Graph& graph) { RangeAnalysis(graph).run(); }

}  // namespace hunch::ir
