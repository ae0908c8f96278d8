#include "optimizer/loops/counted_loop.h"

namespace hunch::ir {

static bool is_sum(const Node* node) { return node->op == Op::IntAdd || node->op == Op::CheckedAdd; }
static bool is_difference(const Node* node) { return node->op == Op::IntSubtract || node->op == Op::CheckedSubtract; }
static bool is_product(const Node* node) { return node->op == Op::IntMultiply || node->op == Op::CheckedMultiply; }
static bool has_failed_hoisted(const Node* node) { return node->is_check() && !node->may_hoist; }

CountedLoop::CountedLoop(Graph& graph, Loop& loop) : graph(graph), loop(loop), back_edge_(loop.latch()->terminator()) {}

Node* CountedLoop::emit(Op op, std::initializer_list<Node*> inputs, Payload payload) {
  return Folder(graph, loop.preheader(), back_edge_->site).emit(op, inputs, payload);
}

Node* CountedLoop::guard(Node* condition, DeoptReason reason) {
  return Folder(graph, loop.preheader(), back_edge_->site).hoisted_guard(condition, reason, loop);
}

Node* CountedLoop::guard(Node* condition, const Node* blamed) {
  if (!blamed->is_check()) return guard(condition, DeoptReason::OutOfBounds);
  return Folder(graph, loop.preheader(), blamed->site).hoisted_guard(condition, blamed->reason, loop);
}

// Gives the header's phi from which `value` differs by invariant terms, or null.
Node* CountedLoop::strip_terms(Node* value, Terms& terms) const {
  while (!loop.is_invariant(value) && (is_sum(value) || is_difference(value)) && !has_failed_hoisted(value)) {
    Node* left = value->input(0);
    Node* right = value->input(1);
    if (is_sum(value) && !loop.is_invariant(right)) std::swap(left, right);
    if (!loop.is_invariant(right)) return nullptr;
    terms.push_back({right, is_sum(value)});
    value = left;
  }
  return value->op == Op::Phi && value->block == loop.header && value->rep == Rep::Int32 ? value : nullptr;
}

bool CountedLoop::is_linear(Node* node) {
  if (loop.is_invariant(node)) return node->rep == Rep::Int32;
  if (auto known = linear_.find(node); known != linear_.end()) return known->second;
  bool result = compute_is_linear(node);
  linear_[node] = result;
  return result;
}

bool CountedLoop::compute_is_linear(Node* node) {
  if (node->op == Op::Phi) {
    Terms terms;
    return node->block == loop.header && strip_terms(node->input(1), terms) == node;
  }
  if (node->rep != Rep::Int32 || node->inputs.size() != 2 || has_failed_hoisted(node)) return false;
  Node* left = node->input(0);
  Node* right = node->input(1);
  bool multiplies = is_product(node) && (loop.is_invariant(left) || loop.is_invariant(right));
  bool shifts = node->op == Op::ShiftLeft && right->is_constant();
  return (multiplies || shifts || is_sum(node) || is_difference(node)) && is_linear(left) && is_linear(right);
}

Node* CountedLoop::step_of(Node* value) {
  Terms terms;
  Node* phi = strip_terms(value, terms);
  if (!phi || !is_linear(phi)) return nullptr;
  terms.clear();
  strip_terms(phi->input(1), terms);
  Node* step = graph.word(0);
  for (Term term : terms)
    step = emit(term.is_added ? Op::IntAdd : Op::IntSubtract, {step, emit(Op::Int32ToWord, {term.amount})});
  return step;
}

Node* CountedLoop::value_at(Node* linear, End end) {
  if (auto known = values_.find({linear, end}); known != values_.end()) return known->second;
  Node* value = compute_value_at(linear, end);
  values_[{linear, end}] = value;
  return value;
}

Node* CountedLoop::compute_value_at(Node* linear, End end) {
  if (loop.is_invariant(linear)) return emit(Op::Int32ToWord, {linear});
  if (linear->op == Op::Phi) {
    Node* first = emit(Op::Int32ToWord, {linear->input(0)});
    if (end == End::First) return first;
    Node* steps = end == End::Last ? last_iteration_ : iterations_;
    return emit(Op::IntAdd, {first, emit(Op::IntMultiply, {steps, step_of(linear)})});
  }
  Node* left = value_at(linear->input(0), end);
  if (linear->op == Op::ShiftLeft)
    return emit(Op::IntMultiply, {left, graph.word(int64_t{1} << (linear->input(1)->integer() & 31))});
  Node* right = value_at(linear->input(1), end);
  if (is_product(linear)) return emit(Op::IntMultiply, {left, right});
  return emit(is_sum(linear) ? Op::IntAdd : Op::IntSubtract, {left, right});
}

bool CountedLoop::count() {
  return back_edge_->may_hoist && std::ranges::any_of(loop.blocks, [this](Block* block) { return count_by(block); });
}

// Returns whether `block` ends in a test that limits the loop.
bool CountedLoop::count_by(Block* block) {
  Node* branch = block->terminator();
  if (branch->op != Op::Branch || !block->dominates(loop.latch())) return false;
  bool stays_if_true = loop.contains(block->successors[0]);
  if (stays_if_true == loop.contains(block->successors[1])) return false;
  Node* condition = branch->input(0);
  bool is_equality = condition->op == Op::Equal && !stays_if_true;
  if (!is_equality && condition->op != Op::Less && condition->op != Op::LessEqual) return false;
  bool has_limit_on_right = loop.is_invariant(condition->input(1));
  Node* counter = condition->input(has_limit_on_right ? 0 : 1);
  Node* limit = condition->input(has_limit_on_right ? 1 : 0);
  Node* step = loop.is_invariant(limit) ? step_of(counter) : nullptr;
  if (!step) return false;

  Node* zero = graph.word(0);
  Node* one = graph.word(1);
  bool counts_up = is_equality ? step == one : has_limit_on_right == stays_if_true;
  Node* stride = counts_up ? step : emit(Op::IntSubtract, {zero, step});
  if (is_equality && stride != one) return false;
  if (stride->is_constant() && stride->integer() <= 0) return false;
  Node* first = value_at(counter, End::First);
  Node* last = value_at(limit, End::First);
  Node* distance = counts_up ? emit(Op::IntSubtract, {last, first}) : emit(Op::IntSubtract, {first, last});
  Node* comes_to_an_end = is_equality ? emit(Op::LessEqual, {zero, distance}) : emit(Op::Less, {zero, stride});
  guard(comes_to_an_end, DeoptReason::OutOfBounds);

  bool reaches_limit = !is_equality && (condition->op == Op::LessEqual) == stays_if_true;
  if (!reaches_limit) distance = emit(Op::IntSubtract, {distance, one});
  is_empty_ = emit(Op::Less, {distance, zero});
  last_iteration_ = emit(Op::IntDivide, {distance, emit(Op::IntMax, {stride, one})});
  iterations_ = emit(Op::Select, {is_empty_, zero, emit(Op::IntAdd, {last_iteration_, one})});
  body_ = block->successors[stays_if_true ? 0 : 1];
  counter_ = counter;
  return true;
}

}  // namespace hunch::ir
