// optimizer/passes/available.h: what has surely been computed, loaded, stored or proved before the node that a walk
// over the blocks has reached. Any entry may be missing: then the node stays.
#pragma once

#include "optimizer/passes/versions.h"

namespace hunch::ir {

class Available {
 public:
  // What is known of a value from some point on. Without a node, only the branch that leads here says so.
  struct Knowledge {
    Node* node = nullptr;
    Type type = Type::Any;
    const Shapes* shapes = nullptr;
  };
  struct Outcome {
    bool is_true;
    Node* guard;  // Null if it is known from a branch.
  };

  explicit Available(Graph& graph) : graph_(graph), versions_(graph) {
    entries_.reserve(graph.node_count() / 2);
    known_.reserve(graph.node_count() / 8);
  }

  void enter(Block* block);
  // Call for each node that stays, in order.
  void record(Node* node);

  // A node that does the same to the same inputs, and sees the same heap.
  Node* find_equal(const Node& node) const { return find(key_of(node)); }
  Node* find_unboxing(Op guard, Node* value) const;
  // What was last loaded from, or stored to, the place that `access` looks at. It may have any representation.
  Node* find_content(const Node& access) const { return find(key_of_place(access)); }
  std::optional<Outcome> find_outcome(Node* condition) const;
  // The newest knowledge of `value` that still holds and that `is_enough` accepts.
  template <class Predicate>
  std::optional<Knowledge> find_knowledge(Node* value, Predicate is_enough) const;

 private:
  struct Key {
    bool operator==(const Key&) const = default;
    friend size_t hash_value(const Key& key) {
      constexpr uint64_t multiplier = 0x9E37'79B1;
      uint64_t hash = (key.payload * multiplier + raw(key.op)) * multiplier + key.version;
      for (uint32_t input : key.inputs) hash = hash * multiplier + input;
      return hash;
    }

    Op op;
    uint32_t version = 0;
    uint64_t payload = 0;
    Regions reads = region::none;
    std::array<uint32_t, 4> inputs{};
  };
  struct Entry {
    Block* from;
    Node* value;
  };
  struct Known {
    Block* from;
    Knowledge knowledge;
    uint32_t version;  // Of the regions through which an object leaves the shapes.
    bool is_new;       // The shape was stored, so what was known of it before is not true any more.
  };

  Key key_of(const Node& node) const;
  Key key_of_place(const Node& access) const;
  Key key_of_place(Node* owner, const Field& field, uint32_t offset) const;
  Node* find(const Key& key) const;
  void add(const Key& key, Node* value) { entries_[key].push_back({block_, value}); }
  void learn(Node* value, Knowledge knowledge, bool is_new = false);
  void learn_outcome(Node* condition, bool is_true, Node* guard);

  Graph& graph_;
  Block* block_ = nullptr;
  Versions versions_;
  boost::unordered_flat_map<Key, boost::container::small_vector<Entry, 1>> entries_;
  boost::unordered_flat_map<Node*, boost::container::small_vector<Known, 2>> known_;  // By origin.
};

template <class Predicate>
std::optional<Available::Knowledge> Available::find_knowledge(Node* value, Predicate is_enough) const {
  constexpr ptrdiff_t longest_search = 32;
  auto found = known_.find(origin(value));
  if (found == known_.end()) return {};
  bool has_changed_shape = false;
  auto end = found->second.rbegin() + std::min(longest_search, std::ssize(found->second));
  for (auto known = found->second.rbegin(); known != end; ++known) {
    if (!known->from->dominates(block_)) continue;
    Knowledge knowledge = known->knowledge;
    if (knowledge.shapes && (has_changed_shape || known->version != versions_.of(knowledge.shapes->left_by)))
      knowledge.shapes = nullptr;
    if (is_enough(knowledge)) return knowledge;
    has_changed_shape |= known->is_new;
  }
  return {};
}

}  // namespace hunch::ir
