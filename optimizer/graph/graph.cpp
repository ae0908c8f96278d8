// Making and replacing nodes.
#include "optimizer/graph/graph.h"

#include <algorithm>

namespace hunch::ir {

Graph::Graph(OptimizedCode& code) : code(code) {
  constexpr size_t usual_node_count = 256;
  nodes_by_id_.reserve(usual_node_count);
  constants_.reserve(usual_node_count / 4);
}

Node* Graph::number(Node& node) {
  node.id = static_cast<uint32_t>(nodes_by_id_.size());
  nodes_by_id_.push_back(&node);
  return &node;
}

Block* Graph::create_block(double frequency) {
  constexpr size_t usual_node_count = 8;
  Block* block = &all_blocks_.emplace_back();
  block->nodes.reserve(usual_node_count);
  block->frequency = frequency;
  blocks.push_back(block);
  return block;
}

Node* Graph::create(Op op, std::span<Node* const> inputs, Payload payload) {
  Node& node = nodes_.emplace_back();
  node.op = op;
  node.inputs.assign(inputs.begin(), inputs.end());
  node.payload = std::holds_alternative<Nothing>(payload) ? node.operation().default_payload : payload;
  derive_result(node);
  return number(node);
}

Node* Graph::add_phi(Block* block, Rep rep, SiteId site) {
  Node* phi = create(Op::Phi, {});
  phi->rep = rep;
  phi->type = widest_type(rep);
  phi->site = site;
  phi->block = block;
  block->phis.push_back(phi);
  return phi;
}

Node* Graph::clone(const Node& node) { return number(nodes_.emplace_back(node)); }

Node* Graph::constant(Rep rep, uint64_t bits, Type type) {
  Node*& node = constants_[{bits, rep}];
  if (!node) {
    node = create(Op::Constant, {}, ConstantBits{bits});
    node->rep = rep;
    node->type = type;
  }
  return node;
}

Node* Graph::address(const void* pointer) {
  Node* node = word(reinterpret_cast<intptr_t>(pointer));
  addresses_.insert(node);
  return node;
}

Node* Graph::tagged(Node* node) {
  if (node->rep == Rep::Tagged) return node;
  if (node->op == Op::Int32ToFloat64) return tagged(resolve(node->input(0)));
  if (!node->is_constant()) return create(Op::Box, {node});
  return primitive(node->rep == Rep::Bool ? Value::boolean(node->is_true()) : Value::number(node->number()));
}

void Graph::resolve_inputs(Node* node) {
  for (Node*& input : node->inputs) {
    input = resolve(input);
    if (!input->is_box()) continue;
    Node* held = unboxed(input);
    input->inputs[0] = held;
    if (held->is_constant() || held->op == Op::Int32ToFloat64) input = tagged(held);
  }
}

void Graph::apply_replacements() {
  size_t count = node_count();  // Resolving may add nodes, which are right from the start.
  for (size_t i = 0; i < count; i++) {
    Node* node = nodes_by_id_[i];
    if (!node->replacement) {
      resolve_inputs(node);
    } else if (node->check_use == CheckUse::ReliedOn) {
      rely_on(resolve(node));
    }
  }
  auto is_replaced = [](Node* node) { return node->replacement != nullptr; };
  for (Block* block : blocks) {
    std::erase_if(block->phis, is_replaced);
    std::erase_if(block->nodes, is_replaced);
  }
  for (Loop& loop : loops) {
    if (loop.iterations) loop.iterations = resolve(loop.iterations);
  }
}

void Graph::remove_edge(Block* from, Block* to) {
  auto position = std::ranges::find(to->predecessors, from) - to->predecessors.begin();
  to->predecessors.erase(to->predecessors.begin() + position);
  for (Node* phi : to->phis) phi->inputs.erase(phi->inputs.begin() + position);
  from->successors.erase(std::ranges::find(from->successors, to));
}

}  // namespace hunch::ir
