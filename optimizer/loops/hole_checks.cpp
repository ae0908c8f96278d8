// Looking for holes beforehand takes a pass over the elements, which pays only if the loop can then be vectorized.
#include "optimizer/loops/hole_checks.h"

#include "optimizer/helpers/helpers.h"

namespace hunch::ir {
namespace {

// Whether the guard tests neighbouring elements of one array in turn.
bool walks_elements(CountedLoop& counted, const NodeSet& hoisted, Node* guard) {
  constexpr int64_t widest_step = 4;
  if (guard->op != Op::GuardPresent || !guard->may_hoist || !counted.is_in_body(guard)) return false;
  if (!counted.loop.is_invariant(guard->owner()) || guard->index()->op != Op::GuardBounds) return false;
  Node* step = hoisted.contains(guard->index()) ? counted.step_of(guard->index()->input(0)) : nullptr;
  return step && step->is_constant() && std::abs(step->integer()) <= widest_step;
}

// Empty if the loop could make a hole, or would keep an exit.
std::vector<Node*> find_guards(CountedLoop& counted, const NodeSet& hoisted) {
  std::vector<Node*> guards;
  for (Block* block : counted.loop.blocks) {
    for (Node* node : block->nodes) {
      if (node->op == Op::StoreElement && may_be(node->stored()->type, Type::Hole | Type::Cell)) return {};
      if (node->category() != Category::Guard || hoisted.contains(node)) continue;
      if (!walks_elements(counted, hoisted, node)) return {};
      guards.push_back(node);
    }
  }
  return guards;
}

// Whether `value` is `total` with other values added to it, or the like. Vectors can keep such a total for each lane.
bool accumulates(Node* value, Node* total, int depth_left = 6) {
  value = origin(value);
  if (value == total) return true;
  constexpr Op steps[] = {Op::IntAdd, Op::IntSubtract, Op::CheckedAdd, Op::CheckedSubtract, Op::BitAnd, Op::BitOr,
                          Op::BitXor, Op::IntMin,      Op::IntMax,     Op::Select,          Op::Phi};
  if (depth_left == 0 || std::ranges::count(steps, value->op) == 0) return false;
  return std::ranges::any_of(value->inputs, [&](Node* input) { return accumulates(input, total, depth_left - 1); });
}

// Unlike a carry or a hash, which each iteration has to wait for.
bool is_counter_or_total(Node* phi) { return phi->rep == Rep::Int32 && accumulates(phi->inputs.back(), phi); }

void search_beforehand(CountedLoop& counted, Node* guard) {
  Node* index = guard->index()->input(0);
  Node* first = counted.value_at(index, CountedLoop::End::First);
  Node* last = counted.value_at(index, CountedLoop::End::Last);
  // The guards on the bounds are just above.
  Node* start = counted.emit(Op::Refine, {counted.emit(Op::IntMin, {first, last})});
  Node* beyond = counted.emit(Op::IntAdd, {counted.emit(Op::IntMax, {first, last}), counted.graph.word(1)});
  Node* end = counted.emit(Op::Select, {counted.is_empty(), start, beyond});
  HelperRef helper = counted.graph.keep(HELPER(helpers::has_no_holes));
  Node* search = counted.emit(Op::CallPure, {guard->owner(), start, end}, helper);
  search->reads = region::elements;
  Node* reason = counted.guard(search, guard);
  guard->become(Op::RefineBy, {guard->index(), reason});
}

}  // namespace

void hoist_hole_checks(CountedLoop& counted, const NodeSet& hoisted) {
  const Loop& loop = counted.loop;
  if (!loop.only_exit() || !std::ranges::all_of(loop.header->phis, is_counter_or_total)) return;
  for (Node* guard : find_guards(counted, hoisted)) search_beforehand(counted, guard);
}

}  // namespace hunch::ir
