// Replaces a computation, load or guard with an equal one that always runs before it, and a load with what was stored.
// What stands for a node may claim less than it did, for it ran on more paths. Then a refinement of it takes the place.
#include "optimizer/folding/folder.h"
#include "optimizer/graph/layout.h"
#include "optimizer/passes/available.h"
#include "optimizer/passes/escapes.h"
#include "optimizer/passes/passes.h"

namespace hunch::ir {
namespace {

using Knowledge = Available::Knowledge;

class RedundancyRemover {
 public:
  explicit RedundancyRemover(Graph& graph) : graph_(graph), escapes_(graph), available_(graph) {}

  void run() {
    find_initializations();
    for (Block* block : graph_.blocks) {
      available_.enter(block);
      for (Node* node : block->take_nodes()) visit(node);
    }
    graph_.apply_replacements();
  }

 private:
  static Folder folder_at(Graph& graph, const Node& node) { return {graph, node.block, node.site}; }

  void find_initializations() {
    for (Node* object : escapes_.allocations()) {
      for (Node* store : escapes_.stores_to(object))
        store->initializes |= store->block == object->block && escapes_.is_private(object, store);
    }
  }

  void visit(Node* node) {
    graph_.resolve_inputs(node);
    std::vector<Node*>& nodes = node->block->nodes;
    size_t count_before = nodes.size();
    Node* simpler = find_earlier(node);
    if (!simpler) simpler = folder_at(graph_, *node).append(node);
    if (simpler != node) node->replacement = simpler;
    for (Node* added : std::span(nodes).subspan(count_before)) available_.record(added);
  }

  Node* find_earlier(Node* node) {
    switch (node->op) {
      case Op::Branch:
      case Op::Guard: return decide_condition(node);
      case Op::Refine:
      case Op::RefineBy:
      case Op::GuardType:
      case Op::GuardShape: return find_refinement(node);
      case Op::HasType:
      case Op::HasShape: return either(decide_test(node), node);
      case Op::GuardPresent:
      case Op::HasElement: return either(decide_presence(node), node);
      case Op::UnboxInt32:
      case Op::UnboxNumber:
      case Op::GuardNumber: return either(find_number(node), node);
      case Op::LoadField:
      case Op::LoadElement:
      case Op::LoadBytes: return find_loaded(node);
      default: return node->is_movable() || node->never_overflows() ? either(nullptr, node) : nullptr;
    }
  }

  // What was decided for the node, or else an equal node.
  Node* either(Node* decided, Node* node) {
    if (decided) return decided;
    Node* equal = available_.find_equal(*node);
    return equal ? folder_at(graph_, *node).with_claims_of(*node, equal) : nullptr;
  }

  Node* decide_condition(Node* node) {
    std::optional<Available::Outcome> outcome = available_.find_outcome(node->input(0));
    if (!outcome) return nullptr;
    if (node->op == Op::Guard && outcome->is_true && outcome->guard) return outcome->guard;
    node->inputs[0] = graph_.boolean(outcome->is_true);
    return nullptr;
  }

  // The last store to that place in an object that nothing else can reach, or else its allocation. Null if unsure.
  Node* last_private_write(Node* object, uint32_t offset, const Node* at) const {
    if (!escapes_.is_private(object, at)) return nullptr;
    Node* last = object;
    for (Node* store : escapes_.stores_to(object)) {
      if (offset_of_store(*store) != offset) continue;
      if (escapes_.comes_before(store, at)) {
        last = store;
      } else if (escapes_.may_run_between(last, store, at)) {
        return nullptr;
      }
    }
    return last->block->dominates(at->block) ? last : nullptr;
  }

  template <class Predicate>
  std::optional<Knowledge> find_knowledge(const Node* about, Predicate is_enough) const {
    if (std::optional<Knowledge> known = available_.find_knowledge(about->input(0), is_enough)) return known;
    Node* last = last_private_write(origin(about->input(0)), Layout::shape_id, about);
    if (!last || !last->has_own_shapes()) return {};
    Knowledge known{last, last->type, last->shapes};
    return is_enough(known) ? std::optional(known) : std::nullopt;
  }

