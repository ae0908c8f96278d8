// Drops a store that is overwritten before anything can see it. A new object starts out with its last shape.
#include "optimizer/graph/layout.h"
#include "optimizer/passes/passes.h"

namespace hunch::ir {
namespace {

constexpr size_t most_stores = 16;

struct LaterStore {
  Node* store;
  Node* owner;
  uint32_t offset;
};

// The object whose present shape the node makes or uses a claim about, or null.
Node* shape_relied_on(Node* node) {
  if (node->op == Op::StoreShape || node->op == Op::AddField || node->op == Op::Allocate) return nullptr;
  if (node->has_field() && node->field().owner_shapes) return origin(node->owner());
  return node->has_own_shapes() ? origin(node) : nullptr;
}

// Walks a block backwards.
class StoreRemover {
 public:
  explicit StoreRemover(Graph& graph) : graph_(graph) {}

  void visit(Node* node) {
    Node* looked_at = shape_relied_on(node);
    std::erase_if(later_, [&](const LaterStore& later) {
      bool sees_shape = later.store->op == Op::StoreShape && later.owner == looked_at;
      return node->state || (later.store->writes & node->reads) != 0 || sees_shape;
    });
    if (node->op == Op::Allocate) start_with_last_shape(node);
    if (node->op == Op::AddField) allow_any_shape(node);
    if (node->op == Op::StoreShape) visit_store(node, Layout::shape_id, node->input(0));
    if (node->op == Op::StoreField || node->op == Op::AddField) visit_store(node, node->field().offset, graph_.done());
  }

 private:
  Node* find_later(Node* owner, uint32_t offset) const {
    auto found = std::ranges::find_if(
        later_, [=](const LaterStore& later) { return later.owner == owner && later.offset == offset; });
    return found == later_.end() ? nullptr : found->store;
  }

  void visit_store(Node* store, uint32_t offset, Node* result_if_dropped) {
    Node* owner = origin(store->owner());
    if (find_later(owner, offset)) {
      store->replacement = result_if_dropped;
    } else if (later_.size() < most_stores) {
      later_.push_back({store, owner, offset});
    }
  }

  // Nothing sees the object until its shape is stored again, so it may skip the shapes in between.
  void allow_any_shape(Node* addition) {
    if (!find_later(origin(addition->owner()), Layout::shape_id)) return;
    Field field = addition->field();
    field.owner_shapes = nullptr;
    addition->payload = graph_.keep(field);
  }

  void start_with_last_shape(Node* allocation) {
    Node* last = find_later(allocation, Layout::shape_id);
    if (!last) return;
    ObjectLayout layout = allocation->object();
    layout.first_word = raw(last->shapes->ids[0]);
    allocation->payload = graph_.keep(std::move(layout));
    allocation->shapes = last->shapes;
    last->replacement = allocation;
  }

  Graph& graph_;
  std::vector<LaterStore> later_;  // With nothing before them that could see what they overwrite.
};

}  // namespace

void remove_dead_stores(Graph& graph) {
  bool has_removed = false;
  for (Block* block : graph.blocks) {
    StoreRemover remover(graph);
    for (auto node = block->nodes.rbegin(); node != block->nodes.rend(); ++node) remover.visit(*node);
    has_removed |= std::ranges::any_of(block->nodes, &Node::replacement);
  }
  if (has_removed) graph.apply_replacements();
}

}  // namespace hunch::ir
