// In a loop whose number of iterations is known as it starts, checks bounds and overflow once, before the loop.
//
// An index such as `row * width + i` is linear in the iteration's number, so it is in range throughout if it is in
// range at both ends. The ends are computed in 64 bits. What is left of the loop often has no exit, and LLVM can
// vectorize it.
#include <boost/unordered/unordered_flat_set.hpp>

#include "optimizer/passes/folding.h"
#include "optimizer/passes/passes.h"

namespace hunch::ir {
namespace {

constexpr double fewest_iterations = 5;

bool is_sum(const Node* node) { return node->op == Op::IntAdd || node->op == Op::CheckedAdd; }
bool is_difference(const Node* node) { return node->op == Op::IntSubtract || node->op == Op::CheckedSubtract; }
bool is_product(const Node* node) { return node->op == Op::IntMultiply || node->op == Op::CheckedMultiply; }

[[gnu::target_clones("avx2", "default")]] bool has_no_holes(const uint64_t* elements, int64_t start, int64_t end) {
  uint64_t holes = 0;
  for (int64_t i = start; i < end; i++) holes += elements[sizeof(ValueArray) / sizeof(Value) + i] == Value::hole_bits;
  return holes == 0;
}

class CountedLoop {
 public:
  CountedLoop(Graph& graph, Loop& loop)
      : graph_(graph),
        loop_(loop),
        back_edge_(loop.latch()->terminator()),
        before_(graph, loop.preheader(), back_edge_->site) {}

  void run() {
    if (!back_edge_->may_hoist ||
        std::ranges::none_of(loop_.blocks, [this](Block* block) { return count_iterations(block); }))
      return;
    std::vector<Node*> checks = choose_checks();
    for (Node* check : checks) guard_at_both_ends(check);
    hoist_hole_checks();
    bool walks_an_array = false;
    for (Node* check : checks) {
      if (check->op == Op::GuardBounds) {
        check->replacement = check->input(0);
        walks_an_array = true;
      } else if (check->op != Op::ShiftLeft) {
        check->become_unchecked();
      }
    }
    if (!walks_an_array) return;
    loop_.is_counted = true;
    remove_poll();
  }

 private:
  enum class End : uint8_t { First, Last, Beyond };  // Beyond: the test that ends the loop.

  // The invariant amounts, each with its sign, by which `value` differs from the phi that it returns.
  using Terms = boost::container::small_vector<std::pair<Node*, bool>, 2>;
  Node* strip_terms(Node* value, Terms& terms) const {
    while (!loop_.is_invariant(value) && (is_sum(value) || is_difference(value)) &&
           (!value->state || value->may_hoist)) {
      size_t term = loop_.is_invariant(value->input(1)) ? 1 : 0;
      if (!loop_.is_invariant(value->input(term)) || (term == 0 && is_difference(value))) return nullptr;
      terms.emplace_back(value->input(term), is_sum(value));
      value = value->input(1 - term);
    }
    return value->op == Op::Phi && value->block == loop_.header && value->rep == Rep::Int32 ? value : nullptr;
  }

  bool is_linear(Node* node) {
    if (loop_.is_invariant(node)) return node->rep == Rep::Int32;
    if (auto known = linear_.find(node); known != linear_.end()) return known->second;
    Terms terms;
    bool result = false;
    if (node->op == Op::Phi) {
      result = node->block == loop_.header && strip_terms(node->input(1), terms) == node;
    } else if (node->rep == Rep::Int32 && node->inputs.size() == 2 && (!node->state || node->may_hoist)) {
      bool scales = is_product(node) ? loop_.is_invariant(node->input(0)) || loop_.is_invariant(node->input(1))
                                     : node->op == Op::ShiftLeft && node->input(1)->is_constant();
      result =
          (scales || is_sum(node) || is_difference(node)) && is_linear(node->input(0)) && is_linear(node->input(1));
    }
    return linear_[node] = result;
  }

  Node* word(Op op, Node* left, Node* right) { return before_.emit(op, Rep::Word, {left, right}); }
  Node* test(Op op, Node* left, Node* right) { return before_.emit(op, Rep::Bool, {left, right}); }
  Node* widen(Node* value) { return before_.emit(Op::Int32ToWord, Rep::Word, {value}); }

  Node* step_of(Node* phi) {
    Terms terms;
    strip_terms(phi->input(1), terms);
    Node* step = graph_.word(0);
    for (auto [term, is_added] : terms) step = word(is_added ? Op::IntAdd : Op::IntSubtract, step, widen(term));
    return step;
  }

