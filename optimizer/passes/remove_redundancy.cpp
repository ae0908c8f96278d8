// Replaces a computation, load or guard with an equal one that always runs before it, and a load with what was stored.
//
// Each region of the heap has a version, which changes wherever something may write to it. Two loads are equal only if
// they see the same version. Versions only grow along the walk, so the newest among several regions stands for them
// all.
#include <array>
#include <boost/container_hash/hash.hpp>

#include "optimizer/graph/layout.h"
#include "optimizer/passes/folding.h"
#include "optimizer/passes/passes.h"

namespace hunch::ir {
namespace {

constexpr Regions shape_regions = region::object_shapes | region::array_shapes;

struct Key {
  bool operator==(const Key&) const = default;
  friend size_t hash_value(const Key& key) {
    uint64_t hash = key.immediate * 31 + key.detail + (uint64_t{raw(key.op)} << 56) + (uint64_t{key.version} << 32);
    for (uint32_t input : key.inputs) hash = hash * 0x9E37'79B1 + input;
    return hash;
  }

  Op op;
  Rep rep;
  uint32_t detail = 0;
  uint32_t version = 0;
  uint64_t immediate = 0;
  Regions reads = region::none;
  std::array<uint32_t, 4> inputs{};
};

// Boxes are made for each use, so one is known by what it holds.
uint32_t identity_of(Node* node) {
  return unboxed(node)->id * 4 + (node->is_box() ? 1 + (node->op == Op::BoxDouble) : 0);
}

class RedundancyRemover {
 public:
  explicit RedundancyRemover(Graph& graph) : graph_(graph), versions_(graph.blocks.size()) {}

  void run() {
    for (Block* block : graph_.blocks) {
      enter(block);
      for (Node* node : std::exchange(block->nodes, {})) {
        graph_.resolve_inputs(node);
        Node* simpler = find_earlier(node);
        if (!simpler) simpler = Folder(graph_, block, node->site).append(node);
        if (simpler != node) node->replacement = simpler;
        if (simpler == node) record(node);
      }
    }
    graph_.apply_replacements();
  }

 private:
  using Versions = std::array<uint32_t, 64>;
  struct Available {
    Block* from;
    Node* value;
  };
  struct KnownShapes {
    Block* from;
    uint32_t set;
    Regions reads;
    uint32_t version;
    bool is_new;  // It was stored, so what was known before is not true any more.
  };

  void enter(Block* block) {
    block_ = block;
    if (block->predecessors.empty()) return;
    Block* first = block->predecessors[0];
    Versions& versions = versions_[block->index] = versions_[first->index];
    if (block->loop && block->loop->header == block) return write(block->loop->writes);
    last_version_++;
    for (Block* other : std::span(block->predecessors).subspan(1)) {
      for (size_t i = 0; i < versions.size(); i++)
        versions[i] = versions[i] == versions_[other->index][i] ? versions[i] : last_version_;
    }
    if (first->terminator()->op == Op::Branch) learn(first->terminator()->input(0), first->successors[0] == block);
  }

  void write(Regions regions) {
    last_version_++;
    for (; regions != 0; regions &= regions - 1) versions_[block_->index][std::countr_zero(regions)] = last_version_;
  }

  uint32_t version_of(Regions regions) const {
    uint32_t version = 0;
    for (; regions != 0; regions &= regions - 1)
      version = std::max(version, versions_[block_->index][std::countr_zero(regions)]);
    return version;
  }

  Key key_of(const Node* node) const {
    Key key{node->op, node->rep, node->detail, version_of(node->reads), node->immediate, node->reads};
    for (size_t i = 0; i < node->inputs.size(); i++) key.inputs.at(i) = identity_of(node->input(i));
    return key;
  }
  static Key key_of(Op op, Rep rep, Node* input) { return {.op = op, .rep = rep, .inputs = {identity_of(input)}}; }

  Node* find(const Key& key) const {
    auto found = available_.find(key);
    if (found == available_.end()) return nullptr;
    for (auto each = found->second.rbegin(); each != found->second.rend(); ++each) {
      if (each->from->dominates(block_)) return each->value;
    }
    return nullptr;
  }
  void add(const Key& key, Node* value) { available_[key].push_back({block_, value}); }

