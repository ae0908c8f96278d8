// In a loop whose number of iterations is known as it starts, checks bounds and overflow once, before the loop.
//
// An index such as `row * width + i` is linear in the iteration's number, so it is in range throughout if it is in
// range at both ends. What is left of the loop often has no exit, and LLVM can vectorize it.
#include "optimizer/loops/counted_loop.h"
#include "optimizer/loops/hole_checks.h"
#include "optimizer/loops/interrupt_poll.h"
#include "optimizer/passes/passes.h"

namespace hunch::ir {
namespace {

constexpr double fewest_iterations = 5;

// An index such as `i >> 3` is in bounds if `i` is below the length times 8.
struct ScaledIndex {
  Node* value;
  int64_t scale;
};

ScaledIndex unshifted(Node* index) {
  if (index->op != Op::ShiftRight || !index->input(1)->is_constant()) return {index, 1};
  return {index->input(0), int64_t{1} << (index->input(1)->integer() & 31)};
}

class CheckHoister {
 public:
  explicit CheckHoister(CountedLoop& counted) : counted_(counted), graph_(counted.graph), loop_(counted.loop) {}

  void run() {
    std::vector<Node*> checks = choose_checks();
    for (Node* check : checks) guard_at_both_ends(check);
    hoist_hole_checks(counted_, required_);
    bool walks_an_array = false;
    for (Node* check : checks) {
      if (check->op == Op::GuardBounds) {
        check->become(Op::InBounds, check->inputs);
        walks_an_array = true;
      } else if (check->op != Op::ShiftLeft) {
        check->become_unchecked();
      }
    }
    if (!walks_an_array) return;
    loop_.iterations = counted_.iterations();
    remove_interrupt_poll(counted_);
  }

 private:
  using End = CountedLoop::End;

  // The linear form of `node` is right only if nothing in it wraps.
  void require(Node* node) {
    if (loop_.is_invariant(node) || required_.contains(node)) return;
    required_.insert(node);
    if (node->op == Op::GuardBounds) return require(unshifted(node->input(0)).value);
    for (Node* input : node->inputs) require(input);
  }

  bool is_counter(Node* value) { return !loop_.is_invariant(value) && counted_.is_linear(value); }

  // Such as `if (i > 0) a[i - 1]`, which would not pass at both ends.
  bool depends_on_counter(Block* block) {
    for (; !block->dominates(loop_.latch()); block = block->dominator) {
      Node* branch = block->dominator->terminator();
      if (branch->op != Op::Branch || branch->input(0)->op == Op::Phi) continue;
      if (std::ranges::any_of(branch->input(0)->inputs, [this](Node* value) { return is_counter(value); })) return true;
    }
    return false;
  }

  bool is_hoistable(Node* node) {
    if (node->category() == Category::Checked) return counted_.is_linear(node);
    return node->op == Op::GuardBounds && node->may_hoist && loop_.is_invariant(node->input(1)) &&
           is_counter(unshifted(node->input(0)).value);
  }

  // In order.
  std::vector<Node*> choose_checks() {
    require(counted_.counter());
    for (Block* block : loop_.blocks) {
      if (depends_on_counter(block)) continue;
      for (Node* node : block->nodes) {
        if (is_hoistable(node)) require(node);
      }
    }
    std::vector<Node*> checks;
    for (Block* block : loop_.blocks) {
      std::ranges::copy_if(block->nodes, std::back_inserter(checks),
                           [this](Node* node) { return required_.contains(node); });
    }
    return checks;
  }

  Node* passes_at(Node* check, End end) {
    if (check->op == Op::GuardBounds) {
      ScaledIndex index = unshifted(check->input(0));
      Node* limit = counted_.value_at(check->input(1), end);
      if (index.scale != 1) limit = counted_.emit(Op::IntMultiply, {limit, graph_.word(index.scale)});
      return counted_.emit(Op::UnsignedLess, {counted_.value_at(index.value, end), limit});
    }
    Node* biased = counted_.emit(Op::IntSubtract, {counted_.value_at(check, end), graph_.word(INT32_MIN)});
    Node* fits = counted_.emit(Op::UnsignedLess, {biased, graph_.word(int64_t{1} << 32)});
    bool has_positive_factor = check->input(1)->is_constant() && check->input(1)->integer() > 0;
    if (check->op != Op::CheckedMultiply || has_positive_factor) return fits;
    // Without a negative factor there is no -0.
    Node* signs =
        counted_.emit(Op::BitOr, {counted_.value_at(check->input(0), end), counted_.value_at(check->input(1), end)});
    return counted_.emit(Op::BitAnd, {fits, counted_.emit(Op::LessEqual, {graph_.word(0), signs})});
  }

  void guard_at_both_ends(Node* check) {
    bool is_in_body = counted_.is_in_body(check);
    Node* at_first = passes_at(check, End::First);
    Node* at_last = passes_at(check, is_in_body ? End::Last : End::Beyond);
    Node* passes = counted_.emit(Op::BitAnd, {at_first, at_last});
    if (is_in_body) passes = counted_.emit(Op::BitOr, {passes, counted_.is_empty()});
    counted_.guard(passes, check);
  }

  CountedLoop& counted_;
  Graph& graph_;
  Loop& loop_;
  NodeSet required_;
};

bool has_only_plain_work(const Loop& loop) {
  return std::ranges::all_of(loop.blocks,
                             [](Block* block) { return std::ranges::none_of(block->nodes, &Node::is_call); });
}

}  // namespace

void hoist_range_checks(Graph& graph) {
  for (Loop& loop : graph.loops) {
    bool is_long = loop.header->frequency >= loop.preheader()->frequency * fewest_iterations;
    if (!loop.is_innermost || !is_long || !has_only_plain_work(loop)) continue;
    CountedLoop counted(graph, loop);
    if (counted.count()) CheckHoister(counted).run();
  }
  graph.apply_replacements();
}

}  // namespace hunch::ir
