// optimizer/builder/builder.h: turns bytecode and feedback into a graph, in one forward pass, inlining as it goes.
//
// Each instruction reads its slot and places a bet: guards, and the code that is right if they hold. Where there is no
// good bet, or it has been lost, the instruction calls the interpreter's own slow path.
// Invariant: within one instruction, every guard comes before the first side effect, and registers are written last.
#pragma once

#include <map>

#include "feedback/call_cache.h"
#include "interpreter/slow_paths.h"
#include "optimizer/builder/assembler.h"
#include "optimizer/builder/bytecode_analysis.h"
#include "optimizer/graph/layout.h"

namespace hunch::ir {

const BytecodeAnalysis& analysis_of(FeedbackVector& vector);

inline bool only(uint8_t types, uint8_t allowed) { return types != 0 && Seen{types}.only(allowed); }

inline Regions region_of_kind(ElementsKind kind) {
  return kind < ElementsKind::PackedAny ? region::number_elements : region::other_elements;
}

class Builder final : private Assembler {
 public:
  explicit Builder(Graph& graph) : Assembler(graph) {}
  void build(std::span<const Value> hints);

 private:
  // One function that is being built: the outermost, or an inlined one.
  struct Activation {
    Activation(FeedbackVector& vector, Activation* caller);

    FeedbackVector& vector;
    const FunctionCode& code;
    const BytecodeAnalysis& analysis;
    Activation* const caller;
    SiteId call_site = SiteId::None;
    Node* caller_state = nullptr;
    double frequency = 1;
    bool constructs = false;
    Node* callee = nullptr;
    Node* receiver = nullptr;
    Values arguments;  // Of an inlined call. For the outermost function: their address and count.
    Values registers;

    BytecodeOffset offset{};
    SiteId site = SiteId::None;  // Of the instruction at `offset`, once it has been needed.
    Bet bet;
    std::map<BytecodeOffset, Label> labels;
    std::map<BytecodeOffset, std::pair<Block*, Values>> open_loops;  // By header: its block, and each register's phi.
    Label returns;
  };

  // walk.cpp: the walk over the bytecode, its frame states and its control flow.
  void enter_at_start(Activation& frame);
  void enter_at_loop(Activation& frame, std::span<const Value> hints);
  void set_up_registers(Node* callee, Node* scope, Node* receiver, Node* new_target);
  Node* only_closure(FunctionInfo& function, Node* otherwise);
  void walk(BytecodeOffset start);
  void begin_instruction(BytecodeOffset offset);
  SiteId current_site() override;
  bool may_hoist_from_here() override;
  Node* state_before_instruction() override;
  Node* state_during_call() override;
  Node* frame_state(const RegisterSet& live);
  Values live_registers(BytecodeOffset at);
  void jump_to(BytecodeOffset target);
  void begin_loop(const BytecodeAnalysis::LoopRange& loop);
  void count_hotness(int32_t cost);
  template <class Instruction>
  void branch(const Instruction& op, Node* condition) {
    branch_on(condition, op.when, target_of(op), next_offset(), feedback(op).outcomes);
  }
  void branch_on(Node* condition, When when, BytecodeOffset target, BytecodeOffset next, const uint32_t* outcomes);
  bool leads_to_cold_code(BytecodeOffset offset);
  // Ends the path with an exit, and returns true, if this instruction has never run and may be left out.
  bool leave_out_if(bool has_never_run);

#define HUNCH_DECLARE(name, operands) void visit(const bytecode::name& op);
  HUNCH_BYTECODES(HUNCH_DECLARE, HUNCH_NO_OPERAND)
#undef HUNCH_DECLARE

  template <class Operand>
  Node* get(Operand operand) {
    return frame_->registers[raw(operand.id)];
  }
  template <class Operand>
  void set(Operand operand, Node* value) {
    if (is_reachable()) frame_->registers[raw(operand.id)] = value;
  }
  template <class Instruction>
  auto& feedback(const Instruction& op) {
    return frame_->vector[op.slot];
  }
  template <class Instruction>
  Values get_list(const Instruction& op) {
    Values values{};
    for (Register id : bytecode::register_list(op)) values.push_back(frame_->registers[raw(id)]);
    return values;
  }
  template <class Instruction>
  BytecodeOffset target_of(const Instruction& op) {
    return BytecodeOffset{raw(frame_->offset) + raw(op.target)};
  }
  BytecodeOffset next_offset() {
    return BytecodeOffset(raw(frame_->offset) + instruction_size(frame_->code.at(frame_->offset)));
  }
  Node* constant_at(ConstantIndex index) { return constant(frame_->vector.constants[raw(index)]); }
  Realm& realm() { return frame_->vector.realm; }
  Node* vector_address() { return address(&frame_->vector); }
  uint8_t caution() { return frame_->bet.caution; }
  bool may_bet() { return caution() < FunctionHistory::no_bets; }