  Node* value_at(Node* node, End end) {
    if (auto known = values_.find({node, end}); known != values_.end()) return known->second;
    Node* value = nullptr;
    if (loop_.is_invariant(node)) {
      value = widen(node);
    } else if (node->op == Op::Phi) {
      value = widen(node->input(0));
      if (end != End::First)
        value = word(Op::IntAdd, value,
                     word(Op::IntMultiply, end == End::Last ? last_iteration_ : iterations_, step_of(node)));
    } else if (node->op == Op::ShiftLeft) {
      value = word(Op::IntMultiply, value_at(node->input(0), end),
                   graph_.word(int64_t{1} << (node->input(1)->integer() & 31)));
    } else {
      Node* left = value_at(node->input(0), end);
      value = word(is_sum(node)       ? Op::IntAdd
                   : is_product(node) ? Op::IntMultiply
                                      : Op::IntSubtract,
                   left, value_at(node->input(1), end));
    }
    return values_[{node, end}] = value;
  }

  // Returns whether `block` ends in a test that limits the loop.
  bool count_iterations(Block* block) {
    Node* branch = block->terminator();
    if (branch->op != Op::Branch || !block->dominates(loop_.latch())) return false;
    bool stays_if_true = loop_.contains(block->successors[0]);
    Node* condition = branch->input(0);
    bool is_equality = condition->op == Op::Equal && !stays_if_true;
    if (stays_if_true == loop_.contains(block->successors[1]) ||
        (!is_equality && condition->op != Op::Less && condition->op != Op::LessEqual))
      return false;
    size_t limit_side = loop_.is_invariant(condition->input(1)) ? 1 : 0;
    Node* counter = condition->input(1 - limit_side);
    Terms terms;
    Node* phi = strip_terms(counter, terms);
    if (!phi || !is_linear(phi) || !loop_.is_invariant(condition->input(limit_side))) return false;

    Node* step = step_of(phi);
    bool counts_up = is_equality ? step == graph_.word(1) : (limit_side == 1) == stays_if_true;
    Node* stride = counts_up ? step : word(Op::IntSubtract, graph_.word(0), step);
    if (is_equality ? stride != graph_.word(1) : stride->is_constant() && stride->integer() <= 0) return false;
    Node* first = value_at(counter, End::First);
    Node* limit = widen(condition->input(limit_side));
    Node* distance = counts_up ? word(Op::IntSubtract, limit, first) : word(Op::IntSubtract, first, limit);
    guard(is_equality ? test(Op::LessEqual, graph_.word(0), distance) : test(Op::Less, graph_.word(0), stride),
          back_edge_);
    bool reaches_limit = !is_equality && (condition->op == Op::LessEqual) == stays_if_true;
    if (!reaches_limit) distance = word(Op::IntSubtract, distance, graph_.word(1));
    is_empty_ = test(Op::Less, distance, graph_.word(0));
    last_iteration_ = word(Op::IntDivide, distance, word(Op::IntMax, stride, graph_.word(1)));
    iterations_ = before_.emit(Op::Select, Rep::Word,
                               {is_empty_, graph_.word(0), word(Op::IntAdd, last_iteration_, graph_.word(1))});
    body_ = block->successors[stays_if_true ? 0 : 1];
    require(counter);
    return true;
  }

  // The linear form of `node` is right only if nothing in it wraps.
  void require(Node* node) {
    if (loop_.is_invariant(node) || !required_.insert(node).second) return;
    for (Node* input : node->inputs) require(input);
  }

  // Such as `if (i > 0) a[i - 1]`, which would not pass at both ends.
  bool depends_on_counter(Block* block) {
    if (block->dominates(loop_.latch())) return false;
    Node* branch = block->dominator->terminator();
    auto is_counter = [this](Node* value) { return !loop_.is_invariant(value) && is_linear(value); };
    if (branch->op == Op::Branch && branch->input(0)->op != Op::Phi &&
        std::ranges::any_of(branch->input(0)->inputs, is_counter))
      return true;
    return depends_on_counter(block->dominator);
  }

