#include "optimizer/graph/verifier.h"

#include <fmt/core.h>

#include "optimizer/graph/barriers.h"
#include "optimizer/graph/needs.h"
#include "optimizer/graph/raw_floats.h"

namespace hunch::ir {
namespace {

class Verifier {
 public:
  Verifier(const Graph& graph, const char* after_pass)
      : graph_(graph), after_pass_(after_pass), is_defined_(graph.node_count()), is_checked_(graph.node_count()) {}

  void run() {
    for (const Block* block : graph_.blocks) check_block(*block);
    for (const Block* block : graph_.blocks) {
      for (const Node* phi : block->phis) check_phi(*phi);
    }
    if (graph_.has_pure_nans) check_nans();
    if (graph_.has_barriers) check_barriers();
  }

 private:
  void require(bool holds, const Node& node, std::string_view problem) const {
    if (holds) return;
    std::string message = fmt::format("in the graph of {}, after {}: {} v{} {}", graph_.code.name, after_pass_,
                                      name_of(node.op), node.id, problem);
    internal_error(message.c_str());
  }

  void check_row(const Node& node) const {
    require(node.payload.index() == node.operation().default_payload.index(), node, "has the wrong payload");
    std::string unmet_need = find_unmet_need(node);
    require(unmet_need.empty(), node, unmet_need);
    bool gives_nothing = node.operation().result == Result::Nothing;
    require(!gives_nothing || node.rep == Rep::None, node, "gives a result");
    require(is(node.type, widest_type(node.rep)), node, "has a type that its representation cannot hold");
    if (node.is_refinement()) require(node.rep == node.input(0)->rep, node, "changes the representation");
    if (node.is_caught) require(node.type == Type::Any, node, "claims a type, but may give the exception sentinel");
    if (node.op == Op::HasThrown) require(origin(node.input(0))->is_caught, node, "tests no call that is caught");
    if (node.op == Op::HasType || node.op == Op::GuardType)
      require(node.tested_type() == testable(node.tested_type()), node, "tells numbers apart");
  }

  void check_use(const Node& user, const Node& value, const Block* at) {
    require(!value.replacement, user, "uses a value that was replaced");
    if (value.category() != Category::Floating) {
      require(is_defined_[value.id] && value.block->dominates(at), user, "uses a value that may not exist");
      return;
    }
    if (!is_checked_[value.id]) check_row(value);
    is_checked_[value.id] = true;
    for (const Node* input : value.inputs) check_use(user, *input, at);
    if (value.state) check_use(user, *value.state, at);
  }

  void check_block(const Block& block) {
    for (const Node* phi : block.phis) is_defined_[phi->id] = true;
    for (const Node* node : block.nodes) {
      require(node->block == &block && !node->replacement, *node, "is in the wrong block");
      bool is_terminator = node->category() == Category::Terminator;
      require(is_terminator == (node == block.terminator()), *node, "is out of place");
      require(node->state || !(node->is_guarding() || node->is_call()), *node, "has no exit");
      check_row(*node);
      for (const Node* input : node->inputs) check_use(*node, *input, &block);
      if (node->state) check_use(*node, *node->state, &block);
      is_defined_[node->id] = true;
    }
  }

  void check_phi(const Node& phi) {
    require(phi.inputs.size() == phi.block->predecessors.size(), phi, "does not match its block's predecessors");
    check_row(phi);
    for (size_t i = 0; i < phi.inputs.size(); i++) check_use(phi, *phi.input(i), phi.block->predecessors[i]);
  }

  void check_nans() const {
    RawFloats raw_floats(graph_);
    auto check = [&](const Node* node) {
      for (size_t i = 0; i < node->inputs.size(); i++)
        require(!raw_floats.is_encoded(*node, i), *node, "encodes a NaN that is not purified");
    };
    for (const Block* block : graph_.blocks) {
      std::ranges::for_each(block->phis, check);
      std::ranges::for_each(block->nodes, check);
    }
  }

  void check_barriers() const {
    for (const Block* block : graph_.blocks) {
      for (size_t i = 0; i < block->nodes.size(); i++) {
        const Node& node = *block->nodes[i];
        if ((node.is_store() || node.op == Op::StoreShape) && needs_barrier(node))
          require(has_barrier(std::span(block->nodes).subspan(i)), node, "has no barrier");
      }
    }
  }

  const Graph& graph_;
  const char* after_pass_;
  std::vector<bool> is_defined_;
  std::vector<bool> is_checked_;  // Of floating nodes, which many share.
};

}  // namespace

void verify(const Graph& graph, const char* after_pass) { Verifier(graph, after_pass).run(); }

}  // namespace hunch::ir
