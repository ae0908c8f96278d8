// An object that only this code can reach is never made: its fields become values, and each frame state says how to
// make the object if an exit needs it.
#include "optimizer/folding/folder.h"
#include "optimizer/graph/layout.h"
#include "optimizer/passes/passes.h"
#include "optimizer/passes/webs.h"

namespace hunch::ir {
namespace {

// What the places of removed objects hold at each point, with phis where paths meet.
class Contents {
 public:
  Contents(Graph& graph, const Escapes& escapes, const Webs& webs) : graph_(graph), escapes_(escapes) {
    for (Node* object : escapes.allocations()) {
      if (const Web* web = webs.removable(object)) list_writes(object, *web);
    }
  }

  // Just before `at`, in the place's representation.
  Node* read(Node* object, const Field& place, Node* at) { return read(origin(object), place, at->block, at); }

  Node* zero(Rep rep) {
    if (rep == Rep::Tagged) return graph_.primitive(Value::hole());
    return rep == Rep::Float64 ? graph_.float64(0) : graph_.int32(0);
  }

 private:
  struct Write {
    Node* by;
    Node* value;
  };

  void list_writes(Node* object, const Web& web) {
    auto add = [&](Node* by, uint32_t offset, Node* value) {
      bool is_boxed = web.places.at(offset)->rep() == Rep::Tagged;
      writes_[{object, offset}].push_back({by, is_boxed ? graph_.tagged(value) : value});
    };
    for (auto [offset, place] : web.places) {
      Node* content = initial_content(*object, offset);
      if (offset == Layout::shape_id) content = graph_.int32(static_cast<int32_t>(object->object().first_word));
      add(object, offset, content ? content : zero(place->rep()));
    }
    for (Node* store : escapes_.stores_to(object)) {
      bool is_shape = store->op == Op::StoreShape;
      add(store, offset_of_store(*store),
          is_shape ? graph_.int32(static_cast<int32_t>(store->shapes->ids[0])) : store->stored());
    }
  }

  // Without `at`, at the end of the block.
  Node* read(Node* object, const Field& place, Block* block, Node* at) {
    bool changes_elsewhere = false;
    if (auto writes = writes_.find({object, place.offset}); writes != writes_.end()) {
      for (auto write = writes->second.rbegin(); write != writes->second.rend(); ++write) {
        if (write->by->block == block && (!at || escapes_.comes_before(write->by, at))) return write->value;
        changes_elsewhere |= write->by->block != object->block;
      }
    }
    if (block != object->block && !changes_elsewhere) return read(object, place, object->block, nullptr);
    return read_at_start(object, place, block);
  }

  Node* read_at_start(Node* object, const Field& place, Block* block) {
    auto key = std::tuple(object, place.offset, block);
    if (auto known = at_start_.find(key); known != at_start_.end()) return known->second;
    if (block != object->block && block->predecessors.size() == 1) {
      Node* value = read(object, place, block->predecessors[0], nullptr);
      at_start_[key] = value;
      return value;
    }
    Node* phi = graph_.add_phi(block, place.rep(), object->site);
    at_start_[key] = phi;
    for (size_t i = 0; i < block->predecessors.size(); i++) {
      Node* arriving = block == object->block ? origin(object->input(i)) : object;
      Node* value = read(arriving, place, block->predecessors[i], nullptr);
      phi->inputs.push_back(value);
    }
    return phi;
  }

  Graph& graph_;
  const Escapes& escapes_;
  boost::unordered_flat_map<std::pair<Node*, uint32_t>, boost::container::small_vector<Write, 2>> writes_;  // In order.
  boost::unordered_flat_map<std::tuple<Node*, uint32_t, Block*>, Node*> at_start_;
};

class AllocationRemover {
 public:
  AllocationRemover(Graph& graph, const Escapes& escapes, const Webs& webs)
      : graph_(graph), webs_(webs), contents_(graph, escapes, webs) {}

  void run() {
    for (Block* block : graph_.blocks) {
      for (Node* node : block->take_nodes()) rewrite(node);
    }
    for (Block* block : graph_.blocks)
      std::erase_if(block->phis, [this](Node* phi) { return webs_.removable(phi) != nullptr; });
    graph_.apply_replacements();
  }

 private:
  Folder folder_at(const Node* node) { return {graph_, node->block, node->site}; }

  // Guards that shared a frame state go on sharing it, as long as no field has changed between them.
  Node* copy_with(Node* original, const Node& model, const NodeList& inputs, Node* state) {
    Node*& copy = last_copies_[original];
    if (copy && copy->inputs == inputs && copy->state == state) return copy;
    copy = graph_.clone(model);
    copy->inputs = inputs;
    copy->state = state;
    return copy;
  }

