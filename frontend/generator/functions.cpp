// frontend/generator/functions.cpp: how a function starts and returns, and how its inner functions are made.
#include "frontend/generator/generator.h"

namespace hunch::generator {
namespace {

using enum Opcode;

FunctionKind kind_of(FunctionSyntax syntax) {
  switch (syntax) {
    case FunctionSyntax::Script: return FunctionKind::Script;
    case FunctionSyntax::Eval: return FunctionKind::Eval;
    case FunctionSyntax::Module: return FunctionKind::Module;
    case FunctionSyntax::Declaration:
    case FunctionSyntax::Expression: return FunctionKind::Normal;
    case FunctionSyntax::Arrow: return FunctionKind::Arrow;
    case FunctionSyntax::BaseConstructor: return FunctionKind::BaseConstructor;
    case FunctionSyntax::DerivedConstructor: return FunctionKind::DerivedConstructor;
    default: return FunctionKind::Method;
  }
}

Register parameter_register(size_t index) { return Register(raw(fixed_register::first_parameter) + index); }

// The variable, if the parameter is a name, with or without a default.
Variable* variable_of(Node& parameter) {
  Node& target = parameter.is(NodeKind::Assignment) ? *parameter.as<BinaryNode>().left : parameter;
  return target.is(NodeKind::Identifier) ? target.as<IdentifierNode>().variable : nullptr;
}

void place(Variable& variable, Register id) {
  variable.has_location = true;
  variable.location = raw(id);
}

}  // namespace

std::shared_ptr<FunctionOutline> make_outline(const FunctionSummary& summary, ReparseData context) {
  auto outline = std::make_shared<FunctionOutline>();
  outline->source = context.unit->source;
  outline->start = SourceOffset(summary.head.start);
  outline->end = SourceOffset(summary.end);
  outline->kind = kind_of(summary.head.syntax);
  outline->is_strict = summary.permissions.is_strict;
  outline->is_async = summary.head.is_async;
  outline->is_generator = summary.head.is_generator;
  outline->length = summary.length;
  outline->reparse = std::make_shared<ReparseData>(std::move(context));
  return outline;
}

std::shared_ptr<const FunctionCode> Generator::generate() {
  const FunctionSyntax syntax = head().syntax;
  plan_arguments();
  allocate_entry_registers();
  code_->has_dynamic_scope = tree_.contains_with;
  if (syntax == FunctionSyntax::BaseConstructor || syntax == FunctionSyntax::DerivedConstructor) require_new();
  if (suspends()) begin_resumable();

  const bool makes_promise = head().is_async && !head().is_generator;
  if (makes_promise) call_runtime(Intrinsic::CreateAsyncCall, fixed_register::new_target, {fixed_register::callee});
  const BytecodeOffset start = assembler_.offset();
  generate_body();
  if (makes_promise) {
    const Register reason = allocate();
    assembler_.begin_handler(start, assembler_.offset(), reason);
    call_runtime(Intrinsic::RejectAsyncCall, reason, {fixed_register::new_target, reason});
    emit(Return, {reason});
  }
  if (head().is_generator && !head().is_async) finish_generator_on_throw();
  return finish();
}

void Generator::generate_body() {
  const FunctionSyntax syntax = head().syntax;
  enter_scope(*tree_.scope);
  for (Variable* variable = tree_.scope->first_variable; variable; variable = variable->next) {
    initialize_implicit_variable(*variable);
  }
  if (syntax == FunctionSyntax::BaseConstructor) initialize_fields(fixed_register::receiver);
  initialize_parameters();
  if (tree_.body_scope != tree_.scope) enter_body_scope();
  if (syntax == FunctionSyntax::Script || syntax == FunctionSyntax::Eval) declare_outer_variables(*tree_.scope);
  hoist_functions(*tree_.body_scope);
  if (head().is_generator) {
    call_runtime(Intrinsic::CreateGenerator, fixed_register::new_target, {fixed_register::callee});
    suspend(fixed_register::new_target);
  }

  // What a derived constructor returns is checked outside any `try` in its body.
  Control returns;
  if (syntax == FunctionSyntax::DerivedConstructor) begin_region(returns);
  if (syntax == FunctionSyntax::FieldInitializer) {
    generate_initializer_body();
  } else {
    generate_in_scope(*tree_.body_scope, tree_.statements);
  }
  at(tree_.summary.end > 0 ? tree_.summary.end - 1 : 0);
  if (syntax != FunctionSyntax::DerivedConstructor)
    return emit_return(completion_ ? *completion_ : load(LoadUndefined));
  end_region(returns);
  return_from_derived_constructor({});
  is_this_initialized_ = false;
  for (Exit& exit : returns.deferred) {
    bind(exit.label);
    return_from_derived_constructor(returns.value);
  }
}

// Decides whether the `arguments` object is made, and whether it is tied to the parameters.
void Generator::plan_arguments() {
  Variable* arguments = tree_.scope->first_variable;
  while (arguments && arguments->kind != VariableKind::Arguments) arguments = arguments->next;
  if (!arguments) return;
  code_->reads_arguments = true;
  const bool is_mapped = !is_strict() && tree_.has_simple_parameters;
  bool is_needed = arguments->is_captured || arguments->is_used_as_value || arguments->write_count > 1 ||
                   tree_.contains_with || suspends();
  if (is_mapped) {
    for (Node* parameter : tree_.parameters) is_needed |= variable_of(*parameter)->write_count > 1;
  }
  if (!is_needed) {
    elided_arguments_ = arguments;
  } else if (is_mapped) {
    for (Node* parameter : tree_.parameters) {
      variable_of(*parameter)->is_captured = true;
      variable_of(*parameter)->count_writes(2);
    }
  }
}

// The registers that a call fills in: the fixed ones, the parameters, and each `var`, which starts as undefined.
void Generator::allocate_entry_registers() {
  for (Node* parameter : tree_.parameters) {
    if (parameter->is(NodeKind::Spread)) break;
    const Register id = allocate();
    ++code_->parameter_count;
    Variable* variable = variable_of(*parameter);
    if (variable && !variable->is_captured && !variable->is_used_early) place(*variable, id);
  }
  for (Variable* variable = tree_.scope->first_variable; variable; variable = variable->next) {
    if (variable->kind == VariableKind::This) this_variable_ = variable;
    if (variable->is_captured) continue;
    switch (variable->kind) {
      case VariableKind::This: place(*variable, fixed_register::receiver); break;
      case VariableKind::FunctionName:
      case VariableKind::ActiveFunction: place(*variable, fixed_register::callee); break;
      case VariableKind::NewTarget:
        if (!suspends()) place(*variable, fixed_register::new_target);
        break;
      default: break;
    }
  }
  for (Variable* variable = tree_.body_scope->first_variable; variable; variable = variable->next) {
    constexpr uint32_t most_registers = 1000;
    if (variable->kind != VariableKind::Var || tree_.body_scope->passes_outwards(*variable)) continue;
    if (head().syntax != FunctionSyntax::Module) variable->is_captured |= next_register_ > most_registers;
    if (!variable->is_captured) place(*variable, allocate());
  }
  if (head().syntax == FunctionSyntax::Script || head().syntax == FunctionSyntax::Eval) completion_ = allocate();
  code_->variable_end = next_register_;
}

void Generator::initialize_implicit_variable(Variable& variable) {
  const RegisterScope registers(*this);
  switch (variable.kind) {
    case VariableKind::This:
      if (head().syntax == FunctionSyntax::DerivedConstructor) return;
      if (!is_strict()) emit(CoerceThis, {fixed_register::receiver, fixed_register::receiver});
      return initialize_binding(bind_to(variable), fixed_register::receiver);
    case VariableKind::FunctionName:
    case VariableKind::ActiveFunction: return initialize_binding(bind_to(variable), fixed_register::callee);
    case VariableKind::NewTarget:
      return initialize_binding(bind_to(variable), suspends() ? load(LoadUndefined) : fixed_register::new_target);
    case VariableKind::Arguments: break;
    default: return;
  }
  if (elided_arguments_) return;
  const Register object = variable.is_captured ? allocate() : Register(variable.location);
  if (is_strict() || !tree_.has_simple_parameters) {
    emit(CreateArguments, {object});
  } else {
    // Of two parameters with one name, only the later is mapped.
    code_->mapped_parameters.assign(tree_.parameters.size(), -1);
    std::vector<bool> is_mapped(tree_.parameters.empty() ? 0 : tree_.scope->heap_scope->entries.size());
    for (size_t index = tree_.parameters.size(); index-- > 0;) {
      const uint32_t location = variable_of(*tree_.parameters[index])->location;
      if (!is_mapped[location]) code_->mapped_parameters[index] = static_cast<int32_t>(location);
      is_mapped[location] = true;
    }
    emit(CreateMappedArguments, {object, heap_scopes_.back().id});
  }
  initialize_binding(bind_to(variable), object);
}

void Generator::initialize_parameters() {
  for (size_t index = 0; index < tree_.parameters.size(); ++index) {
    const RegisterScope registers(*this);
    Node& parameter = *tree_.parameters[index];
    at(parameter.start);
    if (parameter.is(NodeKind::Spread)) {
      Node& target = *parameter.as<UnaryNode>().operand;
      const Variable* variable = variable_of(target);
      const Register rest = variable && !variable->is_captured ? Register(variable->location) : allocate();
      code_->reads_arguments = true;
      emit(CreateRest, {rest, index});
      assign_to(target, rest, Binds::Initialization);
    } else if (!tree_.has_simple_parameters || variable_of(parameter)->is_captured) {
      finish_element(parameter, std::nullopt, parameter_register(index), Binds::Initialization);
    }
  }
}

// A `var` that has the name of a parameter starts with its value.
void Generator::enter_body_scope() {
  std::vector<std::pair<const Variable*, const Variable*>> copies;
  for (Variable* variable = tree_.body_scope->first_variable; variable; variable = variable->next) {
    const Variable* outer = variable->shadowed;
    if (variable->kind != VariableKind::Var) continue;
    if (variable->name == names_.arguments) {
      outer = tree_.scope->first_variable;
      while (outer && outer->name != names_.arguments) outer = outer->next;
    }
    if (!outer || outer->scope != tree_.scope) continue;
    variable->count_writes(1);
    copies.emplace_back(variable, outer);
  }
  enter_scope(*tree_.body_scope);
  for (const auto& [variable, parameter] : copies) {
    const RegisterScope registers(*this);
    initialize_binding(bind_to(*variable), load_binding(bind_to(*parameter)));
  }
}

void Generator::require_new() {
  Label has_new;
  emit(JumpIfUndefined, {fixed_register::new_target, When::False, has_new});
  call_runtime(Intrinsic::ThrowNeedsNew, {});
  bind(has_new);
}

void Generator::initialize_fields(Register receiver) {
  if (!context_.class_has_fields) return;
  const RegisterScope registers(*this);
  const Register initializer = load_binding(look_up(names_.field_initializer));
  emit(CallMethod, {initializer, initializer, receiver});
}

std::shared_ptr<const FunctionCode> Generator::generate_default_constructor() {
  require_new();
  if (head().syntax == FunctionSyntax::DerivedConstructor) {
    const Register parent = allocate();
    code_->reads_arguments = true;
    emit(GetPrototype, {parent, fixed_register::callee});
    emit(ConstructForward, {fixed_register::receiver, parent, fixed_register::new_target});
  }
  initialize_fields(fixed_register::receiver);
  emit(Return, {fixed_register::receiver});
  return finish();
}

void Generator::return_from_derived_constructor(MaybeRegister value) {
  if (value) {
    Label is_undefined;
    Label is_primitive;
    emit(JumpIfUndefined, {*value, When::True, is_undefined});
    emit(JumpIfObject, {*value, When::False, is_primitive});
    emit(Return, {*value});
    bind(is_primitive);
    throw_error(Intrinsic::ThrowTypeError, u"Derived constructors may only return object or undefined");
    bind(is_undefined);
  }
  Binding receiver = bind_to(*this_variable_);
  receiver.needs_check = !is_this_initialized_;
  emit(Return, {load_binding(receiver)});
}

void Generator::emit_return(Register value) {
  const RegisterScope registers(*this);
  if (head().is_async && !head().is_generator) {
    const Register promise = allocate();
    call_runtime(Intrinsic::ResolveAsyncCall, promise, {fixed_register::new_target, value});
    value = promise;
  }
  if (head().is_generator && !head().is_async) {
    const Register result = allocate();
    call_runtime(Intrinsic::FinishGenerator, result, {fixed_register::new_target});
    create_iterator_result(value, IsDone::Yes, result);
    value = result;
  }
  emit(Return, {value});
}

// A place in this function as the innermost heap scope sees it. If that is the closure's, it sees only the closure.
uint32_t Generator::position_in_heap_scope(uint32_t position) const {
  return heap_scopes_.size() > 1 || head().syntax == FunctionSyntax::Module ? position : context_.position_in_outer;
}

// For code inside this function that cannot run before `position` is reached.
ReparseData Generator::inner_context(uint32_t position) const {
  return {.unit = context_.unit,
          .outer = heap_scopes_.back().layout,
          .position_in_outer = position_in_heap_scope(position)};
}

void Generator::emit_closure(std::shared_ptr<const FunctionOutline> outline, Register destination) {
  emit(CreateClosure, {destination, heap_scopes_.back().id, code_->functions.size()});
  code_->functions.push_back(std::move(outline));
}

void Generator::create_function(const FunctionNode& node, const Name& name, uint32_t position, Register destination) {
  const FunctionSummary& summary = *node.summary;
  ReparseData context = inner_context(position);
  context.summary = &summary;
  context.class_name = name.class_name;
  context.class_has_fields = context_.class_has_fields && summary.head.syntax == FunctionSyntax::Arrow;
  std::shared_ptr<FunctionOutline> outline = make_outline(summary, std::move(context));
  if (const Atom* text = summary.head.name ? summary.head.name : name.text) {
    if (name.prefix) outline->name = std::u16string(name.prefix) + u' ';
    outline->name += (text == names_.default_export ? names_.default_word : text)->text;
  } else if (const Node* target = name.assigned_to) {
    const std::u16string text = outline->source->text(target->start, target->end - target->start);
    if (text.size() <= 80 && text.find_first_of(u" \n\r(") == text.npos) outline->display_name = text;
  }
  at(node.start);
  emit_closure(std::move(outline), destination);
  apply_computed_name(destination, name);
}

void Generator::apply_computed_name(Register function, const Name& name) {
  if (name.text || !name.key) return;
  const RegisterScope registers(*this);
  const Register prefix = name.prefix ? load_text(atoms_.intern(name.prefix)) : load(LoadUndefined);
  call_runtime(Intrinsic::SetFunctionName, {function, *name.key, prefix});
}

void Generator::evaluate_named(Node& node, const Name& name, Register destination) {
  if (!is_anonymous_function(node)) return evaluate(node, destination);
  if (node.is(NodeKind::Class)) return evaluate_class(node.as<ClassNode>(), name, destination);
  create_function(node.as<FunctionNode>(), name, node.start, destination);
}

}  // namespace hunch::generator
