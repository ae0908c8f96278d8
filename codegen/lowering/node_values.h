// codegen/lowering/node_values.h: which lowered value each node of the graph has become.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>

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
    if (node->is_box()) {
      Id unboxed = of(node->input(0));
      std::optional<Id> source = boxed_source(unboxed);
      return source ? *source : box(out_, unboxed);
    }
    return node->is_constant() ? out_.constant(kind_of(node->rep), node->integer()) : values_[node->id];
  }
  void set(const ir::Node& node, Id value) { values_[node.id] = value; }
  // A number that is only copied, from one field to another or to a call, need not be encoded again.
  void note_boxed_source(Id unboxed, Id boxed) { boxed_sources_[unboxed] = boxed; }
  std::optional<Id> boxed_source(Id unboxed) const {
    auto found = boxed_sources_.find(unboxed);
    return found == boxed_sources_.end() ? std::nullopt : std::optional(found->second);
  }

 private:
  Writer& out_;
  std::vector<Id> values_;
  boost::unordered_flat_map<Id, Id> boxed_sources_;
};

}  // namespace hunch::lowered
