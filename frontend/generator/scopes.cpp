// frontend/generator/scopes.cpp: gives a scope's variables their places, and runs its declarations.
#include "frontend/generator/generator.h"

namespace hunch::generator {

using enum Opcode;

// Null if nothing is captured.
std::shared_ptr<HeapScope> Generator::lay_out(Scope& scope) {
  constexpr uint32_t most_in_registers = 1000;
  std::shared_ptr<HeapScope> layout;
  uint32_t in_registers = 0;
  for (Variable* variable = scope.first_variable; variable; variable = variable->next) {
    if (scope.passes_outwards(*variable)) continue;
    if (!variable->is_captured && !variable->has_location && ++in_registers > most_in_registers) {
      variable->is_captured = true;
    }
    if (!variable->is_captured) continue;
    if (!layout) layout = std::make_shared<HeapScope>();
    variable->location = layout->entries.size();
    layout->entries.push_back({variable->name, *variable});
    const bool is_object = scope.kind == ScopeKind::With || scope.gets_eval_variables;
    if (is_object && variable->kind == VariableKind::Hidden) layout->object_index = variable->location;
  }
  if (layout) {
    layout->is_with = scope.kind == ScopeKind::With;
    layout->build_index();
  }
  return layout;
}

std::shared_ptr<const HeapScope> Generator::lay_out_module(Scope& scope, std::shared_ptr<const SourceUnit> unit) {
  std::shared_ptr<HeapScope> layout = lay_out(scope);
  if (!layout) layout = std::make_shared<HeapScope>();
  layout->unit = std::move(unit);
  scope.heap_scope = layout.get();
  scope.heap_register = fixed_register::scope;
  return layout;
}

std::shared_ptr<const FunctionCode> Generator::generate_module_hoisting() {
  const Register undefined = load(LoadUndefined);
  for (const Variable* variable = tree_.scope->first_variable; variable; variable = variable->next) {
    if (variable->is_captured && variable->kind == VariableKind::Var) initialize_binding(bind_to(*variable), undefined);
  }
  for (const FunctionDeclarationNode* node = tree_.scope->first_function; node; node = node->next) {
    if (node->name->variable->is_captured) hoist_function(*node, *tree_.scope);
  }
  emit(Return, {undefined});
  return finish();
}

Generator::LiveScope Generator::create_heap_scope(std::shared_ptr<HeapScope> layout, uint32_t position) {
  const LiveScope& parent = heap_scopes_.back();
  layout->parent = parent.layout;
  layout->unit = context_.unit;
  layout->position_in_parent = position_in_heap_scope(position);
  layout->is_within_dynamic_scope = layout->object_index || (parent.layout && parent.layout->is_within_dynamic_scope);
  const Register id = allocate();
  emit(CreateScope, {id, parent.id, layout->entries.size()});
  return {std::move(layout), id};
}

// A scope that only some closures get, such as the methods that need a home object.
Generator::LiveScope Generator::create_hidden_scope(std::initializer_list<const Atom*> names, uint32_t position) {
  auto layout = std::make_shared<HeapScope>();
  for (const Atom* name : names) layout->entries.push_back({name, {.kind = VariableKind::Hidden}});
  return create_heap_scope(std::move(layout), position);
}

void Generator::enter_scope(Scope& scope) {
  const bool is_module = scope.kind == ScopeKind::Module;
  if (std::shared_ptr<HeapScope> layout = is_module ? nullptr : lay_out(scope)) {
    layout->holds_only_parameters = &scope == tree_.scope && !tree_.has_simple_parameters;
    heap_scopes_.push_back(create_heap_scope(std::move(layout), scope.start));
  }
  scope.heap_scope = heap_scopes_.back().layout.get();
  scope.heap_register = heap_scopes_.back().id;

  bool has_captured_var = false;
  for (Variable* variable = scope.first_variable; variable; variable = variable->next) {
    if (scope.passes_outwards(*variable) || variable == elided_arguments_) continue;
    if (variable->is_captured) {
      has_captured_var |= variable->kind == VariableKind::Var;
      continue;
    }
    if (!variable->has_location) {
      variable->location = raw(allocate());
      if (variable->is_used_early) emit(LoadHole, {variable->location});
    }
    variable_names_[variable->location] = variable->name;
  }

  const RegisterScope registers(*this);
  if (has_captured_var && !is_module) {
    const Register undefined = load(LoadUndefined);
    for (const Variable* variable = scope.first_variable; variable; variable = variable->next) {
      if (variable->kind == VariableKind::Var && variable->is_captured)
        initialize_binding(bind_to(*variable), undefined);
    }
  }
  if (scope.gets_eval_variables) {
    const Register object = allocate();
    call_runtime(Intrinsic::CreateVariableObject, object, {});
    initialize_binding(look_up(names_.variable_object), object);
  }
}

void Generator::leave_scope(const Scope& scope) {
  if (scope.heap_scope != scope.parent->heap_scope) heap_scopes_.pop_back();
}

void Generator::hoist_functions(const Scope& scope) {
  for (const FunctionDeclarationNode* node = scope.first_function; node; node = node->next) {
    const Variable* variable = node->name->variable;
    const bool is_hoisted_by_linker = scope.kind == ScopeKind::Module && variable->is_captured;
    if (variable && !is_hoisted_by_linker) hoist_function(*node, scope);
  }
}

void Generator::hoist_function(const FunctionDeclarationNode& node, const Scope& scope) {
  const RegisterScope registers(*this);
  const Binding binding = bind_to(*node.name->variable);
  const Register function = binding.place == Binding::Place::Register ? binding.id : allocate();
  create_function(*node.function, {}, scope.start, function);
  initialize_binding(binding, function);
}

// Where a sloppy eval's `var` goes. Null for the global object.
const HeapScope* Generator::caller_variable_scope() const {
  const HeapScope* scope = context_.outer.get();
  while (scope && (!scope->object_index || scope->is_with)) scope = scope->parent.get();
  return scope;
}

bool Generator::conflicts_with_caller(const Atom& name) const {
  const HeapScope* last = caller_variable_scope();
  for (const HeapScope* scope = context_.outer.get(); scope; scope = scope == last ? nullptr : scope->parent.get()) {
    const std::optional<uint32_t> index = scope->find(name);
    if (!index) continue;
    const VariableKind kind = scope->entries[*index].facts.kind;
    if (is_lexical(kind) || (scope->holds_only_parameters && kind != VariableKind::FunctionName)) return true;
  }
  return false;
}

// https://tc39.es/ecma262/#sec-evaldeclarationinstantiation
void Generator::declare_outer_variables(Scope& scope) {
  if (scope.kind != ScopeKind::Script && scope.kind != ScopeKind::SloppyEval) return;
  for (const Variable* variable = scope.first_variable; variable; variable = variable->next) {
    if (!is_lexical(variable->kind) && !variable->is_only_hoisted && conflicts_with_caller(*variable->name)) {
      fail(variable->position, "Identifier '{}' has already been declared", variable->name->text);
    }
  }
  const HeapScope* target = caller_variable_scope();
  if (!target) return declare_globals(scope);
  for (const Variable* variable = scope.first_variable; variable; variable = variable->next) {
    if (is_lexical(variable->kind) || conflicts_with_caller(*variable->name)) continue;
    const std::optional<uint32_t> index = target->find(*variable->name);
    if (index && target->entries[*index].facts.kind != VariableKind::FunctionName) continue;
    const RegisterScope registers(*this);
    call_runtime(Intrinsic::DeclareEvalVariable,
                 {load_binding(slot_of(*target, *target->object_index)), load_text(variable->name)});
  }
  for (const FunctionDeclarationNode* node = scope.first_function; node; node = node->next) {
    const RegisterScope registers(*this);
    const Register function = allocate();
    create_function(*node->function, {}, scope.start, function);
    assign_outer_variable(node->name->name, function);
  }
}

// https://tc39.es/ecma262/#sec-globaldeclarationinstantiation
void Generator::declare_globals(const Scope& scope) {
  const RegisterScope registers(*this);
  auto for_each_global = [&](auto&& action) {
    for (const Variable* variable = scope.first_variable; variable; variable = variable->next) {
      if (!scope.passes_outwards(*variable) || conflicts_with_caller(*variable->name)) continue;
      const RegisterScope temporaries(*this);
      at(variable->position);
      action(*variable);
    }
  };
  for_each_global([&](const Variable& variable) {
    if (is_lexical(variable.kind)) {
      call_runtime(Intrinsic::CheckGlobalLexical, {load_text(variable.name)});
    } else if (!variable.is_only_hoisted) {
      call_runtime(Intrinsic::CheckGlobalVariable,
                   {load_text(variable.name), load_flag(variable.kind == VariableKind::Function)});
    }
  });
  const bool is_deletable = head().syntax == FunctionSyntax::Eval;
  for (const FunctionDeclarationNode* node = scope.first_function; node; node = node->next) {
    const RegisterScope temporaries(*this);
    const Register function = allocate();
    create_function(*node->function, {}, scope.start, function);
    call_runtime(Intrinsic::DeclareGlobalFunction, {load_text(node->name->name), load_flag(is_deletable), function});
  }
  for_each_global([&](const Variable& variable) {
    if (is_lexical(variable.kind)) {
      call_runtime(Intrinsic::DeclareGlobalLexical,
                   {load_text(variable.name), load_flag(variable.kind == VariableKind::Const)});
    } else if (variable.kind == VariableKind::Var) {
      call_runtime(Intrinsic::DeclareGlobalVariable, {load_text(variable.name), load_flag(is_deletable)});
    }
  });
}

// Passes over any `with` or `catch` in between.
void Generator::assign_outer_variable(Atom* name, Register value) {
  const RegisterScope registers(*this);
  const HeapScope* target = caller_variable_scope();
  if (!target) return call_runtime(Intrinsic::SetHoistedGlobal, {load_text(name), value});
  const std::optional<uint32_t> index = target->find(*name);
  if (index && target->entries[*index].facts.kind != VariableKind::FunctionName) {
    return initialize_binding(slot_of(*target, *index), value);
  }
  call_runtime(Intrinsic::SetObjectBinding,
               {load_binding(slot_of(*target, *target->object_index)), load_text(name), load_flag(false), value});
}

void Generator::copy_block_function_outwards(const FunctionDeclarationNode& node) {
  const Variable* variable = node.hoisted_variable;
  if (!variable) return;
  const Register function = load_binding(bind_to(*node.name->variable));
  if (!variable->scope->passes_outwards(*variable)) {
    initialize_binding(bind_to(*variable), function);
  } else if (!conflicts_with_caller(*variable->name)) {
    assign_outer_variable(variable->name, function);
  }
}

}  // namespace hunch::generator
