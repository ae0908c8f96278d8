#include "frontend/syntax/scopes.h"

#include "frontend/syntax/errors.h"

namespace hunch::syntax {
namespace {

[[noreturn]] void fail_redeclared(const Atom* name, uint32_t position) {
  fail(position, "Identifier '{}' has already been declared", name->text);
}

}  // namespace

// After an error, scopes are still open, and the atoms outlive them.
ScopeTracker::~ScopeTracker() {
  while (current_) unbind();
}

Scope* ScopeTracker::open(ScopeKind kind, uint32_t start) {
  Scope* scope = arena_.make<Scope>();
  scope->kind = kind;
  scope->start = start;
  scope->variable_scope = kind < ScopeKind::Block ? scope : current_->variable_scope;
  reopen(*scope);
  return scope;
}

void ScopeTracker::reopen(Scope& scope) {
  scope.parent = current_;
  scope.depth = current_ ? current_->depth + 1 : 0;
  scope.loop_depth = loop_depth_;
  scope.first_use = uses_.size();
  scope.first_block_function = block_functions_.size();
  current_ = &scope;
  for (Variable* variable = scope.first_variable; variable; variable = variable->next) {
    variable->shadowed = variable->name->binding;
    variable->name->binding = variable;
  }
}

void ScopeTracker::unbind() {
  for (Variable* variable = current_->first_variable; variable; variable = variable->next) {
    variable->name->binding = variable->shadowed;
  }
  current_ = current_->parent;
}

Variable* ScopeTracker::find_in_current(const Atom* name) const {
  return name->binding && name->binding->scope == current_ ? name->binding : nullptr;
}

Variable& ScopeTracker::add(Scope& scope, Atom* name, VariableKind kind, Variable*& link) {
  Variable* variable = arena_.make<Variable>();
  variable->name = name;
  variable->kind = kind;
  variable->scope = &scope;
  variable->shadowed = link;
  link = variable;
  (scope.last_variable ? scope.last_variable->next : scope.first_variable) = variable;
  scope.last_variable = variable;
  return *variable;
}

Variable& ScopeTracker::declare_var(Atom* name, VariableKind kind, uint32_t position) {
  Scope& target = *current_->variable_scope;
  Variable** link = &name->binding;
  for (; *link && (*link)->scope->depth >= target.depth; link = &(*link)->shadowed) {
    if (is_lexical((*link)->kind)) fail_redeclared(name, position);
    if ((*link)->scope == &target) break;
  }
  Variable& variable = *link && (*link)->scope == &target ? **link : add(target, name, kind, *link);
  if (variable.kind == VariableKind::Var) variable.kind = kind;
  variable.position = position;
  return variable;
}

Variable& ScopeTracker::declare(Atom* name, VariableKind kind, uint32_t position) {
  if (kind == VariableKind::Var || kind == VariableKind::Function) return declare_var(name, kind, position);
  if (Variable* earlier = find_in_current(name)) {
    if (kind != VariableKind::SloppyBlockFunction || earlier->kind != kind) fail_redeclared(name, position);
    return *earlier;
  }
  if (current_->shares_parent_names && name->binding && name->binding->scope == current_->parent) {
    fail_redeclared(name, position);
  }
  const Scope* variable_scope = current_->variable_scope;
  for (Variable* outer = name->binding; outer && outer->scope->depth >= variable_scope->depth;
       outer = outer->shadowed) {
    if (is_lexical(outer->kind) && outer->scope != variable_scope) break;  // No `var` was hoisted past it.
    const bool was_hoisted_from_here = outer->scope == variable_scope && outer->position > current_->start;
    if (was_hoisted_from_here) fail_redeclared(name, position);
  }
  Variable& variable = add(*current_, name, kind, name->binding);
  variable.position = position;
  if (kind == VariableKind::Let || kind == VariableKind::Const || kind == VariableKind::Import) {
    variable.initialized_from = UINT32_MAX;
  }
  return variable;
}

void ScopeTracker::declare_function(FunctionDeclarationNode& node, VariableKind kind) {
  declare(node.name->name, kind, node.name->start);
  (current_->last_function ? current_->last_function->next : current_->first_function) = &node;
  current_->last_function = &node;
  if (kind == VariableKind::SloppyBlockFunction) block_functions_.push_back({&node, current_});
}

Variable& ScopeTracker::declare_hidden(Atom* name) {
  if (Variable* earlier = find_in_current(name)) return *earlier;
  Variable& variable = add(*current_, name, VariableKind::Hidden, name->binding);
  variable.is_captured = true;
  return variable;
}

void ScopeTracker::finish_declarations(const Variable* last_before, uint32_t position) {
  for (Variable* variable = last_before ? last_before->next : current_->first_variable; variable;
       variable = variable->next) {
    if (variable->kind != VariableKind::Var) variable->initialized_from = position;
  }
}

void ScopeTracker::use_from_inner_function(std::span<const FreeName> names, bool contains_eval) {
  for (const FreeName& name : names) uses_.push_back({name.name, nullptr, name.position, 0, name.is_written});
  if (contains_eval) note_eval_inside();
}

void ScopeTracker::note_eval_inside() {
  for (Scope* scope = current_; scope && !scope->contains_eval; scope = scope->parent) scope->contains_eval = true;
}

void ScopeTracker::note_direct_eval(bool is_strict) {
  note_eval_inside();
  Scope& scope = *current_->variable_scope;
  if (!is_strict && scope.kind != ScopeKind::Script && scope.kind != ScopeKind::SloppyEval) {
    scope.gets_eval_variables = true;
  }
}

void ScopeTracker::enter_loop_from_start_of_scope() {
  current_->loop_depth = ++loop_depth_;
  for (size_t index = current_->first_use; index < uses_.size(); ++index) ++uses_[index].loop_depth;
}

// https://tc39.es/ecma262/#sec-block-level-function-declarations-web-legacy-compatibility-semantics
void ScopeTracker::hoist_block_functions() {
  Scope& scope = *current_;
  size_t kept = scope.first_block_function;
  for (size_t index = kept; index < block_functions_.size(); ++index) {
    const BlockFunction candidate = block_functions_[index];
    Atom* name = candidate.node->name->name;
    const Variable* other = find_in_current(name);
    if (other && is_lexical(other->kind) && candidate.scope != &scope) continue;
    if (scope.variable_scope != &scope) {
      block_functions_[kept++] = candidate;
      continue;
    }
    const Scope* parameters = scope.kind == ScopeKind::Body ? scope.parent : &scope;
    const Variable* outer = other && parameters != &scope ? other->shadowed : name->binding;
    if (outer && outer->scope == parameters && outer->kind == VariableKind::Parameter) continue;
    if (name == names_.arguments && parameters->kind == ScopeKind::Function) continue;
    Variable& variable = declare_var(name, VariableKind::Var, candidate.node->start);
    variable.is_only_hoisted |= !other;
    variable.count_writes(2);
    candidate.node->hoisted_variable = &variable;
  }
  block_functions_.resize(kept);
}

inline void ScopeTracker::resolve(const Use& use, Variable& variable) {
  if (IdentifierNode* node = use.node) {
    node->variable = &variable;
    variable.is_used_as_value |= !node->is_read_in_place;
    if (node->is_written) variable.count_writes(use.loop_depth > current_->loop_depth ? 2 : 1);
    if (node->is_declaration) return;
  } else {
    variable.is_captured = true;
    if (use.is_written) variable.count_writes(2);
  }
  variable.is_used_early |= variable.may_be_uninitialized_at(use.position);
}

void ScopeTracker::resolve_uses() {
  Scope& scope = *current_;
  if (scope.gets_eval_variables) declare_hidden(names_.variable_object);
  if (!scope.first_variable) return;
  size_t kept = scope.first_use;
  for (size_t index = kept; index < uses_.size(); ++index) {
    const Use use = uses_[index];
    Variable* variable = use.name->binding;
    if (!variable || variable->scope != &scope) {
      uses_[kept++] = use;
    } else if (!scope.passes_outwards(*variable)) {
      resolve(use, *variable);
    }
  }
  uses_.resize(kept);
  if (!scope.contains_eval) return;
  for (Variable* variable = scope.first_variable; variable; variable = variable->next) {
    variable->is_captured = variable->is_used_early = true;
    variable->count_writes(2);
  }
}

void ScopeTracker::close() {
  if (current_->first_block_function < block_functions_.size()) hoist_block_functions();
  // A body's `var` starts with the value of the parameter that has its name.
  const bool needs_arguments = current_->kind == ScopeKind::Body && find_in_current(names_.arguments);
  resolve_uses();
  unbind();
  if (needs_arguments) uses_.push_back({names_.arguments, nullptr, current_->start, 0, false});
}

void ScopeTracker::declare_implicit_variable(FunctionTree& function, Atom* name) {
  const FunctionHead& head = function.summary.head;
  Variable* declared = find_in_current(name);
  VariableKind kind = VariableKind::FunctionName;
  if (current_->kind != ScopeKind::Function) return;
  if (name == names_.this_word) {
    kind = VariableKind::This;
  } else if (name == names_.new_target) {
    kind = VariableKind::NewTarget;
  } else if (name == names_.active_function) {
    kind = VariableKind::ActiveFunction;
  } else if (name == names_.arguments && !function.summary.permissions.forbids_arguments) {
    kind = VariableKind::Arguments;
    if (declared && declared->kind == VariableKind::Var) {
      declared->kind = kind;
      declared->count_writes(1);
    }
  } else if (name != head.name || head.syntax != FunctionSyntax::Expression) {
    return;
  }
  if (declared) return;
  Variable& variable = add(*current_, name, kind, name->binding);
  variable.count_writes(1);
  if (kind == VariableKind::This && head.syntax == FunctionSyntax::DerivedConstructor) {
    variable.initialized_from = UINT32_MAX;
  }
}

void ScopeTracker::collect_free_names(size_t first_use) {
  const uint32_t visit = atoms_.new_visit();
  free_names_.clear();
  for (size_t index = first_use; index < uses_.size(); ++index) {
    const Use& use = uses_[index];
    if (use.name->visit != visit) {
      use.name->visit = visit;
      use.name->index = free_names_.size();
      free_names_.push_back({use.name, use.position});
    }
    if (use.node ? use.node->is_written : use.is_written) free_names_[use.name->index].is_written = true;
  }
  uses_.resize(first_use);
}

void ScopeTracker::close_function(FunctionTree& function) {
  Scope& scope = *current_;
  FunctionSummary& summary = function.summary;
  if (scope.first_block_function < block_functions_.size()) hoist_block_functions();
  Atom* const own_name = summary.head.name;
  for (size_t index = scope.first_use; index < uses_.size(); ++index) {
    Atom* name = uses_[index].name;
    if (name == names_.this_word || name == names_.arguments || name == own_name || name == names_.new_target ||
        name == names_.active_function) {
      declare_implicit_variable(function, name);
    }
  }
  if (summary.head.syntax == FunctionSyntax::DerivedConstructor) declare_implicit_variable(function, names_.this_word);
  if (scope.contains_eval) {
    for (Atom* name : {names_.this_word, names_.arguments, names_.new_target, names_.active_function, own_name}) {
      if (name) declare_implicit_variable(function, name);
    }
  }
  resolve_uses();
  unbind();
  collect_free_names(scope.first_use);

  summary.contains_eval = scope.contains_eval;
  if (scope.kind == ScopeKind::Function && summary.permissions.allows_super_property) {
    const auto is_home = [&](const FreeName& free) { return free.name == names_.home_object; };
    summary.uses_home_object |= std::erase_if(free_names_, is_home) > 0 || scope.contains_eval;
  }
}

}  // namespace hunch::syntax
