// optimizer/builder/assembler.h: appends nodes to a graph, while tracking what is known about its values on this path.
//
// It knows nothing of bytecode. A guard leaves through the checkpoint: the frame state at some earlier instruction,
// with no side effect since, from which the interpreter can simply run again. So most guards share their exit.
// After a path ends, nodes still may be appended; they go to a block that nothing reaches.
#pragma once

#include <optional>

#include "optimizer/graph/graph.h"

namespace hunch::ir {

class Assembler {
 protected:
  using Values = std::vector<Node*>;

  struct Fact {
    static constexpr uint32_t no_shapes = UINT32_MAX;
    Node* node = nullptr;
    Type type = Type::Any;
    bool is_stale = false;  // It had one of `shapes`, but may have left it since.
    uint32_t shapes = no_shapes;
  };

  // A path that has been set aside. Its block has no terminator yet.
  struct Path {
    Block* block = nullptr;  // Null if it cannot be taken.
    std::vector<Fact> facts;
    Node* checkpoint = nullptr;
    Values values;  // A null one is not needed.
  };
  using Label = std::vector<Path>;

  // A C++ function that generated code calls.
  struct Helper {
    template <class Function>
    Helper(Function* function, const char* name) : address(reinterpret_cast<intptr_t>(function)), name(name) {}
    intptr_t address;
    const char* name;
  };
#define HELPER(function) Helper(&function, #function)

  explicit Assembler(Graph& graph);
  virtual ~Assembler() = default;

  // What the bytecode's side provides, for the instruction that is being built.
  virtual SiteId current_site() = 0;
  virtual bool may_hoist_from_here() = 0;
  virtual Node* state_before_instruction() = 0;
  virtual Node* state_during_call() = 0;

  // Constants.
  Node* constant(Value value);  // A number or boolean is unboxed.
  Node* cell(const Cell* cell);
  Node* address(const void* pointer) { return graph_.word(reinterpret_cast<intptr_t>(pointer)); }
  Node* undefined() { return graph_.primitive(Value::undefined()); }
  Node* hole() { return graph_.primitive(Value::hole()); }
  Node* tagged(Node* node) { return graph_.tagged(node); }
  template <class T>
  static T* constant_as(Node* node) {
    return node->is_constant() && node->rep == Rep::Tagged ? node->value().try_as<T>() : nullptr;
  }
  static Object* constant_object(Node* node);

  // Nodes.
  Node* append(Node* node);
  Node* emit(Op op, Rep rep, std::initializer_list<Node*> inputs, uint32_t detail = 0);
  Node* test(Op op, Node* left, Node* right) { return emit(op, Rep::Bool, {left, right}); }
  Node* negate(Node* condition) { return emit(Op::Not, Rep::Bool, {condition}); }
  Node* is_same(Node* left, Node* right) { return test(Op::Equal, tagged(left), tagged(right)); }
  Node* load(Node* base, uint32_t offset, Rep rep, Type type, Regions reads, const char* note = nullptr);
  Node* load_byte(Node* cell, uint32_t offset, const char* note);  // Of a header.
  Node* store(Node* base, uint32_t offset, Node* value, Regions writes, const char* note = nullptr);
  // Fills in an allocation, which is no side effect as long as no frame state holds it.
  Node* initialize(Node* allocation, uint32_t offset, Node* value, Regions region, const char* note = nullptr);
  Node* allocate(uint64_t header, size_t size, Type type);
  Node* value_list(std::span<Node* const> values, uint32_t buffer = 0);
  Regions region_for(uintptr_t name);

  // Calls that can do anything, and give a Value or the exception sentinel.
  Node* call(Node* target, const char* name, std::initializer_list<Node*> arguments, Regions writes = region::all);
  Node* call(Helper helper, std::initializer_list<Node*> arguments, Regions writes = region::all) {
    return call(graph_.word(helper.address), helper.name, arguments, writes);
  }
  // Calls that neither throw, run JavaScript nor break an assumption.
  Node* call_leaf(Helper helper, Rep rep, Type type, std::initializer_list<Node*> arguments,
                  Regions writes = region::none);
  Node* call_pure(Helper helper, Rep rep, Type type, std::initializer_list<Node*> arguments,
                  Regions reads = region::none);

  // Guards, and the conversions that need them.
  Node* guarded(Op op, Rep rep, DeoptReason reason, std::initializer_list<Node*> inputs, uint32_t detail = 0);
  void guard(Node* condition, DeoptReason reason, Node* tested = nullptr);
  void guard_type(Node* value, Type type, DeoptReason reason = DeoptReason::UnexpectedType);
  void guard_shapes(Node* value, const ShapeSet& shapes, DeoptReason reason = DeoptReason::UnexpectedShape);
  void guard_value(Node* value, const Cell* expected, DeoptReason reason);
  Node* guard_bounds(Node* index, Node* length) {
    return guarded(Op::GuardBounds, Rep::Int32, DeoptReason::OutOfBounds, {index, length});
  }
  Node* to_int32(Node* value, DeoptReason reason = DeoptReason::NotInt32);
  Node* to_float64(Node* value, DeoptReason reason = DeoptReason::NotNumber, bool allows_oddballs = false);
  Node* unbox_if_known(Node* value);
  void deoptimize(DeoptReason reason);

  // What is known.
  Type type_of(Node* value);
  Node* has_type(Node* value, Type type);
  Node* has_shapes(Node* value, const ShapeSet& shapes);
  std::optional<ShapeSet> known_shapes(Node* value);
  std::optional<ShapeSet> likely_shapes(Node* value);  // Stale knowledge too.
  void learn_type(Node* value, Type type);
  void learn_shapes(Node* value, const ShapeSet& shapes);
  bool may_assume(BreakReason reason) const { return history_.may_assume(reason); }
  void assume(Assumption* assumption);
  bool assume_stable(ShapeId shape);
  Regions region_of_shape(ShapeId shape) const;
  void note_side_effect(Regions writes, Node* only_on = nullptr);

  // Control flow.
  bool is_reachable() const { return is_reachable_; }
  // Goes on where `condition` is true, and returns the other path.
  Path split(Node* condition, double probability);
  void jump_unless(Node* condition, Label& label, double probability, Values values = {});
  void jump(Label& label, Values values = {});
  Path set_aside();
  void resume(Path path);
  Values bind(Label& label);  // Merges the label's paths. The current path must have ended.
  Node* bind_value(Label& label);
  void terminate(Node* terminator);
  Block* add_successor(Block* from, double frequency);
  void forget_what_a_loop_may_change();

  Graph& graph_;
  Vm& vm_;
  FunctionHistory& history_;  // Of the outermost function.
  Block* block_;
  Node* checkpoint_ = nullptr;

 private:
  Fact* find_fact(Node* value);
  Fact& fact_for(Node* value);
  void learn(Node* condition, bool is_true);
  Regions regions_read_by_guard(const ShapeSet& shapes);
  void merge_facts(Label& label);
  Node* merge_values(Label& label, size_t index);
  void end_path();

  std::vector<Fact> facts_;
  bool is_reachable_ = true;
  Block* nowhere_;
  boost::unordered_flat_map<uintptr_t, Regions> named_regions_;
};

}  // namespace hunch::ir
