#include "optimizer/graph/node.h"

namespace hunch::ir {

bool Node::is_movable() const {
  if (op == Op::InBounds) return input(0)->is_constant() && input(1)->is_constant();
  if (never_overflows()) return false;  // That is a claim about the path to it.
  return category() == Category::Pure || category() == Category::Reads || is_check();
}

bool Node::is_in_bounds() const {
  if (op == Op::GuardBounds || op == Op::InBounds) return true;
  return is_refinement() && input(0)->is_in_bounds();
}

bool Node::claims_as_much_as(const Node& other) const {
  if (rep == Rep::Tagged && !is(type, other.type)) return false;
  return !other.shapes || (shapes && other.shapes->includes(*shapes));
}

Node* Node::tested_value() const {
  if (op == Op::Guard) return inputs.size() > 1 ? input(1) : nullptr;
  if (op == Op::GuardFunction) return input(1);
  bool looks_for_hole = op == Op::GuardPresent || (op == Op::GuardType && tested_type() == Type::Any - Type::Hole);
  if (looks_for_hole) return nullptr;
  return category() == Category::Guard || op == Op::CheckedToInt32 ? input(0) : nullptr;
}

double Node::number() const {
  if (rep == Rep::Tagged) return value().as_number();
  return rep == Rep::Float64 ? real() : static_cast<double>(integer());
}

Node* Node::index() const {
  if (op == Op::GuardPresent || op == Op::HasElement) return input(0);
  if (op == Op::LoadElement) return input(1);
  return inputs.size() == 3 ? input(2) : nullptr;
}

void Node::become(Op other, NodeList other_inputs) {
  op = other;
  inputs = std::move(other_inputs);
  payload = operation().default_payload;
  state = nullptr;
  reads = region::none;
}

void Node::become_unchecked() {
  if (op == Op::CheckedAdd) become(Op::IntAdd, inputs);
  if (op == Op::CheckedSubtract) become(Op::IntSubtract, inputs);
  if (op == Op::CheckedMultiply) become(Op::IntMultiply, inputs);
  payload = Overflow::Impossible;
}

static void derive_refinement(Node& node) {
  node.rep = node.input(0)->rep;
  node.type = node.input(0)->type;
  if (node.op == Op::GuardType) node.type = narrowed(node.type, node.tested_type());
  if (node.op != Op::GuardShape && node.op != Op::StoreShape) return;
  node.shapes = &node.tested_shapes();
  node.type = narrowed(node.type, node.shapes->type);
}

static void derive_regions(Node& node) {
  Regions touched = region::none;
  if (node.has_field() && node.op != Op::Barrier) touched = node.field().region;
  if (node.op == Op::LoadTyped || node.op == Op::StoreTyped) touched = region::typed_elements;
  if (node.op == Op::GuardShape) touched = node.tested_shapes().left_by;
  if (node.op == Op::HasShape) touched = region::shapes;  // An object may come to have even a stable shape.
  if (node.op == Op::StoreShape) touched = node.type == Type::Array ? region::array_shapes : region::object_shapes;
  if (node.op == Op::ProbeStubCache) touched = region::all;
  if (node.category() == Category::Effect) {
    node.writes = touched;
  } else {
    node.reads = touched;
  }
  if (node.is_call() || node.op == Op::CallLeaf) node.reads = region::all;
  if (node.is_call()) node.writes = region::all;
}

void derive_result(Node& node) {
  auto give = [&node](Rep rep, std::optional<Type> type = {}) {
    node.rep = rep;
    node.type = type.value_or(widest_type(rep));
  };
  switch (node.operation().result) {
    case Result::Nothing:
    case Result::Stated: break;
    case Result::Int32: give(Rep::Int32); break;
    case Result::Float64: give(Rep::Float64); break;
    case Result::Whole: give(Rep::Float64, Type::Int32); break;
    case Result::Bool: give(Rep::Bool); break;
    case Result::Word: give(Rep::Word); break;
    case Result::Value: give(Rep::Tagged, Type::Value); break;
    case Result::String: give(Rep::Tagged, Type::String); break;
    case Result::Object: give(Rep::Tagged, Type::Object); break;
    case Result::Probed: give(Rep::Tagged, Type::Value | Type::Hole); break;
    case Result::Boxed: give(Rep::Tagged, node.input(0)->type); break;
    case Result::Refined: derive_refinement(node); break;
    case Result::LikeLast: give(node.inputs.back()->rep); break;
    case Result::Typed: give(node.typed_access().rep()); break;
    case Result::Returned: give(node.helper().result); break;
    case Result::NewCell: give(Rep::Tagged, type_of_kind(node.object().kind)); break;
    case Result::Loaded:
      give(node.field().rep());
      if (node.rep == Rep::Tagged) node.type = node.field().type;
      node.shapes = node.field().shapes;
      break;
  }
  derive_regions(node);
}

std::optional<uint32_t> fixed_offset(const Node& access) {
  if (!access.index()) return access.field().offset;
  constexpr int64_t largest_index = 1 << 20;
  Node* index = origin(access.index());
  if (!index->is_constant() || index->integer() < 0 || index->integer() > largest_index) return {};
  return access.field().offset + index->integer() * sizeof(Value);
}

void rely_on(Node* value) {
  NodeList waiting{value};
  while (!waiting.empty()) {
    Node* node = origin(unboxed(waiting.back()));
    waiting.pop_back();
    if (node->check_use == CheckUse::ReliedOn || node->rep == Rep::Tagged) continue;
    node->check_use = CheckUse::ReliedOn;  // On a node that is no check, this only says that the search has been here.
    if (node->category() == Category::Pure || node->op == Op::Phi)
      waiting.insert(waiting.end(), node->inputs.begin(), node->inputs.end());
  }
}

void release(Node* check) {
  if (check->check_use == CheckUse::Needed) check->check_use = CheckUse::Truncated;
}

ValueFormat format_of(Node* node) {
  switch (unboxed(node)->rep) {
    case Rep::Int32: return ValueFormat::Int32;
    case Rep::Float64: return ValueFormat::Number;
    case Rep::Bool: return ValueFormat::Boolean;
    case Rep::None:
    case Rep::Tagged:
    case Rep::Word: return ValueFormat::Bits;
  }
  unreachable();
}

}  // namespace hunch::ir
