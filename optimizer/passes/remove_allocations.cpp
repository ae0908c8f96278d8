// Escape analysis. An object that only this code can reach is never made: its fields become values, and each frame
// state says how to make the object if an exit needs it.
//
// Allocations that meet in phis form a web, which is removed whole or not at all. In a web, two nodes may be one
// object, so no member may change after it has entered a phi, and no exit may need two that could be the same.
#include <boost/container/flat_map.hpp>

#include "optimizer/graph/layout.h"
#include "optimizer/passes/folding.h"
#include "optimizer/passes/passes.h"

namespace hunch::ir {
namespace {

class AllocationRemover {
 public:
  explicit AllocationRemover(Graph& graph) : graph_(graph) {}

  bool run() {
    form_webs();
    if (members_.empty()) return false;
    for (Block* block : graph_.blocks) {
      for (Node* node : block->nodes) check_uses(node);
    }
    for (auto& [node, member] : members_) check_phi(node);
    if (std::ranges::none_of(members_, [this](const auto& entry) { return is_removed(entry.first); })) return false;
    for (Block* block : graph_.blocks) rewrite(block);
    for (Block* block : graph_.blocks) std::erase_if(block->phis, [this](Node* phi) { return is_removed(phi); });
    graph_.apply_replacements();
    return true;
  }

 private:
  struct Web {
    Node* model = nullptr;  // One of its allocations.
    bool escapes = false;
    boost::container::flat_map<uint32_t, Rep> fields;
  };
  struct Member {
    Web* web = nullptr;
    std::vector<Node*> stores;  // In order.
  };

  Web* web_of(Node* node) const {
    if (node->op != Op::Allocate && node->op != Op::Phi) return nullptr;
    auto found = members_.find(node);
    return found == members_.end() ? nullptr : found->second.web;
  }
  bool is_removed(Node* node) const { return web_of(node) && !web_of(node)->escapes; }
  bool comes_before(const Node* a, const Node* b) const { return positions_[a->id] < positions_[b->id]; }

  void form_webs() {
    boost::unordered_flat_map<Node*, NodeList> phi_users;
    std::vector<Node*> allocations;
    positions_.resize(graph_.node_count());
    uint32_t position = 0;
    for (Block* block : graph_.blocks) {
      position++;
      for (Node* phi : block->phis) {
        positions_[phi->id] = position;
        for (Node* input : phi->inputs) phi_users[input].push_back(phi);
      }
      for (Node* node : block->nodes) {
        positions_[node->id] = ++position;
        if (node->op == Op::Allocate) allocations.push_back(node);
      }
    }
    for (Node* model : allocations) {
      Web& web = webs_.emplace_back(Web{.model = model});
      for (std::vector<Node*> waiting{model}; !waiting.empty();) {
        Node* node = waiting.back();
        waiting.pop_back();
        bool is_alike = node->op == Op::Allocate && node->detail == model->detail &&
                        node->immediate >> 32 == model->immediate >> 32;
        web.escapes |= !is_alike && node->op != Op::Phi;
        if ((node->op != Op::Allocate && node->op != Op::Phi) ||
            !members_.try_emplace(node, Member{.web = &web}).second)
          continue;
        if (node->immediate != model->immediate && node->op == Op::Allocate) web.fields[Layout::shape_id] = Rep::Int32;
        waiting.insert(waiting.end(), node->inputs.begin(), node->inputs.end());
        waiting.insert(waiting.end(), phi_users[node].begin(), phi_users[node].end());
      }
    }
  }

  void check_uses(Node* node) {
    for (size_t i = 0; i < node->inputs.size(); i++) {
      Web* web = web_of(node->input(i));
      if (!web) continue;
      if (i == 0 && node->op == Op::Store && node->input(0)->op == Op::Allocate) {
        members_[node->input(0)].stores.push_back(node);
        web->fields[node->immediate] = node->input(1)->rep;
      } else {
        web->escapes |=
            (node->op != Op::Load || node->detail != 0) && node->op != Op::GuardShape && node->op != Op::HasShape;
      }
    }
    if (!node->state || node->state == std::exchange(last_checked_state_, node->state)) return;
    NodeList held;
    for_each_leaf(node->state, [&](Node* leaf) {
      Web* web = web_of(leaf);
      if (!web || web->escapes) return;
      for (Node* other : held) {
        // What is allocated later is surely another object.
        if (other != leaf && web_of(other) == web)
          web->escapes |= (comes_before(other, leaf) ? leaf : other)->op == Op::Phi;
      }
      held.push_back(leaf);
    });
  }

  void check_phi(Node* phi) {
    for (size_t i = 0; i < phi->inputs.size() && is_removed(phi); i++) {
      for (Node* store : members_.at(phi->input(i)).stores) {
        web_of(phi)->escapes |=
            !store->block->dominates(phi->block->predecessors[i]) || store->block->loop != phi->input(i)->block->loop;
      }
    }
  }

