// For --verify: tests, as the code runs, each claim on which a pass or the lowering may have relied.
// Each test is a call and not a branch, which LLVM could fold, and would take many times as long to compile.
#include "optimizer/graph/barriers.h"
#include "optimizer/helpers/claims.h"
#include "optimizer/passes/claim_authors.h"
#include "optimizer/passes/passes.h"

namespace hunch::ir {
namespace {

// Its result is as it claims by its very meaning.
bool proves_itself(const Node& node) {
  return node.op == Op::GuardType || node.op == Op::GuardShape || node.op == Op::Allocate || node.op == Op::StoreShape;
}

class Asserter {
 public:
  Asserter(Graph& graph, const ClaimAuthors& authors, Block* block) : graph_(graph), authors_(authors), block_(block) {}

  void run() {
    std::vector<Node*> nodes = block_->take_nodes();
    for (Node* phi : block_->phis) assert_result(phi);
    // Nothing may come between a store and its barrier, so they wait until all of them have been tested.
    std::vector<Node*> waiting;
    for (size_t i = 0; i < nodes.size(); i++) {
      Node* node = nodes[i];
      bool is_barrier = node->op == Op::Barrier || node->op == Op::BarrierForAll;
      if (!is_barrier && !waiting.empty() && !waiting.back()->is_store()) release(waiting);
      if (node->is_store() && !has_barrier(std::span(nodes).subspan(i))) assert_no_barrier(node);
      if (node->is_store()) assert_access(node);
      if (node->is_store() || is_barrier) {
        waiting.push_back(node);
        continue;
      }
      release(waiting);
      assert_inputs(node);
      block_->nodes.push_back(node);
      assert_result(node);
    }
  }

 private:
  void release(std::vector<Node*>& waiting) {
    block_->nodes.insert(block_->nodes.end(), waiting.begin(), waiting.end());
    waiting.clear();
  }

  template <class Test>
  Claim& add(Test* test, const char* name, const Node* subject, std::initializer_list<Node*> operands) {
    Claim& claim = graph_.code.claims->list.emplace_back(
        Claim{.code = &graph_.code, .pass = authors_.author_of(*subject), .op = subject->op, .node = subject->id});
    HelperRef helper = graph_.keep(Helper(reinterpret_cast<intptr_t>(test), name));
    Node* node = graph_.create(Op::Assert, {graph_.address(&claim)}, helper);
    node->inputs.insert(node->inputs.end(), operands.begin(), operands.end());
    node->site = subject->site;
    node->block = block_;
    block_->nodes.push_back(node);
    return claim;
  }

  void assert_result(Node* node) {
    if (node->rep == Rep::Int32 && (node->lowest != INT32_MIN || node->highest != INT32_MAX)) {
      Claim& claim = add(check_range, "range", node, {node});
      claim.lowest = node->lowest;
      claim.highest = node->highest;
    }
    if (node->rep != Rep::Tagged || node->type == Type::Any || proves_itself(*node)) return;
    Claim& claim = add(check_value, "type and shape", node, {node});
    claim.type = node->type;
    if (node->has_own_shapes()) claim.shapes = node->shapes->ids;
  }

  void assert_inputs(Node* node) {
    if (node->never_overflows() && node->rep == Rep::Int32)
      add(check_no_overflow, "no overflow", node, {node->input(0), node->input(1)});
    if (node->op == Op::InBounds) add(check_in_bounds, "in bounds", node, {node->input(0), node->input(1)});
    if (node->has_field()) assert_access(node);
  }

  void assert_access(Node* access) {
    const Field& field = access->field();
    bool loads = access->op == Op::LoadField || access->op == Op::LoadElement;
    bool decodes = loads && (field.storage == Storage::Int32 || field.storage == Storage::Double);
    bool needs_shape = field.owner_shapes && access->owner()->has_own_shapes();
    Claim* claim = nullptr;
    if (access->index() && field.owner == Type::ValueArray) {
      claim = &add(check_element, "element", access, {access->owner(), access->index()});
    } else if (decodes || needs_shape) {
      claim = &add(check_field, "field", access, {access->owner()});
    } else {
      return;
    }
    claim->offset = field.offset;
    if (decodes) claim->encoding = field.storage;
    if (needs_shape) claim->shapes = field.owner_shapes->ids;
  }

  void assert_no_barrier(Node* store) {
    if (store->stored()->rep != Rep::Tagged || !may_be(store->stored()->type, Type::Cell)) return;
    add(check_no_barrier, "no barrier", store, {store->owner(), store->stored()}).pass = "add_barriers";
  }

  Graph& graph_;
  const ClaimAuthors& authors_;
  Block* block_;
};

}  // namespace

void add_assertions(Graph& graph, const ClaimAuthors& authors) {
  graph.code.claims = std::make_shared<Claims>();
  for (Block* block : graph.blocks) Asserter(graph, authors, block).run();
}

}  // namespace hunch::ir