  void learn(Node* condition, bool is_true) {
    if (condition->op == Op::Not) return learn(condition->input(0), !is_true);
    add(key_of(Op::Branch, Rep::None, condition), graph_.boolean(is_true));
    // Only if the shape cannot have changed since the test.
    if (condition->op == Op::HasShape && is_true && find(key_of(condition)) == condition) {
      learn_shapes(condition->input(0), condition->detail, shape_regions, false);
    }
  }
  Node* outcome_of(Node* condition) const {
    if (condition->op != Op::Not) return find(key_of(Op::Branch, Rep::None, condition));
    Node* opposite = outcome_of(condition->input(0));
    return opposite ? graph_.boolean(opposite->immediate == 0) : nullptr;
  }

  void learn_shapes(Node* object, uint32_t set, Regions reads, bool is_new) {
    shapes_[object].push_back({block_, set, reads, version_of(reads), is_new});
  }
  Node* decide_shape_test(Node* test) {
    auto found = shapes_.find(test->input(0));
    if (found == shapes_.end()) return nullptr;
    const ShapeSet& wanted = graph_.shape_sets[test->detail];
    for (auto known = found->second.rbegin(); known != found->second.rend(); ++known) {
      if (!known->from->dominates(block_)) continue;
      const ShapeSet& shapes = graph_.shape_sets[known->set];
      if (known->version == version_of(known->reads)) {
        if (std::ranges::includes(wanted, shapes)) return graph_.boolean(true);
        if (test->op == Op::HasShape && std::ranges::find_first_of(wanted, shapes) == wanted.end())
          return graph_.boolean(false);
      }
      if (known->is_new) break;
    }
    return nullptr;
  }

  static bool is_repeatable(const Node* node) {
    Category category = node->category();
    return category == Category::Pure || category == Category::Reads || category == Category::Checked ||
           category == Category::Guard;
  }

  Node* find_earlier(Node* node) {
    if (node->op == Op::Branch || node->op == Op::Guard) {
      if (Node* outcome = outcome_of(node->input(0))) node->inputs[0] = outcome;
      return nullptr;
    }
    if (!is_repeatable(node)) return nullptr;
    if (Node* decided = node->op == Op::GuardShape || node->op == Op::HasShape ? decide_shape_test(node) : nullptr)
      return decided;
    if (node->op == Op::UnboxNumber || node->op == Op::GuardNumber) {
      if (Node* number = find(key_of(Op::GuardNumber, Rep::Float64, node->input(0)))) return number;
      if (Node* integer = find(key_of(Op::GuardInt32, Rep::Int32, node->input(0))))
        return Folder(graph_, block_, node->site).to_float64(integer);
    }
    return node->op == Op::GuardShape ? nullptr : find(key_of(node));
  }

  void record_store(Node* store) {
    Node* value = store->input(1);
    Key load{store->op == Op::Store ? Op::Load : Op::LoadElement,
             value->rep,
             0,
             version_of(store->writes),
             store->immediate,
             store->writes};
    load.inputs = {identity_of(store->input(0)), store->op == Op::Store ? 0 : identity_of(store->input(2))};
    add(load, value);
    if ((store->writes & shape_regions) != 0)
      learn_shapes(store->input(0), graph_.shape_set({static_cast<ShapeId>(value->immediate)}), store->writes, true);
  }

  void record(Node* node) {
    if (node->writes != region::none && !node->initializes) write(node->writes);
    if (node->op == Op::Store || node->op == Op::StoreElement) {
      record_store(node);
    } else if (node->op == Op::Allocate && node->type != Type::Internal) {
      learn_shapes(node, graph_.shape_set({static_cast<ShapeId>(node->immediate)}), shape_regions, true);
    } else if (node->op == Op::GuardShape) {
      learn_shapes(node->input(0), node->detail, node->reads, false);
    } else if (node->op == Op::Guard) {
      learn(node->input(0), true);
    } else if (is_repeatable(node)) {
      add(key_of(node), node);
    }
  }

  Graph& graph_;
  Block* block_ = nullptr;
  std::vector<Versions> versions_;  // At the end of each block, and as they are now for the current one.
  uint32_t last_version_ = 0;
  boost::unordered_flat_map<Key, boost::container::small_vector<Available, 1>> available_;
  boost::unordered_flat_map<Node*, boost::container::small_vector<KnownShapes, 2>> shapes_;
};

}  // namespace

void remove_redundancy(Graph& graph) { RedundancyRemover(graph).run(); }

}  // namespace hunch::ir
