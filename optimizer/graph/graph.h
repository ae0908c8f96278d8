// optimizer/graph/graph.h: a function in SSA form: blocks of nodes, each block ending in a terminator.
//
// Invariant: a finished graph is self-contained. Its cells are kept alive by `code`, and its assumptions are listed, so
// that the passes and the back end can run on another thread and never look at the heap. (The printer does look.)
#pragma once

#include <bit>
#include <boost/container/small_vector.hpp>
#include <boost/unordered/unordered_flat_map.hpp>
#include <deque>
#include <span>

#include "deopt/optimized_code.h"
#include "optimizer/graph/ops.h"
#include "optimizer/graph/type.h"

namespace hunch::ir {

struct Block;
struct Node;
using NodeList = boost::container::small_vector<Node*, 3>;
using ShapeSet = boost::container::small_vector<ShapeId, 4>;  // Sorted.

// The parameters of an Entry.
enum class Parameter : uint32_t { Callee, Receiver, NewTarget, Arguments, ArgumentCount };

struct Node {
  Category category() const { return category_of(op); }
  Node* input(size_t index) const { return inputs[index]; }
  bool is_constant() const { return op == Op::Constant; }
  bool is_box() const { return op == Op::Box || op == Op::BoxDouble; }
  int64_t integer() const { return static_cast<int64_t>(immediate); }  // Of an Int32, Word or Bool constant.
  double real() const { return std::bit_cast<double>(immediate); }
  Value value() const { return Value::from_bits(immediate); }
  double number() const {
    return rep == Rep::Tagged ? value().as_number() : rep == Rep::Float64 ? real() : static_cast<double>(integer());
  }
  // For a sum, difference or product that has been shown not to overflow.
  void become_unchecked();
  // The value that a guard is about, which a log shows as "seen". May be null.
  Node* tested_value() const;
  // Whether a failed test leaves through `state`.
  bool is_guarding() const { return state && category() != Category::Floating && op != Op::Call && op != Op::Goto; }

  Op op;
  Rep rep = Rep::None;
  Type type = Type::None;
  DeoptReason reason{};
  bool may_hoist : 1 = false;
  bool is_hoisted : 1 = false;
  bool needs_barrier : 1 = false;
  bool initializes : 1 = false;   // A store that cannot change what any other object or earlier block has read.
  bool is_published : 1 = false;  // An allocation that something else may refer to.
  uint32_t id = 0;
  uint32_t detail = 0;
  uint32_t guard = 0;  // Its index among the code's guards, once the passes are done.
  SiteId site{};
  uint64_t immediate = 0;
  Regions reads = region::none;
  Regions writes = region::none;
  NodeList inputs;
  Node* state = nullptr;
  Block* block = nullptr;
  Node* replacement = nullptr;  // Set by a pass. `Graph::apply_replacements` then updates the uses.
  const char* note = nullptr;   // For the printer: the name of a helper, or of what is loaded.
  PropertyKey name;             // For the printer too.
};

struct Loop {
  bool contains(const Block* block) const;
  Block* preheader() const;  // Its Goto has the frame state of the loop's start, for hoisted guards.
  Block* latch() const;
  Block* only_exit() const;  // The one block outside to which it branches, or null.
  bool is_invariant(Node* value) const;

  Block* header = nullptr;  // Has two predecessors: the preheader, then the latch.
  Loop* parent = nullptr;
  std::vector<Block*> blocks;  // In order, with those of inner loops.
  bool is_innermost = true;
  bool is_counted = false;  // It walks an array, and its bounds are checked before it starts.
  Regions writes = region::none;
};

struct Block {
  Node* terminator() const { return nodes.back(); }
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

// What the inputs of a FrameState node are.
struct FrameLayout {
  SiteId site{};
  std::vector<Register> registers;
};

// What the inputs of a VirtualObject node are.
struct ObjectLayout {
  uint32_t size = 0;
  uint64_t header = 0;
  std::vector<uint32_t> offsets;
};

// Each value, with the index of its successor.
using SwitchCases = std::vector<std::pair<int32_t, uint32_t>>;

class Graph {
 public:
  explicit Graph(OptimizedCode& code) : code(code) {}

  Block* create_block(double frequency);
  Node* create(Op op, Rep rep, Type type, std::span<Node* const> inputs);
  Node* create(Op op, Rep rep, std::initializer_list<Node*> inputs);  // With the widest type for `rep`.
  Node* clone(const Node& node);
  size_t node_count() const { return nodes_.size(); }

  Node* constant(Rep rep, uint64_t bits, Type type);
  Node* int32(int32_t value) { return constant(Rep::Int32, static_cast<int64_t>(value), Type::Int32); }
  Node* float64(double value) { return constant(Rep::Float64, std::bit_cast<uint64_t>(value), Type::Number); }
  Node* boolean(bool value) { return constant(Rep::Bool, value, Type::Boolean); }
  Node* word(int64_t value) { return constant(Rep::Word, value, Type::None); }
  Node* primitive(Value value) { return constant(Rep::Tagged, value.bits(), type_of_constant(value)); }  // No cell.
  Node* tagged(Node* node);
  Node* tagged_double(Node* float64);
  uint32_t shape_set(ShapeSet shapes);

  // Makes every node use the replacements of its inputs, and removes the replaced nodes from their blocks.
  void apply_replacements();
  void resolve_inputs(Node* node);
  void remove_edge(Block* from, Block* to);
  // Drops unreachable blocks, joins straight runs, orders the rest, and finds dominators and loops.
  void analyze_control_flow();

  OptimizedCode& code;
  std::vector<Block*> blocks;  // The entry first, and each block before its successors, back edges apart.
  std::deque<Loop> loops;      // Inner ones first.
  std::vector<ShapeSet> shape_sets;
  std::vector<FrameLayout> frame_layouts;
  std::vector<ObjectLayout> object_layouts;
  std::vector<SwitchCases> switches;
  std::vector<Assumption*> assumptions;
  std::vector<InliningDecision> inlining;
  bool is_verified = false;       // After each pass.
  bool reads_raw_floats = false;  // So a NaN may have any bits, and has to be purified as it is boxed.

 private:
  void order_blocks();
  bool join_blocks();
  void find_dominators();
  void find_loops();

  std::deque<Node> nodes_;
  std::deque<Block> all_blocks_;
  boost::unordered_flat_map<std::pair<uint64_t, Rep>, Node*> constants_;
};

inline Node* resolve(Node* node) {
  while (node->replacement) node = node->replacement;
  return node;
}

// What a Box holds, or else the node itself.
inline Node* unboxed(Node* node) { return node->is_box() ? resolve(node->input(0)) : node; }

// How an exit reads the value.
ValueFormat format_of(Node* node);

// Calls `visit` for each scheduled node or constant that a frame state, or a floating node, refers to.
template <class Visitor>
void for_each_leaf(Node* node, Visitor&& visit) {
  if (node->category() != Category::Floating || node->is_constant()) return static_cast<void>(visit(node));
  for (Node* input : node->inputs) for_each_leaf(input, visit);
  if (node->state) for_each_leaf(node->state, visit);
}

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
