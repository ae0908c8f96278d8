// frontend/generator/generator.h: turns one function's syntax tree into bytecode, in a single pass.
//
// Registers are handed out like a stack, to variables and temporaries alike. Two rules let a variable's own register
// serve as an operand and as a destination:
//  - `evaluate` writes to a variable only as its last step. Anything longer works in `scratch_for(destination)`.
//  - `operand` copies a variable only if the source assigns to it before the value is used.
#pragma once

#include <boost/container/small_vector.hpp>

#include "frontend/bytecode/intrinsics.h"
#include "frontend/generator/assembler.h"
#include "frontend/generator/heap_scope.h"
#include "frontend/syntax/parser.h"

namespace hunch::generator {

using namespace syntax;

std::shared_ptr<FunctionOutline> make_outline(const FunctionSummary& summary, ReparseData context);

class Generator {
 public:
  // `writes` is sorted.
  Generator(FunctionTree& tree, const ReparseData& context, std::span<const Write> writes, StackLimit limit);

  std::shared_ptr<const FunctionCode> generate();
  std::shared_ptr<const FunctionCode> generate_default_constructor();
  // A module has two functions, which both run in the scope that this lays out.
  static std::shared_ptr<const HeapScope> lay_out_module(Scope& scope, std::shared_ptr<const SourceUnit> unit);
  std::shared_ptr<const FunctionCode> generate_module_hoisting();

 private:
  using Registers = boost::container::small_vector<Register, 12>;
  using MaybeRegister = std::optional<Register>;
  enum class Binds : uint8_t { Assignment, Initialization };

  // Frees the registers allocated during its life.
  class RegisterScope {
   public:
    explicit RegisterScope(Generator& generator) : generator_(generator), first_(generator.next_register_) {}
    RegisterScope(const RegisterScope&) = delete;
    ~RegisterScope() { generator_.next_register_ = first_; }

   private:
    Generator& generator_;
    uint32_t first_;
  };

  struct LiveScope {
    std::shared_ptr<const HeapScope> layout;
    Register id{};
  };

  // Where a name's variable is, unless a dynamic scope has the name.
  struct Binding {
    enum class Place : uint8_t { Register, Heap, Global };
    Place place = Place::Global;
    Atom* name = nullptr;
    VariableFacts facts;
    const HeapScope* owner = nullptr;  // The innermost heap scope at the declaration.
    Register id{};                     // The variable, or the scope from which `depth` counts.
    uint16_t depth = 0;
    uint32_t index = 0;
    bool needs_check = false;
    bool is_dynamic = false;

    bool is_read_only() const {
      return facts.kind == VariableKind::Const || facts.kind == VariableKind::Import ||
             facts.kind == VariableKind::FunctionName;
    }
  };

  // The evaluated parts of something that can be read or assigned to.
  struct Reference {
    enum class Kind : uint8_t { Variable, Named, Keyed, Private, SuperNamed, SuperKeyed, Invalid };
    Kind kind{};
    uint32_t position = 0;
    Atom* name = nullptr;
    Binding binding;
    Register object{};  // For a dynamic variable: the object that has the name, or undefined.
    Register key{};
    Register receiver{};
  };

  // A `break`, `continue` or `return`.
  struct Exit {
    NodeKind kind{};
    const Node* target = nullptr;
    Label label;  // Where the jumps wait, if something has to run first.
  };

  // A statement that exits can name, or else a region that none leaves without running some code.
  struct Control {
    const Node* statement = nullptr;
    NodeKind exit_kind{};
    Label label;
    std::vector<Exit> deferred;
    Register value{};  // What is being returned or thrown.
    BytecodeOffset start{};
    BytecodeOffset end{};
  };

  struct Finally {
    Control region;
    Register token{};  // Says how the region was left: one of these, or else an index into `region.deferred`.
    static constexpr int32_t fell_through = -1;
    static constexpr int32_t threw = -2;
  };

  struct Resources {
    Finally finally;
    MaybeRegister outer_list;
  };

  struct Iterator {
    Register object{};
    Register next{};      // The hole while ArrayNext stands in for the iterator.
    MaybeRegister index;  // Empty if it never does.
    MaybeRegister done;   // Only in a pattern.
    bool is_async = false;
  };

  struct ActiveLoop {
    BytecodeOffset header{};
    std::optional<PendingSwitch> dispatch;
    size_t first_point = 0;
  };

