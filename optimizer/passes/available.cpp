#include "optimizer/passes/available.h"

#include "optimizer/graph/layout.h"

namespace hunch::ir {
namespace {

// Boxes are made for each use, so one is known by what it holds. No value has the identity 0.
uint32_t identity_of(Node* node) {
  Node* value = origin(node);
  return value->is_box() ? 2 * origin(unboxed(value))->id + 2 : 2 * value->id + 1;
}

uint64_t identity_of_payload(HelperRef helper) { return helper->address; }
uint64_t identity_of_payload(FieldRef field) { return field->offset; }
uint64_t identity_of_payload(TypedAccess access) { return std::bit_cast<uint16_t>(access); }
template <class T>
uint64_t identity_of_payload(T payload) {
  if constexpr (std::is_pointer_v<T>) {
    return reinterpret_cast<uintptr_t>(payload);
  } else {
    return raw(payload);
  }
}

bool is_load(const Node& node) {
  return node.op == Op::LoadField || node.op == Op::LoadElement || node.op == Op::LoadBytes;
}

}  // namespace

void Available::enter(Block* block) {
  block_ = block;
  versions_.enter(*block);
  if (block->predecessors.size() != 1) return;
  Block* before = block->predecessors[0];
  if (before->terminator()->op == Op::Branch)
    learn_outcome(before->terminator()->input(0), before->successors[0] == block, nullptr);
}

Available::Key Available::key_of(const Node& node) const {
  uint64_t payload = std::visit([](auto each) { return identity_of_payload(each); }, node.payload);
  Key key{node.op, versions_.of(node.reads), payload, node.reads};
  for (size_t i = 0; i < node.inputs.size(); i++) key.inputs.at(i) = identity_of(node.input(i));
  return key;
}

Available::Key Available::key_of_place(Node* owner, const Field& field, uint32_t offset) const {
  return {Op::LoadField, versions_.of(field.region), offset, field.region, {identity_of(owner)}};
}

Available::Key Available::key_of_place(const Node& access) const {
  std::optional<uint32_t> offset = fixed_offset(access);
  Key key = key_of_place(access.owner(), access.field(), offset.value_or(access.field().offset));
  if (!offset) key.inputs[1] = identity_of(access.index());
  return key;
}

Node* Available::find(const Key& key) const {
  auto found = entries_.find(key);
  if (found == entries_.end()) return nullptr;
  for (auto each = found->second.rbegin(); each != found->second.rend(); ++each) {
    if (each->from->dominates(block_)) return each->value;
  }
  return nullptr;
}

Node* Available::find_unboxing(Op guard, Node* value) const {
  static_assert(raw(Oddballs::Fail) == 0, "so that only a guard for numbers alone has this key");
  return find({.op = guard, .inputs = {identity_of(value)}});
}

void Available::learn(Node* value, Knowledge knowledge, bool is_new) {
  uint32_t version = knowledge.shapes ? versions_.of(knowledge.shapes->left_by) : 0;
  known_[origin(value)].push_back({block_, knowledge, version, is_new});
}

void Available::learn_outcome(Node* condition, bool is_true, Node* guard) {
  if (condition->op == Op::Not) return learn_outcome(condition->input(0), !is_true, guard);
  add({.op = Op::Branch, .payload = is_true, .inputs = {identity_of(condition)}}, guard ? guard : graph_.done());
  // Only if the shape cannot have changed since the test.
  if (condition->op == Op::HasShape && is_true && find_equal(*condition) == condition) {
    const Shapes& shapes = condition->tested_shapes();
    learn(condition->input(0), {nullptr, shapes.type, &shapes});
  }
}

std::optional<Available::Outcome> Available::find_outcome(Node* condition) const {
  bool is_negated = condition->op == Op::Not;
  uint32_t identity = identity_of(is_negated ? condition->input(0) : condition);
  for (bool is_true : {true, false}) {
    if (Node* reason = find({.op = Op::Branch, .payload = is_true, .inputs = {identity}}))
      return Outcome{is_true != is_negated, reason == graph_.done() ? nullptr : reason};
  }
  return {};
}

void Available::record(Node* node) {
  if (node->writes != region::none && !node->initializes) versions_.write(node->writes);
  if (node->has_own_shapes() || (node->is_refinement() && node->rep == Rep::Tagged)) {
    learn(node, {node, node->type, node->has_own_shapes() ? node->shapes : nullptr}, node->op == Op::StoreShape);
  }
  if (node->op == Op::Allocate) {
    for (size_t i = 0; i < node->inputs.size(); i++) {
      const Field& field = *node->object().fields[i];
      add(key_of_place(node, field, field.offset), node->input(i));
    }
  } else if (node->op == Op::StoreShape) {
    Node* id = graph_.int32(static_cast<int32_t>(node->shapes->ids[0]));
    add(key_of_place(node, field::shape, field::shape.offset), id);
  } else if (node->is_store()) {
    add(key_of_place(*node), node->stored());
  } else if (is_load(*node)) {
    add(key_of_place(*node), node);
  } else if (node->op == Op::Guard) {
    learn_outcome(node->input(0), true, node);
  } else if (node->is_movable() || node->never_overflows()) {
    add(key_of(*node), node);
  }
}

}  // namespace hunch::ir