  // arithmetic.cpp
  struct Arithmetic;
  uint8_t types_to_expect(Node* value, Seen seen);
  Node* number_operand(Node* value, uint8_t expected);
  Node* truncate(Node* value, uint8_t expected);
  Node* build_arithmetic(const Arithmetic& operation, Node* left, Node* right, ArithmeticSlot& slot);
  Node* build_bitwise(Op op, BinaryOperator general, Node* left, Node* right, ArithmeticSlot& slot);
  Node* build_step(Node* value, int32_t step, ArithmeticSlot& slot);
  Node* build_conversion(Node* value, ArithmeticSlot& slot, UnaryOperator general);
  Node* build_concatenation(Node* left, uint8_t left_types, Node* right, uint8_t right_types);
  Node* string_operand(Node* value, uint8_t expected);
  Node* call_operator(BinaryOperator general, Node* left, Node* right, ArithmeticSlot& slot);
  Node* call_bigint_operator(BinaryOperator general, Node* left, Node* right);
  Node* call_operator(UnaryOperator general, Node* value, ArithmeticSlot& slot);

  // comparisons.cpp
  enum class Relation : uint8_t { Equal, StrictEqual, Less, LessEqual, Greater, GreaterEqual };
  Node* build_comparison(Relation relation, Node* left, Node* right, ArithmeticSlot& slot);
  Node* build_equality(Relation relation, Node* left, uint8_t left_types, Node* right, uint8_t right_types);
  Node* build_inherits_from(Node* value, Object* prototype, InstanceOfCache* seen);
  Node* to_boolean(Node* value, Seen seen = {});

  // variables.cpp
  Node* scope_at(Node* scope, uint32_t depth);
  Node* load_variable(Node* scope, uint32_t index, bool is_constant);
  Node* load_cell(PropertyCell& property, PropertyKey name);
  bool try_store_cell(PropertyCell& property, Node* value);
  Node* try_load_global(GlobalSlot& slot, ConstantIndex name);

  // properties.cpp
  struct Arm {
    ShapeSet shapes;
    Handler handler;
    uint64_t hits = 0;
    FieldType field_type{};
  };
  using Arms = std::vector<Arm>;
  std::vector<CacheEntry> shapes_to_expect(PropertySlot& slot, Node* object, PropertyKey key);
  Arms plan_named_access(PropertySlot& slot, Node* object, PropertyKey key);
  bool is_supported(const Arm& arm, Access access);
  template <class BuildArm>
  Node* dispatch(Node* object, const Arms& arms, BuildArm build_arm);
  Node* try_named_access(PropertySlot& slot, Node* object, PropertyKey key, Node* receiver, Node* value);
  Node* load_property(const Arm& arm, Node* object, PropertyKey key, Node* receiver);
  Node* load_field(const Arm& arm, Node* object, PropertyKey key);
  Node* store_property(const Arm& arm, Node* object, PropertyKey key, Node* value);
  void add_field(Node* object, ShapeId from, Shape& next, Node* value);
  void note_first_value(Node* object, Shape& field, Node* value);
  Node* admit_to_field(Shape& field, Node* value);
  Node* field_base(Node* object, FieldOffset offset);
  void probe_stub_cache(Node* object, Node* key, Label& done);
  Node* build_named(PropertySlot& slot, Node* object, Node* value);
  Node* build_keyed(PropertySlot& slot, Node* object, Node* key, Node* value);
  Node* array_length(Node* array);
  Node* typed_array_length(Node* array);

  // elements.cpp
  Node* try_element_access(PropertySlot& slot, Node* object, Node* key, Node* value);
  bool assume_no_inherited_elements(const ShapeSet& shapes);
  ShapeSet plain_array_shapes();
  Node* dense_elements(Node* object);
  Node* load_element(const Arm& arm, Node* object, Node* index, bool may_be_absent, Access access);
  Node* load_present_element(const Arm& arm, Node* object, Node* index);
  Node* element_count(const Arm& arm, Node* object);
  Node* typed_array_data(Node* array);
  Node* bytes_of(Node* owner, uint32_t offset);
  Node* admit_to_typed_elements(ElementsKind kind, Node* value);
  // `value` is null for a load.
  Node* access_typed_element(ElementsKind kind, TypedAccess mode, Node* data, Node* index, Node* value);
  Regions region_of_elements(const ShapeSet& shapes) const;
  Node* code_unit_at(Node* string, Node* index);
  Node* only_code_unit(Node* string);
  Node* string_from_code_unit(Node* unit);
  void store_typed_element(const Arm& arm, Node* object, Node* index, Node* value, bool may_be_absent);
  // A null `index` appends.
  void store_dense_element(const ShapeSet& shapes, Node* object, Node* index, Node* value, bool may_add,
                           bool may_widen);
  void store_admitted_element(ElementsKind kind, bool is_array, Node* object, Node* index, Node* value, bool may_add);
  Node* admit_to_elements(ElementsKind kind, Node* value);
  Node* write_element(Node* elements, Node* index, Node* value, Regions region);

  // allocation.cpp
  Node* allocate_object(Shape& shape);
  Node* allocate_values(uint32_t capacity, std::span<Node* const> values, Regions region);
  Node* allocate_array(ElementsKind kind, const Values& values);
  Node* allocate_scope(Node* parent, uint32_t size);