  // A function's name: known now, or computed as a property key.
  struct Name {
    Atom* text = nullptr;
    MaybeRegister key;
    const char16_t* prefix = nullptr;  // "get" or "set"
    const Node* assigned_to = nullptr;
    const Atom* class_name = nullptr;  // Of a method.
  };

  // generator.cpp
  void emit(Opcode opcode, std::initializer_list<Operand> operands, std::span<const Register> list = {}) {
    assembler_.emit(opcode, operands, list);
  }
  void bind(Label& label) { assembler_.bind(label); }
  void jump(Label& label) { emit(Opcode::Jump, {label}); }
  void at(uint32_t position) { assembler_.set_position(position); }
  void move(Register to, Register from) { to == from ? void() : emit(Opcode::Move, {to, from}); }
  static std::span<const Register> all(const Registers& list) { return {list.data(), list.size()}; }
  Register allocate();
  bool is_variable(Register id) const { return variable_names_[raw(id)] != nullptr; }
  Register scratch_for(Register destination) { return is_variable(destination) ? allocate() : destination; }
  ConstantIndex constant(Atom* text);
  void load_number(double value, Register destination);
  Register load(Opcode opcode);
  Register load_flag(bool value) { return load(value ? Opcode::LoadTrue : Opcode::LoadFalse); }
  Register load_text(Atom* text);
  void call_runtime(Intrinsic intrinsic, Register destination, std::initializer_list<Register> arguments);
  void call_runtime(Intrinsic intrinsic, std::initializer_list<Register> arguments);
  void throw_error(Intrinsic thrower, std::u16string_view message);
  bool is_strict() const { return tree_.summary.permissions.is_strict || class_depth_ > 0; }
  const FunctionHead& head() const { return tree_.summary.head; }
  std::shared_ptr<const FunctionCode> finish();

  // functions.cpp
  void allocate_entry_registers();
  void plan_arguments();
  void initialize_implicit_variable(Variable& variable);
  void initialize_parameters();
  void enter_body_scope();
  void generate_body();
  void require_new();
  void initialize_fields(Register receiver);
  void return_from_derived_constructor(MaybeRegister value);
  void emit_return(Register value);
  uint32_t position_in_heap_scope(uint32_t position) const;
  ReparseData inner_context(uint32_t position) const;
  void emit_closure(std::shared_ptr<const FunctionOutline> outline, Register destination);
  void create_function(const FunctionNode& node, const Name& name, uint32_t position, Register destination);
  void evaluate_named(Node& node, const Name& name, Register destination);
  void apply_computed_name(Register function, const Name& name);

  // scopes.cpp
  static std::shared_ptr<HeapScope> lay_out(Scope& scope);
  LiveScope create_heap_scope(std::shared_ptr<HeapScope> layout, uint32_t position);
  LiveScope create_hidden_scope(std::initializer_list<const Atom*> names, uint32_t position);
  void enter_scope(Scope& scope);
  void leave_scope(const Scope& scope);
  void hoist_functions(const Scope& scope);
  void hoist_function(const FunctionDeclarationNode& node, const Scope& scope);
  const HeapScope* caller_variable_scope() const;
  bool conflicts_with_caller(const Atom& name) const;
  void declare_outer_variables(Scope& scope);
  void declare_globals(const Scope& scope);
  void assign_outer_variable(Atom* name, Register value);
  void copy_block_function_outwards(const FunctionDeclarationNode& node);

  // variables.cpp
  Binding bind_to(const Variable& variable) const;
  Binding slot_of(const HeapScope& owner, uint32_t index) const;
  Binding look_up(Atom* name, uint32_t position = 0, const HeapScope* from = nullptr) const;
  Binding resolve(const IdentifierNode& node) const;
  template <class Visitor>
  void for_each_dynamic_scope(const Binding& binding, Visitor&& visit) const;
  Register find_dynamic_object(const Binding& binding, MaybeRegister receiver = {});
  MaybeRegister register_of(Node& node);
  MaybeRegister writable_register_of(const Reference& reference) const;
  void load_binding(const Binding& binding, Register destination, Opcode global_load = Opcode::GetGlobal);
  Register load_binding(const Binding& binding);
  void load_variable(const Reference& reference, Register destination, Opcode global_load = Opcode::GetGlobal);
  void load_identifier(IdentifierNode& node, Register destination);
  void initialize_binding(const Binding& binding, Register value);
  void assign_binding(const Binding& binding, Register value);
  bool is_elided_arguments(Node& node) const;

