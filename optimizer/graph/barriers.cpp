#include "optimizer/graph/barriers.h"

namespace hunch::ir {

bool needs_barrier(const Node& store) {
  // A shape is old, but gradual marking has to hear of it.
  bool stores_cell =
      store.op == Op::StoreShape || (store.stored()->rep == Rep::Tagged && may_be(store.stored()->type, Type::Cell));
  if (!stores_cell) return false;
  // This frame has held a cell that it allocated through every collection since. The collector remembers each small
  // cell that it finds in a frame, so that one is still young or remembered.
  Node* owner = origin(store.owner());
  return owner->op != Op::Allocate || owner->object().size > hunch::Block::largest_small_cell;
}

bool has_barrier(std::span<Node* const> rest) {
  const Node& store = *rest.front();
  for (const Node* node : rest.subspan(1)) {
    if (node->is_store() || node->op == Op::StoreShape) continue;
    if (node->op != Op::Barrier && node->op != Op::BarrierForAll) return false;
    if (origin(node->owner()) != origin(store.owner())) continue;
    if (node->op == Op::BarrierForAll) return true;
    if (node->payload == store.payload && node->inputs == store.inputs) return true;
  }
  return false;
}

}  // namespace hunch::ir
