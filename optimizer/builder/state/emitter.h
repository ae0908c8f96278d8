// optimizer/builder/state/emitter.h: appends nodes to the path that is being built, and splits and merges paths.
//
// It knows nothing of bytecode. A check leaves through the checkpoint: the frame state at some earlier instruction,
// with no side effect since, from which the interpreter can simply run again. So most checks share their exit.
// After a path ends, nodes still may be appended; they go to a block that nothing reaches.
#pragma once

#include "optimizer/builder/state/assumptions.h"

namespace hunch::ir {

using Inputs = std::initializer_list<Node*>;

template <class T>
T* constant_as(Node* node) {
  node = origin(node);
  return node->is_constant() && node->rep == Rep::Tagged ? node->value().try_as<T>() : nullptr;
}
Object* constant_object(Node* node);

class Emitter {
 public:
  Emitter(Graph& graph, Activations& activations, Assumptions& assumptions, size_t most_facts);

  Node* constant(Value value);  // A number or boolean is unboxed.
  Node* cell(const Cell* cell) { return assumptions.cell(cell); }
  Node* address(const void* pointer) { return graph.address(pointer); }
  Node* int32(int64_t value) { return graph.int32(static_cast<int32_t>(value)); }
  Node* boolean(bool value) { return graph.boolean(value); }
  Node* undefined() { return graph.primitive(Value::undefined()); }
  Node* hole() { return graph.primitive(Value::hole()); }

  // What is known.
  Facts& facts() { return facts_; }
  Node* tagged(Node* value) { return graph.tagged(facts_.about(value).refined); }  // With all that is known of it.
  Type type_of(Node* value) const { return facts_.about(value).refined->type; }
  // Claims something because of `reason`, or else because of the path to here.
  Node* refine(Node* value, Type type, const Shapes* shapes = nullptr, Node* reason = nullptr);

  Node* append(Node* node);
  Node* emit(Op op, Inputs inputs, Payload payload = {}) { return append(graph.create(op, inputs, payload)); }
  Node* negate(Node* condition) { return emit(Op::Not, {condition}); }
  // For a node that may exit.
  Node* check(Op op, DeoptReason reason, Inputs inputs, Payload payload = {});
  // `tested` is for the log.
  void guard(Node* condition, DeoptReason reason, Node* tested = nullptr);
  void start_checkpoint() { checkpoint_ = activations_.top().state_before_instruction(); }

  // Memory.
  Node* load(Node* owner, const Field& field) { return emit(Op::LoadField, {owner}, graph.keep(field)); }
  Node* load(Node* owner, Node* index, const Field& field) {
    return emit(Op::LoadElement, {owner, index}, graph.keep(field));
  }
  void store(Node* owner, const Field& field, Node* value) { write(Op::StoreField, {owner, value}, graph.keep(field)); }
  Node* write(Op op, Inputs inputs, Payload payload);
  Node* store_shape(Node* object, const Shapes& from, ShapeId to);
  Node* allocate(ObjectLayout layout, const Values& contents);
  Node* value_list(const Values& values, ListBuffer buffer = ListBuffer::First);
  // The same for the same name. Two names seldom share one.
  Regions region_for(uintptr_t name);

  // Calls that may throw, run JavaScript or break an assumption.
  Node* call(Helper helper, const Values& arguments, Regions writes = region::all, Type type = Type::Value);
  Node* call_entry(Op op, const Values& target_and_arguments);
  void throw_value(Node* value);  // Ends the path.
  // Calls that do none of that.
  Node* call_leaf(Helper helper, Inputs arguments, Type type, Regions writes = region::none);
  Node* call_pure(Helper helper, Inputs arguments, Type type, Regions reads = region::none);

  // paths.cpp
  bool is_reachable() const { return block_ != nowhere_; }
  Block* block() const { return block_; }
  // Goes on where `condition` is true, and returns the other path.
  Path split(Node* condition, double probability);
  // Ends the path with `terminator`, and gives one new path for each of the frequencies.
  std::vector<Path> fork(Node* terminator, std::span<const double> frequencies);
  void jump_unless(Node* condition, Label& label, double probability, Values values = {});
  void jump(Label& label, Values values = {});
  void go_to(Block* successor, Node* terminator);
  void terminate(Op op, Inputs inputs = {}) { terminate(graph.create(op, inputs)); }
  void deoptimize(DeoptReason reason);
  Path set_aside();
  void resume(Path path);
  void note_side_effect(Regions writes);

  // merges.cpp
  Values bind(Label& label);  // The current path must have ended.
  Node* bind_value(Label& label);

  Graph& graph;
  Vm& vm;
  Assumptions& assumptions;

 private:
  Node* create_check(Op op, DeoptReason reason, Inputs inputs, Payload payload);
  Node* append_call(Node* call);
  Node* finish_call(Node* call);
  void jump_to_handler(Catcher catcher, Node* exception);
  void terminate(Node* terminator);
  void learn(Node* condition, bool is_true, Node* reason);
  void learn_shapes(const Node& test, bool is_true, Node* reason);
  Node* merge_values(const Label& label, size_t index);
  void merge_fact(const Label& label, const Fact& first);
  void add_merged_fact(Node* base, std::span<const Fact> arriving);

  Activations& activations_;
  Block* block_;
  Block* const nowhere_;
  Node* checkpoint_ = nullptr;
  Facts facts_;
  boost::unordered_flat_map<uintptr_t, Regions> named_regions_;
};

}  // namespace hunch::ir