  // calls.cpp
  struct CallArguments {
    Node* receiver = nullptr;
    Values values{};
    Node* new_target = nullptr;  // Null unless it constructs.
    bool forwards = false;       // The outermost function's own arguments stand in for `values`.
  };
  struct KnownClosure {
    FunctionInfo* function = nullptr;
    Node* scope = nullptr;
  };
  // A method that was found on each arm of a dispatch on its receiver's shape.
  struct MethodDispatch {
    Node* receiver = nullptr;
    std::vector<std::pair<Node*, Arm>> targets;
  };
  Node* build_call(Node* callee, CallArguments arguments, CallSlot* slot);
  Node* try_known_call(Node* callee, CallArguments& arguments, CallSlot* slot);
  Node* call_each_target(Node* callee, const MethodDispatch& methods, const CallArguments& arguments);
  Node* call_closure(FunctionInfo& function, Node* closure, CallArguments arguments);
  Node* call_native(NativeFunction& native, CallArguments& arguments, CallSlot* slot);
  Node* call_unknown(Node* callee, const CallArguments& arguments, CallSlot& slot);
  Node* create_receiver(Node* new_target);
  std::pair<Node*, Node*> pass_arguments(const CallArguments& arguments);
  CallArguments own_arguments(Node* receiver, Node* new_target);
  const char* inlining_refusal(FunctionInfo& function, const CallArguments& arguments);
  Node* inline_call(FunctionInfo& function, Node* closure, const CallArguments& arguments);

  // spread.cpp
  struct Literal {
    ElementsKind kind;
    Values values;
  };
  std::optional<Literal> read_spread(Node* iterable);
  bool try_append(const bytecode::CallRuntime& op, const Values& arguments);
  std::optional<Values> spread_arguments(Node* array);

  // for_in.cpp
  Node* for_in_number(Node* keys, uint32_t offset, const char* note);
  void jump_unless_listed(Node* keys, Node* object, Label& otherwise);
  void try_load_listed(Node* object, Node* key, Label& done);
  void try_find_listed(Node* object, Node* key, Label& done);

  // builtins.cpp: each gives null if it cannot do better than a call.
  Node* try_builtin(NativeFunction& native, const CallArguments& arguments);
  Node* try_math(NativeFunction& native, const Values& arguments);
  Node* try_string_builtin(KnownFunction known, Node* receiver, const Values& arguments);
  Node* try_array_builtin(KnownFunction known, Node* receiver, const Values& arguments);
  Node* try_collection_builtin(KnownFunction known, Node* receiver, const Values& arguments);
  Node* try_string_method(KnownFunction known, Node* receiver, const Values& arguments);
  Node* whole_number(Node* float64);
  bool guard_kind(Node* value, CellKind kind);

  // data_views.cpp
  Node* try_data_view_access(NativeFunction& native, const CallArguments& call);

  // intrinsics.cpp
  Node* try_intrinsic(Intrinsic intrinsic, const Values& arguments);
  Node* try_regexp_literal(Node* source, Node* flags);
  Node* try_species_array(Node* original, Node* capacity);
  Node* has_kind(Node* value, CellKind kind);

  Activation* frame_ = nullptr;
  size_t inlined_bytes_ = 0;
  boost::unordered_flat_map<Node*, KnownClosure> closures_;
  boost::unordered_flat_map<Node*, Node*> scope_parents_;
  boost::unordered_flat_map<std::pair<Node*, uint32_t>, Node*> first_variable_values_;
  boost::unordered_flat_map<std::pair<Node*, Shape*>, Node*> first_field_values_;  // Of new objects.
  boost::unordered_flat_map<Node*, Literal> literals_;                             // What each new array started with.
  boost::unordered_flat_map<Node*, std::pair<Node*, Node*>> listed_keys_;          // A `for-in` key's list and index.
  boost::unordered_flat_map<Node*, Node*> code_units_;
  boost::unordered_flat_map<Node*, MethodDispatch> method_dispatches_;
};

// Tests the arms' shapes in turn, with a guard for the last, and merges what `build_arm` gives for each.
template <class BuildArm>
Node* Builder::dispatch(Node* object, const Arms& arms, BuildArm build_arm) {
  uint64_t remaining = 0;
  for (const Arm& arm : arms) remaining += arm.hits;
  Label done;
  for (const Arm& arm : arms) {
    Path otherwise;
    bool is_primitive = arm.shapes[0] == ShapeId::Number || arm.shapes[0] == ShapeId::Boolean;
    Type primitive = arm.shapes[0] == ShapeId::Number ? Type::Number : Type::Boolean;
    if (&arm != &arms.back()) {
      Node* matches = is_primitive ? has_type(object, primitive) : has_shapes(object, arm.shapes);
      otherwise = split(matches, static_cast<double>(arm.hits) / static_cast<double>(remaining));
    } else if (is_primitive) {
      guard_type(object, primitive);
    } else {
      guard_shapes(object, arm.shapes);
    }
    remaining -= arm.hits;
    if (is_reachable()) jump(done, {build_arm(arm)});
    resume(std::move(otherwise));
  }
  return bind_value(done);
}

}  // namespace hunch::ir
