#include "optimizer/passes/webs.h"

#include "optimizer/folding/folder.h"
#include "optimizer/graph/layout.h"

namespace hunch::ir {

static bool are_alike(const ObjectLayout& one, const ObjectLayout& other) {
  return one.kind == other.kind && one.size == other.size && one.in_object_capacity == other.in_object_capacity;
}

Webs::Webs(Graph& graph, const Escapes& escapes) : graph_(graph), escapes_(escapes) {
  boost::unordered_flat_map<Node*, NodeList> phi_users;
  for (Block* block : graph.blocks) {
    for (Node* phi : block->phis) {
      if (phi->rep != Rep::Tagged) continue;
      for (Node* input : phi->inputs) phi_users[origin(input)].push_back(phi);
    }
  }
  for (Node* allocation : escapes.allocations()) {
    if (!members_.contains(allocation)) form(allocation, phi_users);
  }
  for (auto [member, web] : members_) check_member(member, *web);
  for (Node* allocation : escapes.allocations()) check_holes(*allocation, *members_.at(allocation));
  if (!has_any_to_remove()) return;
  Node* last_state = nullptr;
  for (Block* block : graph.blocks) {
    for (Node* node : block->nodes) {
      if (!node->state || node->state == last_state) continue;
      last_state = node->state;
      check_state(last_state);
    }
  }
}

bool Webs::has_any_to_remove() const { return !std::ranges::all_of(webs_, &Web::escapes); }

Web* Webs::web_of(Node* value) const {
  value = origin(value);
  if (value->op != Op::Allocate && value->op != Op::Phi) return nullptr;
  auto found = members_.find(value);
  return found == members_.end() ? nullptr : found->second;
}

const Web* Webs::removable(Node* value) const {
  const Web* web = web_of(value);
  return web && !web->escapes ? web : nullptr;
}

void Webs::form(Node* model, const boost::unordered_flat_map<Node*, NodeList>& phi_users) {
  Web& web = webs_.emplace_back(Web{.model = model});
  std::vector<Node*> waiting{model};
  while (!waiting.empty()) {
    Node* node = origin(waiting.back());
    waiting.pop_back();
    if (node->op != Op::Allocate && node->op != Op::Phi) {
      web.escapes = true;
      continue;
    }
    if (members_.contains(node)) continue;
    members_[node] = &web;
    if (node->op == Op::Phi) waiting.insert(waiting.end(), node->inputs.begin(), node->inputs.end());
    if (auto users = phi_users.find(node); users != phi_users.end())
      waiting.insert(waiting.end(), users->second.begin(), users->second.end());
  }
}

// A boxed int32 is fit for any field that takes it, but a boxed whole number is not fit for a field of doubles.
void Webs::add_place(Web& web, uint32_t offset, const Field& field) {
  Storage storage =
      field.storage == Storage::Int32 || field.storage == Storage::Number ? Storage::Value : field.storage;
  const Field*& place = web.places[offset];
  if (!place)
    place = graph_.keep(Field{.offset = offset, .storage = storage, .region = field.region, .type = Type::Any});
  if (place->storage != storage) web.escapes = true;
}

void Webs::check_member(Node* member, Web& web) {
  std::span<Node* const> stores = escapes_.stores_to(member);
  if (escapes_.is_leaked(member) || (member->op == Op::Phi && !stores.empty())) web.escapes = true;
  if (web.escapes) return;
  if (member->op == Op::Allocate) {
    if (!are_alike(member->object(), web.model->object())) web.escapes = true;
    if (member->object().first_word != web.model->object().first_word) add_place(web, Layout::shape_id, field::shape);
    for (const Field* field : member->object().fields) add_place(web, field->offset, *field);
    for (Node* store : stores)
      add_place(web, offset_of_store(*store), store->op == Op::StoreShape ? field::shape : store->field());
    return;
  }
  for (size_t i = 0; i < member->inputs.size(); i++) {
    Node* input = origin(member->input(i));
    for (Node* store : escapes_.stores_to(input)) {
      bool is_before_merge = store->block->dominates(member->block->predecessors[i]);
      if (!is_before_merge || store->block->loop != input->block->loop) web.escapes = true;
    }
  }
}

// An element that is not set is the hole, which no Float64 can stand for.
void Webs::check_holes(const Node& allocation, Web& web) {
  for (auto [offset, place] : web.places) {
    bool is_double_element = place->storage == Storage::Double && (place->region & region::elements) != 0;
    if (is_double_element && !initial_content(allocation, offset)) web.escapes = true;
  }
}

void Webs::check_state(Node* state) {
  NodeList held;
  for_each_leaf(state, [&](Node* leaf) {
    Web* web = web_of(leaf);
    if (!web || web->escapes) return;
    Node* object = origin(leaf);
    for (Node* other : held) {
      if (other == object || web_of(other) != web) continue;
      // What is allocated later is surely another object.
      Node* later = escapes_.comes_before(other, object) ? object : other;
      if (later->op == Op::Phi) web->escapes = true;
    }
    held.push_back(object);
  });
}

}  // namespace hunch::ir
