// optimizer/graph/graph.h: a function in SSA form: blocks of nodes, each block ending in a terminator.
//
// Invariant: a finished graph is self-contained. Its cells are kept alive by `code`, and its assumptions are listed, so
// that the passes and the back end can run on another thread and never look at the heap. (The printer does look.)
#pragma once

#include <boost/container/deque.hpp>
#include <boost/unordered/unordered_flat_map.hpp>
#include <boost/unordered/unordered_flat_set.hpp>
#include <deque>
#include <span>
#include <tuple>

#include "optimizer/graph/node.h"

namespace hunch::ir {

struct Loop {
  bool contains(const Block* block) const;
  Block* preheader() const;  // Its Goto has the frame state of the loop's start, for hoisted guards.
  Block* latch() const;
  Block* only_exit() const;  // The one block outside to which it branches, or null.
  bool is_invariant(Node* value) const;
  // It walks an array, and its bounds are checked before it starts.
  bool is_counted() const { return iterations != nullptr; }
  Regions writes() const;  // Apart from what only initializes.

  Block* header = nullptr;  // Has two predecessors: the preheader, then the latch.
  Loop* parent = nullptr;
  std::vector<Block*> blocks;  // In order, with those of inner loops.
  bool is_innermost = true;
  Node* iterations = nullptr;  // Of a counted loop: a Word from before it.
};

struct Block {
  Node* terminator() const { return nodes.back(); }
  bool is_loop_header() const { return loop && loop->header == this; }
  // For a pass that builds the list anew.
  std::vector<Node*> take_nodes() {
    std::vector<Node*> taken = std::exchange(nodes, {});
    nodes.reserve(taken.size());
    return taken;
  }
  bool dominates(const Block* other) const {
    return first_dominated <= other->first_dominated && other->first_dominated <= last_dominated;
  }

  std::vector<Node*> phis;
  std::vector<Node*> nodes;
  boost::container::small_vector<Block*, 2> predecessors;
  boost::container::small_vector<Block*, 2> successors;  // Of a Branch: true, then false.
  double frequency = 1;                                  // Runs for each call of the function.

  // From `Graph::analyze_control_flow`.
  uint32_t index = 0;
  Block* dominator = nullptr;
  uint32_t first_dominated = 0;
  uint32_t last_dominated = 0;
  Loop* loop = nullptr;  // The innermost.
};

// Its elements never move. It takes no memory while it is empty, and then takes it for many at once.
template <class T, size_t count = 16>
using Pool = boost::container::deque<T, void, boost::container::deque_options_t<boost::container::block_size<count>>>;

class Graph {
 public:
  explicit Graph(OptimizedCode& code);

  Block* create_block(double frequency);
  // The node is in no block yet. Without a payload, it has its operation's default.
  Node* create(Op op, std::span<Node* const> inputs, Payload payload = {});
  Node* create(Op op, std::initializer_list<Node*> inputs, Payload payload = {}) {
    return create(op, std::span(inputs.begin(), inputs.size()), payload);
  }
  // Without inputs yet.
  Node* add_phi(Block* block, Rep rep, SiteId site);
  Node* clone(const Node& node);
  size_t node_count() const { return nodes_by_id_.size(); }
  // Gives a copy that lives as long as the graph, for a payload.
  template <class T>
  const T* keep(T description) {
    return &std::get<Pool<T>>(descriptions_).emplace_back(std::move(description));
  }

  Node* constant(Rep rep, uint64_t bits, Type type);
  Node* int32(int32_t value) { return constant(Rep::Int32, static_cast<int64_t>(value), Type::Int32); }
  Node* float64(double value) { return constant(Rep::Float64, std::bit_cast<uint64_t>(value), type_of_number(value)); }
  Node* boolean(bool value) { return constant(Rep::Bool, value, Type::Boolean); }
  Node* word(int64_t value) { return constant(Rep::Word, value, Type::None); }
  Node* address(const void* pointer);  // A word that differs from run to run, so listings leave it out.
  bool is_address(const Node* node) const { return addresses_.contains(node); }
  Node* primitive(Value value) { return constant(Rep::Tagged, value.bits(), type_of_constant(value)); }  // No cell.
  Node* tagged(Node* node);
  // Stands for a check that has been shown to pass where it stood, and for any other node that gives nothing and goes.
  Node* done() { return boolean(true); }

  // Makes every node use the replacements of its inputs, and removes the replaced nodes from their blocks.
  void apply_replacements();
  void resolve_inputs(Node* node);
  void remove_edge(Block* from, Block* to);
  // Drops unreachable blocks, joins straight runs, orders the rest, and finds dominators and loops.
  void analyze_control_flow();

  OptimizedCode& code;
  std::vector<Block*> blocks;  // The entry first, and each block before its successors, back edges apart.
  std::deque<Loop> loops;      // Inner ones first.
  std::vector<Assumption*> assumptions;
  std::vector<InliningDecision> inlining;
  // The verifier asks for these nodes once their passes have run.
  bool has_pure_nans = false;
  bool has_barriers = false;

 private:
  void order_blocks();
  bool join_blocks();
  void find_dominators();
  void find_loops();

  Node* number(Node& node);

  Pool<Node, 128> nodes_;
  std::vector<Node*> nodes_by_id_;
  Pool<Block, 32> all_blocks_;
  std::tuple<Pool<Field>, Pool<Shapes>, Pool<Helper>, Pool<ObjectLayout>, Pool<FrameLayout>, Pool<SwitchCases>>
      descriptions_;
  boost::unordered_flat_map<std::pair<uint64_t, Rep>, Node*> constants_;
  boost::unordered_flat_set<const Node*> addresses_;
};

inline bool Loop::contains(const Block* block) const {
  const Loop* inner = block->loop;
  while (inner && inner != this) inner = inner->parent;
  return inner != nullptr;
}
inline bool Loop::is_invariant(Node* value) const {
  return unboxed(value)->is_constant() || !contains(unboxed(value)->block);
}
inline Block* Loop::preheader() const { return header->predecessors[0]; }
inline Block* Loop::latch() const { return header->predecessors[1]; }

}  // namespace hunch::ir
