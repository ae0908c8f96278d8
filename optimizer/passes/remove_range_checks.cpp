// Range analysis. Removes the checks for overflow, for -0 and of bounds that cannot fail.
// It uses the branches that lead to a node, so what it proves stays where it is, and no hoisting follows it.
#include "optimizer/folding/range.h"
#include "optimizer/passes/passes.h"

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
  explicit RangeAnalysis(Graph& graph) : graph_(graph), orders_(graph.blocks.size()) {}

  void run() {
    for (Block* block : graph_.blocks) {
      enter(block);
      for (Node* phi : block->phis) {
        if (phi->rep == Rep::Int32) claim(phi, range_of_phi(phi));
      }
      for (Node* node : block->nodes) {
        if (node->rep == Rep::Int32) visit(node);
      }
    }
  }

 private:
  void enter(Block* block) {
    constexpr size_t most_orders = 12;
    block_ = block;
    if (!block->dominator) return;
    auto& orders = orders_[block->index];
    orders = orders_[block->dominator->index];
    Node* branch = block->predecessors[0]->terminator();
    if (block->predecessors.size() != 1 || branch->op != Op::Branch) return;
    Node* test = branch->input(0);
    if ((test->op != Op::Less && test->op != Op::LessEqual) || test->input(0)->rep != Rep::Int32) return;
    if (orders.size() == most_orders) orders.erase(orders.begin());
    Node* left = origin(test->input(0));
    Node* right = origin(test->input(1));
    bool is_strict = test->op == Op::Less;
    if (branch->block->successors[0] == block) {
      orders.push_back({left, right, is_strict ? 1 : 0});
    } else {
      orders.push_back({right, left, is_strict ? 0 : 1});
    }
  }

  static Range range_anywhere(Node* node) {
    return node->is_constant() ? Range{node->integer(), node->integer()} : Range{node->lowest, node->highest};
  }

  static void claim(Node* node, Range range) {
    node->lowest = static_cast<int32_t>(range.low);
    node->highest = static_cast<int32_t>(range.high);
  }

  Range range_here(Node* node) const {
    if (node->rep != Rep::Int32) return {};
    Range range = range_anywhere(node);
    Node* value = origin(node);
    for (const Order& order : orders_[block_->index]) {
      if (order.smaller == value) range.high = std::min(range.high, range_anywhere(order.larger).high - order.gap);
      if (order.larger == value) range.low = std::max(range.low, range_anywhere(order.smaller).low + order.gap);
    }
    return range.low <= range.high ? range : Range{};
  }

  Range range_of_phi(Node* phi) const {
    Range range = range_anywhere(phi->input(0));
    if (!block_->is_loop_header()) {
      for (Node* input : phi->inputs) range = range | range_anywhere(input);
      return range;
    }
    // A counter that cannot wrap stays on one side of its first value.
    Node* next = phi->input(1);
    bool adds = next->op == Op::CheckedAdd || (next->op == Op::IntAdd && next->never_overflows());
    bool subtracts = next->op == Op::CheckedSubtract || (next->op == Op::IntSubtract && next->never_overflows());
    if ((!adds && !subtracts) || origin(next->input(0)) != phi || !next->input(1)->is_constant()) return {};
    bool goes_up = (next->input(1)->integer() > 0) == adds;
    return goes_up ? Range{range.low, INT32_MAX} : Range{INT32_MIN, range.high};
  }

  bool is_below(Node* index, Node* length) const {
    if (range_here(index).high < range_here(length).low) return true;
    return std::ranges::any_of(orders_[block_->index], [&](const Order& order) {
      return order.smaller == origin(index) && order.larger == origin(length) && order.gap > 0;
    });
  }

  static bool may_give_minus_zero(const Node& product, Range left, Range right) {
    bool has_positive_factor = left.low > 0 || right.low > 0;
    bool has_no_negative_factor = left.low >= 0 && right.low >= 0;
    return !has_positive_factor && !has_no_negative_factor && product.input(0) != product.input(1);
  }

  void visit(Node* node) {
    Range left = node->inputs.size() == 2 ? range_here(node->input(0)) : Range{};
    Range right = node->inputs.size() == 2 ? range_here(node->input(1)) : Range{};
    claim(node, result_range(*node, left, right));
    if (node->op == Op::GuardBounds && left.low >= 0 && is_below(node->input(0), node->input(1)))
      node->become(Op::InBounds, node->inputs);
    if (node->op == Op::CheckedMultiply && !may_give_minus_zero(*node, left, right)) node->payload = MinusZero::Ignored;
    bool needs_only_to_fit = node->op == Op::CheckedAdd || node->op == Op::CheckedSubtract ||
                             (node->op == Op::CheckedMultiply && node->minus_zero() == MinusZero::Ignored);
    if (needs_only_to_fit && exact_range(*node, left, right).fits_int32()) node->become_unchecked();
  }

  Graph& graph_;
  Block* block_ = nullptr;
  std::vector<boost::container::small_vector<Order, 4>> orders_;  // That hold in each block.
};

}  // namespace

void remove_range_checks(Graph& graph) { RangeAnalysis(graph).run(); }

}  // namespace hunch::ir
