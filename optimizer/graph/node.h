// optimizer/graph/node.h: one operation of the graph, and what is claimed of its result.
//
// Invariant: a node's claims (type, shapes, range) are true whenever it has just run, wherever a pass may move it. So a
// claim that holds only on some paths sits on a refinement, which depends on its reason, and never on the value itself.
#pragma once

#include <bit>
#include <boost/container/small_vector.hpp>
#include <optional>

#include "optimizer/graph/ops.h"

namespace hunch::ir {

struct Block;
struct Node;
using NodeList = boost::container::small_vector<Node*, 3>;

// Whether a Checked node may go once nothing uses its value.
enum class CheckUse : uint8_t {
  Needed,
  Truncated,  // Yes: a user has taken the low bits of the exact result instead.
  ReliedOn,   // Never: something was simplified because the check passes.
};

struct Node {
  const Operation& operation() const { return operation_of(op); }
  Category category() const { return operation().category; }
  Node* input(size_t index) const { return inputs[index]; }

  bool is_constant() const { return op == Op::Constant; }
  bool is_box() const { return op == Op::Box; }
  bool is_refinement() const { return operation().result == Result::Refined; }
  bool is_check() const { return category() == Category::Checked || category() == Category::Guard; }
  bool is_call() const { return op == Op::Call || op == Op::CallEntry || op == Op::ConstructEntry; }
  bool is_store() const { return op == Op::StoreField || op == Op::AddField || op == Op::StoreElement; }
  // Whether a failed test leaves through `state`.
  bool is_guarding() const { return is_check() || op == Op::Deoptimize || op == Op::CountHotness; }
  bool may_collect() const { return operation().heap == HeapUse::Collects; }
  // Whether it would be right anywhere that its inputs exist and what it reads is the same.
  bool is_movable() const;
  // Whether it is an index that is proved to be in bounds.
  bool is_in_bounds() const;
  // Whether it has the shapes itself. A pointer to a part of an object has those of that object.
  bool has_own_shapes() const { return shapes && rep == Rep::Tagged && may_be(type, Type::Shaped); }
  // Whether this node's type and shapes say all that the other's do.
  bool claims_as_much_as(const Node& other) const;
  // The value that a guard is about, which a log shows as "seen". May be null.
  Node* tested_value() const;

  // The payload, by the name that it has for this node's operation.
  uint64_t bits() const { return raw(std::get<ConstantBits>(payload)); }
  int64_t integer() const { return static_cast<int64_t>(bits()); }  // Of an Int32 or Word constant.
  bool is_true() const { return bits() != 0; }
  double real() const { return std::bit_cast<double>(bits()); }
  Value value() const { return Value::from_bits(bits()); }
  double number() const;  // Of a constant in any representation.
  Parameter parameter() const { return std::get<Parameter>(payload); }
  uint32_t argument_index() const { return raw(std::get<ArgumentIndex>(payload)); }
  Overflow overflow() const { return std::get<Overflow>(payload); }
  bool never_overflows() const { return payload == Payload(Overflow::Impossible); }
  MinusZero minus_zero() const { return std::get<MinusZero>(payload); }
  Oddballs oddballs() const { return std::get<Oddballs>(payload); }
  ListBuffer list_buffer() const { return std::get<ListBuffer>(payload); }
  Cost cost() const { return std::get<Cost>(payload); }
  Type tested_type() const { return std::get<Type>(payload); }
  const Shapes& tested_shapes() const { return *std::get<ShapesRef>(payload); }
  TypedAccess typed_access() const { return std::get<TypedAccess>(payload); }
  bool has_field() const { return std::holds_alternative<FieldRef>(payload); }
  const Field& field() const { return *std::get<FieldRef>(payload); }
  const Helper& helper() const { return *std::get<HelperRef>(payload); }
  const ObjectLayout& object() const { return *std::get<ObjectRef>(payload); }
  const FrameLayout& frame() const { return *std::get<FrameRef>(payload); }
  const SwitchCases& cases() const { return *std::get<CasesRef>(payload); }

  // The inputs of a node that has a Field.
  Node* owner() const { return input(op == Op::GuardPresent || op == Op::HasElement ? 1 : 0); }
  Node* stored() const { return input(1); }
  Node* index() const;  // Null if it has none.

  // Turns it into another operation with the same result, and without an exit.
  void become(Op other, NodeList other_inputs);
  // For a sum, difference or product that has been shown not to overflow.
  void become_unchecked();

  Op op;
  Rep rep = Rep::None;
  DeoptReason reason{};
  CheckUse check_use = CheckUse::Needed;
  bool may_hoist : 1 = false;    // A check that has not failed after being hoisted.
  bool is_hoisted : 1 = false;   // A check that runs elsewhere than the program would, and so may fail needlessly.
  bool initializes : 1 = false;  // A store that cannot change what any other object or earlier block has read.
  bool is_caught : 1 = false;    // A call that gives the exception sentinel if it throws, for HasThrown to test.
  uint32_t id = 0;
  uint32_t guard = 0;  // Its index among the code's guards, once the passes are done.
  SiteId site{};

  Type type = Type::None;
  int32_t lowest = INT32_MIN;  // Of an Int32, from range analysis.
  int32_t highest = INT32_MAX;
  const Shapes* shapes = nullptr;

  Payload payload;
  Regions reads = region::none;
  Regions writes = region::none;
  NodeList inputs;
  Node* state = nullptr;
  Block* block = nullptr;
  Node* replacement = nullptr;  // Set by a pass. `Graph::apply_replacements` then updates the uses.
};

// Fills in the representation, claims and regions that follow from a new node's operation, payload and inputs.
void derive_result(Node& node);

inline Node* resolve(Node* node) {
  while (node->replacement) node = node->replacement;
  return node;
}

// What a Box holds, or else the node itself.
inline Node* unboxed(Node* node) { return node->is_box() ? resolve(node->input(0)) : node; }

// Whether it checks that 32 bits, read as an unsigned number, are an int32. That is the usual result of `x >>> 0`.
inline bool is_checked_uint32(const Node& node) {
  return node.op == Op::CheckedToInt32 && node.input(0)->op == Op::Uint32ToFloat64;
}

// The value without its refinements. Two nodes are the same value if they have the same origin.
inline Node* origin(Node* node) {
  node = resolve(node);
  while (node->is_refinement()) node = resolve(node->input(0));
  return node;
}

// Where in its owner a node with a Field looks, unless that depends on an index that is no constant.
std::optional<uint32_t> fixed_offset(const Node& access);

// Keeps every check from which `value` is computed, even if nothing uses it any more.
void rely_on(Node* value);
// For a user that has no need of the check, as it takes the exact result instead. See CheckUse.
void release(Node* check);

// How an exit reads the value.
ValueFormat format_of(Node* node);

// Calls `visit` for each scheduled node or constant that a frame state, or a floating node, refers to.
template <class Visitor>
void for_each_leaf(Node* node, Visitor&& visit) {
  if (node->category() != Category::Floating || node->is_constant()) {
    visit(node);
    return;
  }
  for (Node* input : node->inputs) for_each_leaf(input, visit);
  if (node->state) for_each_leaf(node->state, visit);
}

}  // namespace hunch::ir
