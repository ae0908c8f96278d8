// Appending a node, and choosing the rules that may fold it.
#include "optimizer/folding/folder.h"

namespace hunch::ir {

// What stands for such a node uses the same value, or has released its check on purpose.
static bool passes_value_on(const Node& node) {
  return node.is_refinement() || node.op == Op::UnboxInt32 || node.op == Op::UnboxNumber || node.op == Op::GuardInt32 ||
         node.op == Op::GuardNumber || node.op == Op::CheckedToInt32 || node.op == Op::Truncate;
}

Node* Folder::append(Node* node) {
  if (Node* simpler = fold(node)) {
    if (!passes_value_on(*node)) std::ranges::for_each(node->inputs, rely_on);
    return simpler;
  }
  node->block = block_;
  std::vector<Node*>& nodes = block_->nodes;
  bool is_finished = !nodes.empty() && nodes.back()->category() == Category::Terminator;
  nodes.insert(is_finished ? nodes.end() - 1 : nodes.end(), node);
  return node;
}

Node* Folder::emit(Op op, std::initializer_list<Node*> inputs, Payload payload) {
  Node* node = graph_.create(op, inputs, payload);
  node->site = site_;
  return append(node);
}

Node* Folder::with_claims_of(const Node& original, Node* value, Node* reason) {
  if (value->claims_as_much_as(original)) return value;
  Node* refined = reason ? graph_.create(Op::RefineBy, {value, reason}) : graph_.create(Op::Refine, {value});
  refined->site = site_;
  refined->type = narrowed(value->type, original.type);
  refined->shapes = original.shapes;
  return append(refined);
}

Node* Folder::hoisted_guard(Node* condition, DeoptReason reason, const Loop& loop) {
  Node* node = graph_.create(Op::Guard, {condition});
  node->site = site_;
  node->reason = reason;
  node->state = loop.preheader()->terminator()->state;
  node->is_hoisted = true;
  return append(node);
}

Node* Folder::fold(Node* node) {
  switch (node->op) {
    case Op::UnboxInt32:
    case Op::UnboxNumber:
    case Op::GuardInt32:
    case Op::GuardNumber: return fold_unboxing(node);
    case Op::BoolToInt32:
    case Op::Int32ToWord:
    case Op::IntAdd:
    case Op::IntSubtract:
    case Op::IntMultiply:
    case Op::IntDivide:
    case Op::IntMin:
    case Op::IntMax:
    case Op::BitAnd:
    case Op::BitOr:
    case Op::BitXor:
    case Op::ShiftLeft:
    case Op::ShiftRight:
    case Op::ShiftRightUnsigned: return fold_integer(node);
    case Op::Int32ToFloat64:
    case Op::Uint32ToFloat64:
    case Op::FloatAdd:
    case Op::FloatSubtract:
    case Op::FloatMultiply:
    case Op::FloatDivide:
    case Op::FloatMin:
    case Op::FloatMax:
    case Op::FloatNegate:
    case Op::FloatFloor:
    case Op::FloatCeil:
    case Op::FloatTrunc:
    case Op::FloatRound: return fold_float(node);
    case Op::CheckedAdd:
    case Op::CheckedSubtract:
    case Op::CheckedMultiply:
    case Op::CheckedDivide:
    case Op::CheckedRemainder: return fold_checked(node);
    case Op::CheckedToInt32: return fold_to_int32(node);
    case Op::Truncate: return fold_truncation(node);
    case Op::Equal:
    case Op::Less:
    case Op::LessEqual:
    case Op::UnsignedLess:
    case Op::StrictEqual: return fold_comparison(node);
    case Op::Not:
    case Op::Select:
    case Op::HasType:
    case Op::HasShape:
    case Op::IsBoxedInt32:
    case Op::Guard:
    case Op::GuardValue: return fold_test(node);
    case Op::ToBoolean: return fold_to_boolean(node);
    case Op::Refine:
    case Op::RefineBy:
    case Op::GuardType:
    case Op::GuardShape:
    case Op::GuardFunction:
    case Op::GuardBounds: return fold_refinement(node);
    case Op::LoadField: return fold_load(node);
    default: return nullptr;
  }
}

Node* initial_content(const Node& allocation, uint32_t offset) {
  const std::vector<const Field*>& fields = allocation.object().fields;
  auto found = std::ranges::find(fields, offset, &Field::offset);
  return found == fields.end() ? nullptr : resolve(allocation.input(found - fields.begin()));
}

// What never changes in a new cell is what its allocation put there.
Node* Folder::fold_load(Node* node) {
  const Field& field = node->field();
  Node* owner = origin(node->owner());
  if (field.region != region::none || owner->op != Op::Allocate || !is(owner->type, field.owner)) return nullptr;
  if (field.offset == 0) return graph_.int32(static_cast<int32_t>(owner->object().first_word));
  Node* content = initial_content(*owner, field.offset);
  return content && content->rep == node->rep ? with_claims_of(*node, content) : nullptr;
}

}  // namespace hunch::ir