  // references.cpp
  static Atom* property_name_of(Node& key);
  Reference prepare(Node& target, uint32_t until, MaybeRegister scratch = {});
  Reference prepare_for_update(Node& target, uint32_t until);
  void load_reference(const Reference& reference, Register destination);
  void store_reference(const Reference& reference, Register value, Binds binds = Binds::Assignment);
  Register load_private_key(const Binding& name);
  void load_private(const Reference& reference, Register destination);
  void store_private(const Reference& reference, Register value);
  void evaluate_member(MemberNode& node, Register destination);
  Register assign(BinaryNode& node, MaybeRegister scratch);
  Register assign_value(const Reference& reference, Node& target, Node& value, Binds binds, MaybeRegister scratch);
  Register assign_compound(BinaryNode& node, MaybeRegister scratch);
  void update(UnaryNode& node, MaybeRegister destination);
  void evaluate_delete(Node& target, Register destination);

  // expressions.cpp
  void evaluate(Node& node, Register destination);
  void discard(Node& node);
  Register value_of(Node& node, MaybeRegister scratch = {});
  Register operand(Node& node, uint32_t until, MaybeRegister scratch = {});
  Register stabilize(Register value, uint32_t from, uint32_t until);
  void evaluate_unary(UnaryNode& node, Register destination);
  Register operand_of_typeof(Node& node);
  void evaluate_binary(BinaryNode& node, Register destination);
  void apply_operator(TokenType operation, uint32_t position, Register left, Node& right, Register destination);
  void evaluate_logical(LogicalNode& node, Register destination);
  void evaluate_conditional(ConditionalNode& node, MaybeRegister destination);
  void evaluate_chain(ChainNode& node, Register destination);
  template <class Body>
  void in_optional_chain(Body&& body, Opcode load_if_cut_short, Register destination);

  // conditions.cpp
  void branch(Node& test, When when, Label& target);
  void branch_on_logical(LogicalNode& node, When when, Label& target);
  bool branch_on_comparison(BinaryNode& node, When when, Label& target);
  void branch_on_equality(Register left, Node& right, bool is_strict, uint32_t position, When when, Label& target);
  void jump_if_short_circuit(TokenType operation, Register value, Label& target);
  bool evaluate_comparison_idiom(BinaryNode& node, Register destination);
  void evaluate_by_branching(Node& test, Register destination);
  bool is_undefined(Node& node) const;

  // calls.cpp
  MaybeRegister load_callee(Node& callee, uint32_t until, Register& function);
  Registers operands_of(Nodes nodes, uint32_t until);
  void evaluate_call(CallNode& node, Register destination);
  void evaluate_eval(const CallNode& node, Register function, Register text, Register destination, Label& done);
  void evaluate_construct(Register callee, Register new_target, Nodes arguments, const Node& call,
                          Register destination);
  void evaluate_super_call(SuperCallNode& node, Register destination);
  void evaluate_intrinsic_call(IntrinsicCallNode& node, Register destination);

  // literals.cpp
  void evaluate_array(Nodes items, const Node& whole, Register destination);
  void evaluate_object(ListNode& node, Register destination);
  void evaluate_property_value(PropertyNode& property, Name name, const LiveScope* home, Register destination);
  Name evaluate_key(PropertyNode& property);
  Register key_register(const Name& name) { return name.key ? *name.key : load_text(name.text); }
  void define_property(Register object, const Name& name, Register value);
  void add_to_object(Register object, Node& item, const LiveScope* home);
  void evaluate_template(TemplateNode& node, Register destination);
  void evaluate_template_object(TemplateNode& node, Register destination);

  // classes.cpp
  void evaluate_class(ClassNode& node, const Name& name, Register destination);
  void create_private_symbols(const Scope& scope);
  std::optional<LiveScope> create_home_scope(const ClassNode& node, bool is_static);
  void create_constructor(const ClassNode& node, Atom* name, Register destination);
  void define_member(PropertyNode& member, const Atom* class_name, Register home, const LiveScope* scope);
  void create_initializer(const ClassNode& node, bool is_static, const LiveScope* scope, Register destination);
  void generate_initializer_body();

  // patterns.cpp
  void assign_to(Node& target, Register value, Binds binds);
  std::optional<Reference> prepare_element(Node& element);
  void finish_element(Node& element, const std::optional<Reference>& reference, Register value, Binds binds);
  Register destination_for(Node& element, const std::optional<Reference>& reference, Binds binds);
  void destructure_object(ListNode& pattern, Register value, Binds binds);
  void destructure_array(ListNode& pattern, Register value, Binds binds);
  bool has_only_plain_names(const ListNode& pattern, Binds binds);
  void destructure_plain_array(const ListNode& pattern, Register array, Binds binds, Label& done);
  void step_pattern_iterator(const Iterator& iterator, MaybeRegister destination);
  void collect_rest(const Iterator& iterator, Register destination);

