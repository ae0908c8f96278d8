#include "optimizer/passes/escapes.h"

#include "optimizer/graph/layout.h"

namespace hunch::ir {

static bool is_harmless_access(const Node& access, const Node& object) {
  std::optional<uint32_t> offset = fixed_offset(access);
  if (!offset || access.field().storage == Storage::RawByte || access.field().storage == Storage::RawWord) return false;
  return object.op != Op::Allocate || *offset < object.object().size;
}

static bool is_harmless_use(const Node& user, size_t input, const Node& object) {
  switch (user.op) {
    case Op::Refine:
    case Op::RefineBy:
    case Op::OfFunction:
    case Op::GuardType:
    case Op::GuardShape:
    case Op::HasType:
    case Op::HasShape:
    case Op::StoreShape: return true;
    case Op::LoadField:
    case Op::LoadElement:
    case Op::StoreField:
    case Op::AddField:
    case Op::StoreElement: return input == 0 && is_harmless_access(user, object);
    case Op::GuardPresent:
    case Op::HasElement: return is_harmless_access(user, object);
    default: return false;
  }
}

uint32_t offset_of_store(const Node& store) {
  return store.op == Op::StoreShape ? Layout::shape_id : fixed_offset(store).value();
}

Escapes::Escapes(const Graph& graph) {
  number_nodes(graph);
  if (allocations_.empty()) return;
  first_escapes_.assign(graph.node_count(), UINT32_MAX);
  is_leaked_.resize(graph.node_count());
  for (const Block* block : graph.blocks) {
    for (Node* phi : block->phis) {
      for (size_t i = 0; i < phi->inputs.size(); i++) {
        Node* object = origin(phi->input(i));
        if (object->op == Op::Allocate) note_escape(object, block->predecessors[i]->terminator());
      }
    }
    for (Node* node : block->nodes) {
      for (size_t i = 0; i < node->inputs.size(); i++) note_use(node, i);
    }
  }
}

void Escapes::number_nodes(const Graph& graph) {
  positions_.resize(graph.node_count());
  uint32_t position = 0;
  for (const Block* block : graph.blocks) {
    position++;
    block_starts_.push_back(position);
    for (const Node* phi : block->phis) positions_[phi->id] = position;
    for (Node* node : block->nodes) {
      position++;
      positions_[node->id] = position;
      if (node->op == Op::Allocate) allocations_.push_back(node);
    }
  }
}

void Escapes::note_use(Node* user, size_t input) {
  Node* object = origin(user->input(input));
  if (object->rep != Rep::Tagged || (object->op != Op::Allocate && object->op != Op::Phi)) return;
  if (!is_harmless_use(*user, input, *object)) {
    is_leaked_[object->id] = true;
    note_escape(object, user);
  } else if (user->is_store() || user->op == Op::StoreShape) {
    stores_[object].push_back(user);
  }
}

// Nothing before this position can run after `node`, unless `since` does first. A back edge leads to a loop's header,
// and from there to the loop's exits, which may come before the rest of the loop.
uint32_t Escapes::earliest_position(const Node* node, const Node* since) const {
  uint32_t position = positions_[node->id];
  for (const Loop* loop = node->block->loop; loop && !loop->contains(since->block); loop = loop->parent)
    position = block_starts_[loop->header->index];
  return position;
}

void Escapes::note_escape(const Node* object, const Node* at) {
  first_escapes_[object->id] = std::min(first_escapes_[object->id], earliest_position(at, object));
}

bool Escapes::is_private(const Node* object, const Node* at) const {
  return object->op == Op::Allocate && positions_[at->id] < first_escapes_[object->id];
}

std::span<Node* const> Escapes::stores_to(const Node* object) const {
  auto found = stores_.find(object);
  if (found == stores_.end()) return {};
  return found->second;
}

}  // namespace hunch::ir