  // The field's value just before `at`, or at the end of `block` if that is null.
  Node* read(Node* object, uint32_t offset, Rep rep, Block* block, Node* at) {
    const std::vector<Node*>& stores = members_.at(object).stores;
    bool changes_elsewhere = false;
    for (auto store = stores.rbegin(); store != stores.rend(); ++store) {
      if ((*store)->immediate != offset) continue;
      if ((*store)->block == block && (!at || comes_before(*store, at))) return (*store)->input(1);
      changes_elsewhere |= (*store)->block != object->block;
    }
    if (block != object->block && !changes_elsewhere) return read(object, offset, rep, object->block, nullptr);
    if (block == object->block && object->op == Op::Allocate) {
      if (rep == Rep::Tagged) return graph_.primitive(Value::hole());
      return graph_.int32(offset == Layout::shape_id ? static_cast<int32_t>(object->immediate) : 0);
    }
    auto key = std::tuple(object, offset, block);
    if (auto known = at_block_start_.find(key); known != at_block_start_.end()) return known->second;
    if (block != object->block && block->predecessors.size() == 1) {
      Node* value = read(object, offset, rep, block->predecessors[0], nullptr);
      return at_block_start_[key] = value;
    }
    Node* phi = at_block_start_[key] = graph_.create(Op::Phi, rep, rep == Rep::Tagged ? Type::Any : Type::Int32, {});
    phi->block = block;
    phi->site = object->site;
    block->phis.push_back(phi);
    for (size_t i = 0; i < block->predecessors.size(); i++) {
      phi->inputs.push_back(
          read(block == object->block ? object->input(i) : object, offset, rep, block->predecessors[i], nullptr));
    }
    return phi;
  }

  // Guards that shared a frame state go on sharing it, as long as no field has changed between them.
  Node* copy_with(Node* original, const Node& model, const NodeList& inputs, Node* state) {
    Node*& copy = last_copies_[original];
    if (copy && copy->inputs == inputs && copy->state == state) return copy;
    copy = graph_.clone(model);
    copy->inputs = inputs;
    copy->state = state;
    return copy;
  }

  Node* describe_object(Node* object, Node* at) {
    const Web& web = *web_of(object);
    Node*& model = descriptions_[object];
    if (!model) {
      model = graph_.create(Op::VirtualObject, Rep::Tagged, object->type, {});
      model->immediate = object->id;
      model->detail = static_cast<uint32_t>(graph_.object_layouts.size());
      ObjectLayout& layout =
          graph_.object_layouts.emplace_back(ObjectLayout{web.model->detail, web.model->immediate, {}});
      for (auto [offset, rep] : web.fields) layout.offsets.push_back(offset);
    }
    NodeList values;
    for (auto [offset, rep] : web.fields) values.push_back(read(object, offset, rep, at->block, at));
    return copy_with(object, *model, values, nullptr);
  }

  Node* rewrite_state(Node* node, Node* at) {
    if (is_removed(node)) return describe_object(node, at);
    if (node->op != Op::FrameState && node->op != Op::VirtualObject) return node;
    NodeList inputs;
    for (Node* input : node->inputs) inputs.push_back(rewrite_state(input, at));
    Node* state = node->state ? rewrite_state(node->state, at) : nullptr;
    return inputs == node->inputs && state == node->state ? node : copy_with(node, *node, inputs, state);
  }

  Node* test_shape(Node* test) {
    Folder folder(graph_, test->block, test->site);
    Node* shape = read(test->input(0), Layout::shape_id, Rep::Int32, test->block, test);
    Node* matches = graph_.boolean(false);
    for (ShapeId id : graph_.shape_sets[test->detail]) {
      matches =
          folder.emit(Op::BitOr, Rep::Bool,
                      {matches, folder.emit(Op::Equal, Rep::Bool, {shape, graph_.int32(static_cast<int32_t>(id))})});
    }
    return matches;
  }

  void rewrite(Block* block) {
    for (Node* node : std::exchange(block->nodes, {})) {
      if (is_removed(node)) continue;
      if (node->state) node->state = rewrite_state(node->state, node);
      if (node->inputs.empty() || !is_removed(node->input(0))) {
        block->nodes.push_back(node);
      } else if (node->op == Op::Load) {
        node->replacement = read(node->input(0), node->immediate, node->rep, block, node);
      } else if (node->op == Op::HasShape) {
        node->replacement = test_shape(node);
      } else if (node->op == Op::GuardShape) {
        node->inputs = {test_shape(node)};
        node->op = Op::Guard;
        node->reads = region::none;
        block->nodes.push_back(node);
      }
    }
  }

  Graph& graph_;
  std::deque<Web> webs_;
  boost::unordered_flat_map<Node*, Member> members_;
  std::vector<uint32_t> positions_;
  Node* last_checked_state_ = nullptr;
  boost::unordered_flat_map<std::tuple<Node*, uint32_t, Block*>, Node*> at_block_start_;
  boost::unordered_flat_map<Node*, Node*> descriptions_;
  boost::unordered_flat_map<Node*, Node*> last_copies_;
};

}  // namespace

bool remove_allocations(Graph& graph) { return AllocationRemover(graph).run(); }

}  // namespace hunch::ir
