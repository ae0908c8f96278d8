// Making and replacing nodes.
#include "optimizer/graph/graph.h"

#include <algorithm>

namespace hunch::ir {

void Node::become_unchecked() {
  if (state) op = op == Op::CheckedAdd ? Op::IntAdd : op == Op::CheckedSubtract ? Op::IntSubtract : Op::IntMultiply;
  state = nullptr;
  detail = 1;
}

Node* Node::tested_value() const {
  if (op == Op::Guard) return inputs.size() > 1 ? input(1) : nullptr;
  return category() == Category::Guard || op == Op::CheckedToInt32 ? input(0) : nullptr;
}

ValueFormat format_of(Node* node) {
  if (node->op == Op::BoxDouble) return ValueFormat::Double;
  Rep rep = unboxed(node)->rep;
  if (rep == Rep::Int32) return ValueFormat::Int32;
  return rep == Rep::Float64 ? ValueFormat::Number : rep == Rep::Bool ? ValueFormat::Boolean : ValueFormat::Bits;
}

Block* Graph::create_block(double frequency) {
  Block* block = &all_blocks_.emplace_back();
  block->frequency = frequency;
  blocks.push_back(block);
  return block;
}

Node* Graph::create(Op op, Rep rep, Type type, std::span<Node* const> inputs) {
  Node& node = nodes_.emplace_back();
  node.op = op;
  node.rep = rep;
  node.type = type;
  node.id = static_cast<uint32_t>(nodes_.size() - 1);
  node.inputs.assign(inputs.begin(), inputs.end());
  return &node;
}

Node* Graph::create(Op op, Rep rep, std::initializer_list<Node*> inputs) {
  static constexpr Type widest[] = {Type::None, Type::Value, Type::Int32, Type::Number, Type::Boolean, Type::None};
  return create(op, rep, widest[raw(rep)], inputs);
}

Node* Graph::clone(const Node& node) {
  Node& copy = nodes_.emplace_back(node);
  copy.id = static_cast<uint32_t>(nodes_.size() - 1);
  return &copy;
}

Node* Graph::constant(Rep rep, uint64_t bits, Type type) {
  Node*& node = constants_[{bits, rep}];
  if (!node) {
    node = create(Op::Constant, rep, type, {});
    node->immediate = bits;
  }
  return node;
}

Node* Graph::tagged(Node* node) {
  if (node->rep == Rep::Tagged) return node;
  if (node->op == Op::UnboxInt32 || node->op == Op::GuardInt32) {
    if (is(node->input(0)->type, Type::Int32)) return node->input(0);
  }
  if (!node->is_constant()) return create(Op::Box, Rep::Tagged, node->type, {&node, 1});
  if (node->rep == Rep::Bool) return primitive(Value::boolean(node->immediate != 0));
  return primitive(node->rep == Rep::Int32 ? Value::integer(node->integer()) : Value::number(node->real()));
}

Node* Graph::tagged_double(Node* float64) {
  if (float64->is_constant()) return primitive(Value::float64(float64->real()));
  return create(Op::BoxDouble, Rep::Tagged, Type::Double, {&float64, 1});
}

uint32_t Graph::shape_set(ShapeSet shapes) {
  std::ranges::sort(shapes);
  auto found = std::ranges::find(shape_sets, shapes);
  if (found != shape_sets.end()) return static_cast<uint32_t>(found - shape_sets.begin());
  shape_sets.push_back(std::move(shapes));
  return static_cast<uint32_t>(shape_sets.size() - 1);
}

void Graph::resolve_inputs(Node* node) {
  for (Node*& input : node->inputs) {
    input = resolve(input);
    if (!input->is_box()) continue;
    Node* held = input->inputs[0] = unboxed(input);
    if (held->is_constant()) input = input->op == Op::Box ? tagged(held) : tagged_double(held);
  }
}

void Graph::apply_replacements() {
  for (size_t i = 0, count = nodes_.size(); i < count; i++) {
    if (!nodes_[i].replacement) resolve_inputs(&nodes_[i]);
  }
  auto is_replaced = [](Node* node) { return node->replacement != nullptr; };
  for (Block* block : blocks) {
    std::erase_if(block->phis, is_replaced);
    std::erase_if(block->nodes, is_replaced);
  }
}

void Graph::remove_edge(Block* from, Block* to) {
  auto position = std::ranges::find(to->predecessors, from) - to->predecessors.begin();
  to->predecessors.erase(to->predecessors.begin() + position);
  for (Node* phi : to->phis) phi->inputs.erase(phi->inputs.begin() + position);
  from->successors.erase(std::ranges::find(from->successors, to));
}

}  // namespace hunch::ir