  Node* find_refinement(Node* node) {
    if (node->rep != Rep::Tagged || (node->shapes && !node->has_own_shapes())) return nullptr;
    Type type = node->op == Op::GuardType ? node->tested_type() : node->type;
    std::optional<Knowledge> known = find_knowledge(node, [&](const Knowledge& each) {
      if (!node->is_check() && !each.node) return false;
      if (!node->shapes) return is(each.type, type);
      return each.shapes && node->shapes->includes(*each.shapes);
    });
    if (!known) return nullptr;
    if (known->node && known->node->claims_as_much_as(*node)) return known->node;
    if (!node->is_check()) return nullptr;
    node->become(Op::RefineBy, {node->input(0), known->node ? known->node : graph_.done()});
    return nullptr;
  }

  Node* decide_test(Node* test) {
    auto passes = [test](const Knowledge& known) {
      if (test->op == Op::HasType) return is(known.type, test->tested_type());
      return known.shapes && test->tested_shapes().includes(*known.shapes);
    };
    auto fails = [test](const Knowledge& known) {
      if (test->op == Op::HasType) return !may_be(known.type, test->tested_type());
      return known.shapes && !test->tested_shapes().overlaps(*known.shapes);
    };
    std::optional<Knowledge> known =
        find_knowledge(test, [&](const Knowledge& each) { return passes(each) || fails(each); });
    return known ? graph_.boolean(passes(*known)) : nullptr;
  }

  Node* find_number(Node* node) {
    Node* integer = available_.find_unboxing(Op::GuardInt32, node->input(0));
    if (node->rep == Rep::Int32) return integer;
    if (Node* number = available_.find_unboxing(Op::GuardNumber, node->input(0))) return number;
    return integer ? folder_at(graph_, *node).to_float64(integer) : nullptr;
  }

  Node* find_content(const Node* access) const {
    if (Node* content = available_.find_content(*access)) return content;
    std::optional<uint32_t> offset = fixed_offset(*access);
    Node* last = offset ? last_private_write(origin(access->owner()), *offset, access) : nullptr;
    if (!last || last->op == Op::StoreShape) return nullptr;
    return last->op == Op::Allocate ? initial_content(*last, *offset) : resolve(last->stored());
  }

  Node* decide_presence(Node* test) {
    Node* content = find_content(test);
    if (!content || may_be(content->type, Type::Hole)) return nullptr;
    return test->op == Op::HasElement ? graph_.boolean(true)
                                      : folder_at(graph_, *test).emit(Op::Refine, {test->index()});
  }

  // Gives null if that would take a test.
  Node* convert(Node* content, const Node& load) {
    if (content->rep == load.rep) return content;
    if (load.field().is_raw() || content->rep == Rep::Word) return nullptr;
    if (load.rep == Rep::Tagged) return graph_.tagged(content);
    if (!is(content->type, load.type)) return nullptr;
    Folder folder = folder_at(graph_, load);
    return load.rep == Rep::Int32 ? folder.emit(Op::UnboxInt32, {graph_.tagged(content)}) : folder.to_float64(content);
  }

  Node* find_loaded(Node* load) {
    Node* content = find_content(load);
    Node* value = content ? convert(content, *load) : nullptr;
    if (!value) return nullptr;
    // What an earlier load of the same field lacks is what this one's owner has been proved to be.
    bool is_same_field = value->op == load->op && !load->index() && origin(value->owner()) == origin(load->owner());
    return folder_at(graph_, *load).with_claims_of(*load, value, is_same_field ? load->owner() : nullptr);
  }

  Graph& graph_;
  Escapes escapes_;
  Available available_;
};

}  // namespace

void remove_redundancy(Graph& graph) { RedundancyRemover(graph).run(); }

}  // namespace hunch::ir
