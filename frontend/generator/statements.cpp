// frontend/generator/statements.cpp: statements.
#include <algorithm>

#include "frontend/generator/generator.h"
#include "frontend/support/check.h"

namespace hunch::generator {
namespace {

using enum Opcode;

struct CaseRange {
  int32_t low;
  size_t size;
};

// The range of a switch's cases, if they are integers that lie close enough together for a table.
std::optional<CaseRange> dense_range_of(Nodes cases) {
  int64_t low = INT32_MAX;
  int64_t high = INT32_MIN;
  int64_t count = 0;
  for (Node* clause : cases) {
    Node* test = clause->as<CaseNode>().test;
    if (!test) continue;
    const std::optional<int32_t> value = integer_value_of(*test);
    if (!value) return std::nullopt;
    low = std::min<int64_t>(low, *value);
    high = std::max<int64_t>(high, *value);
    ++count;
  }
  if (count < 4 || high - low > count * 24) return std::nullopt;
  return CaseRange{static_cast<int32_t>(low), static_cast<size_t>(high - low + 1)};
}

// The `break` or `continue` that is all there is to `statement`.
const JumpNode* lone_jump_in(Node* statement) {
  if (statement->is(NodeKind::Block) && statement->as<BlockNode>().statements.size() == 1) {
    statement = statement->as<BlockNode>().statements[0];
  }
  return statement->is(NodeKind::Break) || statement->is(NodeKind::Continue) ? &statement->as<JumpNode>() : nullptr;
}

}  // namespace

void Generator::reset_completion() {
  if (completion_) emit(LoadUndefined, {*completion_});
}

void Generator::generate(Node& statement) {
  check_stack(limit_, statement.start);
  const RegisterScope registers(*this);
  at(statement.start);
  switch (statement.kind) {
    case NodeKind::Empty: return;
    case NodeKind::Expression: {
      Node& expression = *statement.as<UnaryNode>().operand;
      return completion_ ? evaluate(expression, *completion_) : discard(expression);
    }
    case NodeKind::Return: return generate_return(statement.as<UnaryNode>());
    case NodeKind::Throw: {
      const Register value = value_of(*statement.as<UnaryNode>().operand);
      at(statement.start);
      return emit(Throw, {value});
    }
    case NodeKind::Break:
    case NodeKind::Continue: return emit_exit(statement.kind, statement.as<JumpNode>().target);
    case NodeKind::Block: return generate_block(statement.as<BlockNode>());
    case NodeKind::Declaration: return generate_declaration(statement.as<DeclarationNode>());
    case NodeKind::FunctionDeclaration: return copy_block_function_outwards(statement.as<FunctionDeclarationNode>());
    case NodeKind::Labeled: {
      Control breaks;
      push_target(breaks, statement, NodeKind::Break);
      generate(*statement.as<LabeledNode>().body);
      return pop_target(breaks);
    }
    default: break;
  }
  reset_completion();
  switch (statement.kind) {
    case NodeKind::If: return generate_if(statement.as<ConditionalNode>());
    case NodeKind::While:
    case NodeKind::DoWhile: return generate_loop(statement.as<LoopNode>());
    case NodeKind::For: return generate_for(statement.as<LoopNode>());
    case NodeKind::ForIn:
    case NodeKind::ForOf: return generate_for_each(statement.as<LoopNode>());
    case NodeKind::Switch: return generate_switch(statement.as<SwitchNode>());
    case NodeKind::Try: return generate_try(statement.as<TryNode>());
    case NodeKind::With: return generate_with(statement.as<WithNode>());
    default: unreachable();
  }
}

void Generator::generate_in_scope(const Scope& scope, Nodes statements) {
  Resources resources;
  begin_resources(scope, resources);
  for (Node* statement : statements) {
    generate(*statement);
    if (&scope == tree_.body_scope && statement->is(NodeKind::Expression)) {
      is_this_initialized_ |= statement->as<UnaryNode>().operand->is(NodeKind::SuperCall);
    }
  }
  end_resources(scope, resources);
}

void Generator::generate_block(BlockNode& node) {
  enter_scope(*node.scope);
  hoist_functions(*node.scope);
  generate_in_scope(*node.scope, node.statements);
  leave_scope(*node.scope);
}

void Generator::generate_declaration(DeclarationNode& node) {
  const DeclarationKind kind = node.declaration_kind;
  const Binds binds = kind == DeclarationKind::Var ? Binds::Assignment : Binds::Initialization;
  for (Node* item : node.declarators) {
    const RegisterScope registers(*this);
    Node& target = *item->as<BinaryNode>().left;
    Node* value = item->as<BinaryNode>().right;
    if (target.is_pattern()) {
      // A pattern of `var` names may assign to the very variable that it takes apart.
      Register source = value_of(*value);
      if (binds == Binds::Assignment && is_variable(source)) {
        const Register copy = allocate();
        move(copy, source);
        source = copy;
      }
      assign_to(target, stabilize(source, target.start, target.end), binds);
    } else if (kind >= DeclarationKind::Using) {
      const Register resource = allocate();
      evaluate_named(*value, {.text = target.as<IdentifierNode>().name}, resource);
      at(target.start);
      call_runtime(Intrinsic::AddResource, {*resource_list_, resource, load_flag(kind == DeclarationKind::AwaitUsing)});
      assign_to(target, resource, binds);
    } else if (value) {
      assign_value(prepare(target, target.end), target, *value, binds, std::nullopt);
    } else if (kind == DeclarationKind::Let) {
      const Binding binding = resolve(target.as<IdentifierNode>());
      const Register undefined = binding.place == Binding::Place::Register ? binding.id : allocate();
      emit(LoadUndefined, {undefined});
      initialize_binding(binding, undefined);
    }
  }
}

void Generator::generate_if(ConditionalNode& node) {
  Label done;
  Nodes parts = node.parts;
  for (; parts.size() >= 2; parts = parts.subspan(2)) {
    if (const JumpNode* exit = lone_jump_in(parts[1])) {
      branch(*parts[0], When::True, label_at(*first_stop(exit->kind, exit->target), exit->kind, exit->target));
      continue;
    }
    Label otherwise;
    branch(*parts[0], When::False, otherwise);
    generate(*parts[1]);
    if (parts.size() > 2) jump(done);
    bind(otherwise);
  }
  if (!parts.empty()) generate(*parts[0]);
  bind(done);
}

void Generator::generate_loop(LoopNode& node) {
  // Each iteration has its own `let` variables. That shows only if a closure captures them.
  const bool copies_scope = node.head && node.head->is(NodeKind::Declaration) &&
                            node.head->as<DeclarationNode>().declaration_kind == DeclarationKind::Let &&
                            node.scope->heap_scope != node.scope->parent->heap_scope;
  auto copy_scope = [&] {
    if (!copies_scope) return;
    emit(CopyScope, {node.scope->heap_register, node.scope->heap_register, node.scope->heap_scope->entries.size()});
  };
  copy_scope();
  Control breaks;
  Control continues;
  push_target(breaks, node, NodeKind::Break);
  const ActiveLoop loop = begin_loop(node.suspends);
  if (node.test && !node.is(NodeKind::DoWhile)) branch(*node.test, When::False, breaks.label);
  push_target(continues, node, NodeKind::Continue);
  generate(*node.body);
  pop_target(continues);
  copy_scope();
  if (node.update) discard(*node.update);
  if (node.is(NodeKind::DoWhile)) branch(*node.test, When::False, breaks.label);
  at(node.start);
  end_loop(loop);
  pop_target(breaks);
}

void Generator::generate_for(LoopNode& node) {
  enter_scope(*node.scope);
  Resources resources;
  begin_resources(*node.scope, resources);
  if (node.head) {
    const Override no_completion(completion_, std::nullopt);
    generate(*node.head);
  }
  generate_loop(node);
  end_resources(*node.scope, resources);
  leave_scope(*node.scope);
}

void Generator::generate_switch(SwitchNode& node) {
  uint32_t tests_end = 0;
  size_t default_index = node.cases.size();
  for (size_t index = 0; index < node.cases.size(); ++index) {
    const Node* test = node.cases[index]->as<CaseNode>().test;
    if (!test) default_index = index;
    if (test && !test->is(NodeKind::Number) && !test->is(NodeKind::String)) tests_end = test->end;
  }
  const Register subject = operand(*node.subject, tests_end);
  enter_scope(*node.scope);
  hoist_functions(*node.scope);

  std::vector<Label> labels(node.cases.size() + 1);  // The last is the end.
  const std::optional<CaseRange> range = dense_range_of(node.cases);
  at(node.start);
  const PendingSwitch pending = range ? assembler_.begin_switch(subject) : PendingSwitch{};
  std::vector<size_t> clause_for(range ? range->size : 0, default_index);
  for (size_t index = 0; index < node.cases.size(); ++index) {
    Node* test = node.cases[index]->as<CaseNode>().test;
    if (!test) continue;
    if (!range) {
      branch_on_equality(subject, *test, true, test->start, When::True, labels[index]);
    } else if (size_t& clause = clause_for[*integer_value_of(*test) - range->low]; clause == default_index) {
      clause = index;
      assembler_.add_switch_target(labels[index]);
    }
  }
  jump(labels[default_index]);

  Control breaks;
  push_target(breaks, node, NodeKind::Break);
  for (size_t index = 0; index < node.cases.size(); ++index) {
    bind(labels[index]);
    for (Node* statement : node.cases[index]->as<CaseNode>().statements) generate(*statement);
  }
  bind(labels.back());
  pop_target(breaks);
  leave_scope(*node.scope);
  JumpTable table{.low = range ? range->low : 0};
  for (size_t clause : clause_for) table.targets.push_back(labels[clause].offset());
  assembler_.end_switch(pending, std::move(table));
}

void Generator::generate_with(WithNode& node) {
  const Register object = allocate();
  call_runtime(Intrinsic::ToObject, object, {value_of(*node.object, object)});
  enter_scope(*node.scope);
  initialize_binding(look_up(names_.with_object), object);
  generate(*node.body);
  leave_scope(*node.scope);
}

void Generator::generate_return(UnaryNode& node) {
  check_stack(limit_, node.start);
  const bool awaits = node.operand && head().is_async && head().is_generator;
  if (node.operand && node.operand->is(NodeKind::Conditional)) {
    // Each arm returns for itself, which saves a move and a jump.
    Nodes parts = node.operand->as<ConditionalNode>().parts;
    UnaryNode arm = node;
    for (; parts.size() > 1; parts = parts.subspan(2)) {
      Label otherwise;
      branch(*parts[0], When::False, otherwise);
      arm.operand = parts[1];
      generate(arm);
      bind(otherwise);
    }
    arm.operand = parts[0];
    return generate(arm);
  }
  Register value = node.operand ? value_of(*node.operand) : load(LoadUndefined);
  at(node.start);
  if (awaits) {
    await(value, resume_value_);
    value = resume_value_;
  }
  emit_exit(NodeKind::Return, nullptr, value);
}

}  // namespace hunch::generator