  std::vector<Node*> choose_checks() {
    for (Block* block : loop_.blocks) {
      if (depends_on_counter(block)) continue;
      for (Node* node : block->nodes) {
        if (node->category() == Category::Checked && is_linear(node)) require(node);
        if (node->op != Op::GuardBounds || !node->may_hoist || !loop_.is_invariant(node->input(1))) continue;
        if (!loop_.is_invariant(node->input(0)) && is_linear(node->input(0))) require(node);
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
    if (check->op == Op::GuardBounds)
      return test(Op::UnsignedLess, value_at(check->input(0), end), widen(check->input(1)));
    Node* fits = test(Op::UnsignedLess, word(Op::IntSubtract, value_at(check, end), graph_.word(INT32_MIN)),
                      graph_.word(int64_t{1} << 32));
    if (check->op != Op::CheckedMultiply || (check->input(1)->is_constant() && check->input(1)->integer() > 0))
      return fits;
    // Without a negative factor there is no -0.
    Node* signs = word(Op::BitOr, value_at(check->input(0), end), value_at(check->input(1), end));
    return test(Op::BitAnd, fits, test(Op::LessEqual, graph_.word(0), signs));
  }

  void guard_at_both_ends(Node* check) {
    bool is_in_body = body_->dominates(check->block);
    Node* first = passes_at(check, End::First);
    Node* passes = test(Op::BitAnd, first, passes_at(check, is_in_body ? End::Last : End::Beyond));
    guard(is_in_body ? test(Op::BitOr, passes, is_empty_) : passes, check->state ? check : back_edge_);
  }

  // The load that `guard` tests for the hole, if it walks through neighbouring elements.
  Node* walking_load(Node* guard) {
    constexpr int64_t widest_step = 4;
    if (guard->reason != DeoptReason::Hole || !guard->may_hoist || guard->input(0)->op != Op::Not) return nullptr;
    Node* load = guard->input(0)->input(0)->input(0);
    if (load->op != Op::LoadElement || !loop_.is_invariant(load->input(0)) || load->input(1)->op != Op::GuardBounds ||
        !required_.contains(load->input(1)))
      return nullptr;
    Terms terms;
    Node* phi = strip_terms(load->input(1)->input(0), terms);
    Node* step = phi ? step_of(phi) : nullptr;
    return step && step->is_constant() && std::abs(step->integer()) <= widest_step && body_->dominates(load->block)
               ? load
               : nullptr;
  }

  // Looking for holes beforehand takes a pass over the elements, which pays only if the loop can then be vectorized.
  void hoist_hole_checks() {
    if (!loop_.only_exit() || std::ranges::any_of(loop_.header->phis, [](Node* phi) { return phi->rep != Rep::Int32; }))
      return;
    std::vector<Node*> guards;
    for (Block* block : loop_.blocks) {
      for (Node* node : block->nodes) {
        if (node->op == Op::StoreElement && may_be(node->input(1)->type, Type::Hole | Type::Cell)) return;
        if (node->category() != Category::Guard || required_.contains(node)) continue;
        if (!walking_load(node)) return;
        guards.push_back(node);
      }
    }
    for (Node* each : guards) {
      Node* load = walking_load(each);
      Node* first = value_at(load->input(1)->input(0), End::First);
      Node* last = value_at(load->input(1)->input(0), End::Last);
      Node* start = word(Op::IntMin, first, last);
      Node* end = before_.emit(Op::Select, Rep::Word,
                               {is_empty_, start, word(Op::IntAdd, word(Op::IntMax, first, last), graph_.word(1))});
      Node* search = before_.emit(Op::CallPure, Rep::Bool,
                                  {graph_.word(reinterpret_cast<intptr_t>(&has_no_holes)), load->input(0), start, end});
      search->reads = region::elements;
      search->note = "has_no_holes";
      guard(search, each);
      each->replacement = graph_.boolean(true);
    }
  }

  // A loop that is over within some tens of milliseconds need not look for interrupts.
  void remove_poll() {
    constexpr int64_t most_operations = int64_t{1} << 28;
    int64_t operations = 0;
    for (Block* block : loop_.blocks) {
      for (Node* node : block->nodes) {
        if (node->op == Op::Call || node->op == Op::CallPure || node->op == Op::StrictEqual) return;
        operations += node->op == Op::FloatDivide || node->op == Op::FloatSqrt ? 16 : !node->replacement;
      }
    }
    before_.hoisted_guard(test(Op::Less, iterations_, graph_.word(most_operations / operations)), DeoptReason::LongLoop,
                          loop_);
    std::erase_if(loop_.header->nodes, [](Node* node) { return node->op == Op::PollInterrupt; });
  }

  void guard(Node* condition, const Node* blamed) {
    Folder(graph_, loop_.preheader(), blamed->site)
        .hoisted_guard(condition, blamed->state ? blamed->reason : DeoptReason::OutOfBounds, loop_);
  }

  Graph& graph_;
  Loop& loop_;
  Node* back_edge_;
  Folder before_;
  Block* body_ = nullptr;
  Node* is_empty_ = nullptr;
  Node* last_iteration_ = nullptr;  // Counting from 0.
  Node* iterations_ = nullptr;
  boost::unordered_flat_map<Node*, bool> linear_;
  boost::unordered_flat_map<std::pair<Node*, End>, Node*> values_;
  boost::unordered_flat_set<Node*> required_;
};

bool has_only_plain_work(const Loop& loop) {
  return std::ranges::all_of(loop.blocks, [](Block* block) {
    return std::ranges::none_of(block->nodes, [](Node* node) { return node->op == Op::Call && node->state; });
  });
}

}  // namespace

void hoist_range_checks(Graph& graph) {
  for (Loop& loop : graph.loops) {
    bool is_long = loop.header->frequency >= loop.preheader()->frequency * fewest_iterations;
    if (loop.is_innermost && is_long && has_only_plain_work(loop)) CountedLoop(graph, loop).run();
  }
  graph.apply_replacements();
}

}  // namespace hunch::ir