  // iteration.cpp
  Iterator open_iterator(Register object, bool is_async, bool allows_array_mode);
  void require_object(Register value);
  void step_iterator(const Iterator& iterator, MaybeRegister destination, Label& exhausted);
  void close_iterator(const Iterator& iterator, bool checks_result = true);
  void close_iterator_on_exits(Control& region, const Iterator& iterator);
  void generate_for_each(LoopNode& node);
  void evaluate_subject(LoopNode& node, Register destination);
  void generate_iteration(LoopNode& node, Register value);

  // suspension.cpp
  bool suspends() const { return head().is_async || head().is_generator; }
  void begin_resumable();
  void suspend(Register value);
  enum class IsDone : uint8_t { No, Yes };
  void create_iterator_result(Register value, IsDone is_done, Register destination);
  void finish_generator_on_throw();
  void await(Register value, Register destination);
  void evaluate_yield(UnaryNode& node, Register destination);
  void evaluate_delegation(UnaryNode& node, Register destination);
  void call_delegate(const Iterator& iterator, Register mode, Register received, Register result);
  void await_returned_value(Register mode, Register received);

  // control.cpp
  ActiveLoop begin_loop(bool contains_suspension);
  void end_loop(const ActiveLoop& loop);
  void push_target(Control& control, const Node& statement, NodeKind exit_kind);
  void pop_target(Control& control);
  void begin_region(Control& region);
  void end_region(Control& region);
  Control* first_stop(NodeKind kind, const Node* target) const;
  static Label& label_at(Control& stop, NodeKind kind, const Node* target);
  void emit_exit(NodeKind kind, const Node* target, Register value = {});
  void begin_finally(Finally& finally);
  void enter_finalizer(Finally& finally);
  void end_finally(Finally& finally);
  void generate_try(TryNode& node);
  void generate_try_catch(TryNode& node);
  void begin_resources(const Scope& scope, Resources& resources);
  void end_resources(const Scope& scope, Resources& resources);

  // statements.cpp
  void generate(Node& statement);
  void generate_in_scope(const Scope& scope, Nodes statements);
  void generate_block(BlockNode& node);
  void generate_declaration(DeclarationNode& node);
  void generate_if(ConditionalNode& node);
  void generate_loop(LoopNode& node);
  void generate_for(LoopNode& node);
  void generate_switch(SwitchNode& node);
  void generate_with(WithNode& node);
  void generate_return(UnaryNode& node);
  void reset_completion();

  FunctionTree& tree_;
  const ReparseData& context_;
  std::span<const Write> writes_;
  StackLimit limit_;
  AtomTable& atoms_;
  const KnownNames& names_;
  const uint32_t visit_;
  std::shared_ptr<FunctionCode> code_ = std::make_shared<FunctionCode>();
  Assembler assembler_{*code_};

  uint32_t next_register_ = 0;
  std::vector<const Atom*> variable_names_;  // By register. Null for a temporary.
  std::vector<LiveScope> heap_scopes_;       // The closure's, and then this function's own.
  std::vector<Control*> controls_;
  MaybeRegister completion_;
  MaybeRegister resource_list_;
  Label* optional_chain_end_ = nullptr;
  const Variable* elided_arguments_ = nullptr;
  const Variable* this_variable_ = nullptr;
  bool is_this_initialized_ = false;
  uint32_t class_depth_ = 0;

  // In a function that suspends: the outputs of Restore, and where each point's way back in starts.
  Register resume_point_{};
  Register resume_value_{};
  Register resume_mode_{};
  PendingSwitch resume_dispatch_;
  std::vector<BytecodeOffset> resume_targets_;
  uint32_t suspending_loop_depth_ = 0;
};

// Runs `body`, in which each `?.` on null or undefined skips to the end.
template <class Body>
void Generator::in_optional_chain(Body&& body, Opcode load_if_cut_short, Register destination) {
  Label cut_short;
  Label done;
  {
    const Override end(optional_chain_end_, &cut_short);
    body();
  }
  jump(done);
  bind(cut_short);
  emit(load_if_cut_short, {destination});
  bind(done);
}

constexpr When operator!(When when) { return when == When::True ? When::False : When::True; }

std::optional<int32_t> integer_value_of(Node& node);
bool is_anonymous_function(Node& node);

}  // namespace hunch::generator
