// codegen/lowering/node_values.h: which lowered value each node of the graph has become.
#pragma once

#include "codegen/lowering/encoding.h"
#include "optimizer/graph/graph.h"

namespace hunch::lowered {

constexpr Kind kind_of(ir::Rep rep) {
  switch (rep) {
    case ir::Rep::None: return Kind::None;
    case ir::Rep::Tagged:
    case ir::Rep::Word: return Kind::Int64;
    case ir::Rep::Int32: return Kind::Int32;
    case ir::Rep::Float64: return Kind::Float64;
    case ir::Rep::Bool: return Kind::Bool;
  }
  unreachable();
}

class NodeValues {
 public:
  NodeValues(const ir::Graph& graph, Writer& out) : out_(out), values_(graph.node_count(), Id::None) {}

  // A constant or a box is made anew for each use.
  Id of(ir::Node* node) {
    if (node->is_box()) return box(out_, of(node->input(0)));
    return node->is_constant() ? out_.constant(kind_of(node->rep), node->integer()) : values_[node->id];
  }
  void set(const ir::Node& node, Id value) { values_[node.id] = value; }

 private:
  Writer& out_;
  std::vector<Id> values_;
};

}  // namespace hunch::lowered