  // Each object has a layout of its own, by which an exit tells it from others.
  Node* describe_object(Node* object, const Web& web, Node* at) {
    Node*& model = descriptions_[object];
    if (!model) {
      ObjectLayout layout = web.model->object();
      layout.fields.clear();
      for (auto [offset, place] : web.places) layout.fields.push_back(place);
      model = graph_.create(Op::VirtualObject, {}, graph_.keep(std::move(layout)));
    }
    NodeList values;
    for (auto [offset, place] : web.places) values.push_back(contents_.read(object, *place, at));
    return copy_with(object, *model, values, nullptr);
  }

  Node* rewrite_state(Node* node, Node* at) {
    if (const Web* web = webs_.removable(node)) return describe_object(origin(node), *web, at);
    if (node->op != Op::FrameState && node->op != Op::VirtualObject) return node;
    NodeList inputs;
    for (Node* input : node->inputs) inputs.push_back(rewrite_state(input, at));
    Node* state = node->state ? rewrite_state(node->state, at) : nullptr;
    return inputs == node->inputs && state == node->state ? node : copy_with(node, *node, inputs, state);
  }

  // A raw field where there is a Value, or the other way round, is one of another kind of cell, in code that never
  // runs.
  Node* read(Node* at, const Web& web, const Field& field, uint32_t offset) {
    auto place = web.places.find(offset);
    if (place != web.places.end() && place->second->is_raw() == field.is_raw())
      return contents_.read(at->owner(), *place->second, at);
    if (offset == Layout::shape_id) return graph_.int32(static_cast<int32_t>(web.model->object().first_word));
    return contents_.zero(field.is_raw() ? Rep::Int32 : Rep::Tagged);
  }

  Node* load(Node* node, const Web& web) {
    Node* content = read(node, web, node->field(), fixed_offset(*node).value());
    if (content->rep == node->rep && node->rep != Rep::Tagged) return content;
    Folder folder = folder_at(node);
    Node* value = graph_.tagged(content);
    if (node->rep == Rep::Tagged) return folder.with_claims_of(*node, value);
    Node* number = graph_.create(Op::Refine, {value});
    number->site = node->site;
    number->type = narrowed(value->type, node->type);
    return folder.emit(node->rep == Rep::Int32 ? Op::UnboxInt32 : Op::UnboxNumber, {folder.append(number)});
  }

  Node* test_shape(Node* test, const Web& web) {
    if (!is(web.model->type, Type::Shaped)) return graph_.boolean(false);
    Folder folder = folder_at(test);
    Node* shape = read(test, web, field::shape, Layout::shape_id);
    Node* matches = graph_.boolean(false);
    for (ShapeId id : test->tested_shapes().ids) {
      Node* is_this_one = folder.emit(Op::Equal, {shape, graph_.int32(static_cast<int32_t>(id))});
      matches = folder.emit(Op::BitOr, {matches, is_this_one});
    }
    return matches;
  }

  // Whether the test or guard passes.
  Node* evaluate(Node* test, const Web& web) {
    if (test->op == Op::HasShape || test->op == Op::GuardShape) return test_shape(test, web);
    if (test->op == Op::HasType || test->op == Op::GuardType)
      return graph_.boolean(is(web.model->type, test->tested_type()));
    Node* content = read(test, web, test->field(), fixed_offset(*test).value());
    return folder_at(test).emit(Op::HasType, {graph_.tagged(content)}, Type::Any - Type::Hole);
  }

  void rewrite_use(Node* node, const Web& web) {
    if (node->op == Op::LoadField || node->op == Op::LoadElement) {
      node->replacement = load(node, web);
    } else if (node->rep == Rep::Bool) {
      node->replacement = evaluate(node, web);
    } else if (node->is_check()) {
      Node* guard = graph_.create(Op::Guard, {evaluate(node, web)});
      guard->site = node->site;
      guard->reason = node->reason;
      guard->state = node->state;
      guard->may_hoist = node->may_hoist;
      folder_at(node).append(guard);
      if (node->op == Op::GuardPresent) node->replacement = node->index();
    }
  }

  void rewrite(Node* node) {
    if (node->op == Op::Allocate && webs_.removable(node)) return;
    if (node->state) node->state = rewrite_state(node->state, node);
    bool may_use_object = node->op != Op::Allocate && !node->inputs.empty();
    if (const Web* web = may_use_object ? webs_.removable(node->owner()) : nullptr) return rewrite_use(node, *web);
    if (node->op == Op::RefineBy && webs_.removable(node->input(1))) node->become(Op::Refine, {node->input(0)});
    node->block->nodes.push_back(node);
  }

  Graph& graph_;
  const Webs& webs_;
  Contents contents_;
  boost::unordered_flat_map<Node*, Node*> descriptions_;
  boost::unordered_flat_map<Node*, Node*> last_copies_;
};

}  // namespace

bool remove_allocations(Graph& graph) {
  Escapes escapes(graph);
  if (escapes.allocations().empty()) return false;
  Webs webs(graph, escapes);
  if (!webs.has_any_to_remove()) return false;
  AllocationRemover(graph, escapes, webs).run();
  return true;
}

}  // namespace hunch::ir
