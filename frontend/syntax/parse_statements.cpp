// frontend/syntax/parse_statements.cpp: statements and variable declarations.
#include <utility>

#include "frontend/syntax/parser.h"

namespace hunch::syntax {
namespace {

using enum TokenType;

VariableKind variable_kind_of(DeclarationKind kind) {
  if (kind == DeclarationKind::Var) return VariableKind::Var;
  return kind == DeclarationKind::Let ? VariableKind::Let : VariableKind::Const;
}

bool is_using(DeclarationKind kind) { return kind == DeclarationKind::Using || kind == DeclarationKind::AwaitUsing; }

}  // namespace

Node* Parser::parse_statement(Place place) {
  check_stack();
  const uint32_t start = token().start;
  switch (token().type) {
    case LeftBrace: return parse_block();
    case Semicolon: advance(); return make<Node>(NodeKind::Empty, start);
    case Debugger:
      advance();
      expect_semicolon();
      return make<Node>(NodeKind::Empty, start);
    case Var: return parse_declaration_statement(DeclarationKind::Var, place);
    case Const: return parse_declaration_statement(DeclarationKind::Const, place);
    case If: return parse_if();
    case While:
    case Do: return parse_while();
    case For: return parse_for();
    case Break:
    case Continue: return parse_jump();
    case Return:
    case Throw: return parse_return_or_throw();
    case Switch: return parse_switch();
    case Try: return parse_try();
    case With: return parse_with();
    case Class:
      if (place != Place::List) fail_unexpected();
      return parse_class_declaration();
    case Function:
      if (place != Place::List && (place == Place::Nested || is_strict() || lexer_.peek().type == Star)) {
        fail(start, "A function can be declared only at the top level or in a block");
      }
      if (place == Place::IfBody) {
        auto* block = make<BlockNode>(NodeKind::Block, start);
        block->scope = scopes_.open(ScopeKind::Block, start);
        Node* function = parse_function_declaration();
        block->statements = arena_.copy(&function, 1);
        scopes_.close();
        return finish(block);
      }
      return parse_function_declaration();
    case Identifier:
      if (Node* statement = parse_statement_starting_with_name(place)) return statement;
      break;
    default: break;
  }
  const size_t use_count = scopes_.use_count();
  Node* expression = parse_expression();
  if (at(Colon) && expression->is(NodeKind::Identifier) && !expression->is_parenthesized) {
    scopes_.forget_uses_since(use_count);
    return parse_labeled(expression->as<IdentifierNode>().name, start, place);
  }
  expect_semicolon();
  return make_unary(NodeKind::Expression, start, expression);
}

// Null if the name only starts an expression or a label.
Node* Parser::parse_statement_starting_with_name(Place place) {
  if (at_async_function()) {
    if (place != Place::List)
      fail(token().start, "An async function can be declared only at the top level or in a block");
    return parse_function_declaration();
  }
  const std::optional<DeclarationKind> kind = declaration_ahead(false);
  if (!kind) return nullptr;
  if (kind == DeclarationKind::Let && place != Place::List) {
    const Token next = lexer_.peek();
    if (next.follows_newline && next.type != LeftBracket) return nullptr;
  }
  return parse_declaration_statement(*kind, place);
}

std::optional<DeclarationKind> Parser::declaration_ahead(bool is_for_head) {
  if (at(Var)) return DeclarationKind::Var;
  if (at(Const)) return DeclarationKind::Const;
  auto is_name_on_same_line = [](const Token& token) { return token.type == Identifier && !token.follows_newline; };
  if (at_word(names_.let)) {
    const TokenType next = lexer_.peek().type;
    if (next == Identifier || next == LeftBracket || next == LeftBrace) return DeclarationKind::Let;
  } else if (at_word(names_.using_word)) {
    const Token next = lexer_.peek();
    const bool starts_for_of = is_for_head && next.atom == names_.of && lexer_.peek(2).type != Assign;
    if (is_name_on_same_line(next) && !starts_for_of) return DeclarationKind::Using;
  } else if (state_.can_await && at_word(names_.await)) {
    const Token next = lexer_.peek();
    if (is_name_on_same_line(next) && next.atom == names_.using_word && !next.has_escape &&
        is_name_on_same_line(lexer_.peek(2))) {
      return DeclarationKind::AwaitUsing;
    }
  }
  return std::nullopt;
}

DeclarationNode* Parser::parse_declaration(DeclarationKind kind, bool is_for_head) {
  auto* node = make<DeclarationNode>(NodeKind::Declaration, token().start);
  node->declaration_kind = kind;
  Scope& scope = scopes_.current();
  scope.has_resources |= is_using(kind);
  if (kind == DeclarationKind::AwaitUsing) {
    scope.has_async_resources = true;
    note_suspension(node->start);
    advance();
  }
  advance();
  const size_t first = nodes_.size();
  do {
    if (is_using(kind) && !at(Identifier)) fail_unexpected();
    const Variable* last_before = scope.last_variable;
    Node* target = parse_binding(variable_kind_of(kind));
    const uint32_t position = token().start;
    Node* value = eat(Assign) ? parse_assignment() : nullptr;
    if (!value && !is_for_head && target->is(NodeKind::Identifier)) target->as<IdentifierNode>().is_written = false;
    if (kind != DeclarationKind::Var) scopes_.finish_declarations(last_before, lexer_.previous_end());
    nodes_.push_back(make_binary(NodeKind::Assignment, Assign, position, target, value));
  } while (eat(Comma));
  node->declarators = take_nodes(first);
  return finish(node);
}

void Parser::require_initializers(const DeclarationNode& declaration) {
  for (Node* node : declaration.declarators) {
    const auto& declarator = node->as<BinaryNode>();
    if (declarator.right) continue;
    if (declarator.left->is_pattern()) fail(node->start, "Missing initializer in destructuring declaration");
    if (declaration.declaration_kind >= DeclarationKind::Const) fail(node->start, "Missing initializer for a constant");
  }
}

Node* Parser::parse_declaration_statement(DeclarationKind kind, Place place) {
  if (kind != DeclarationKind::Var && place != Place::List) {
    fail(token().start, "A lexical declaration needs a block around it");
  }
  const ScopeKind scope = scopes_.current().kind;
  if (is_using(kind) && (scope == ScopeKind::Script || scope == ScopeKind::SloppyEval)) {
    fail(token().start, "'using' is not allowed at the top level of a script");
  }
  DeclarationNode* node = parse_declaration(kind, false);
  require_initializers(*node);
  expect_semicolon();
  return node;
}

Node* Parser::make_declaration(DeclarationKind kind, Node* target, Node* value) {
  auto* node = make<DeclarationNode>(NodeKind::Declaration, target->start);
  node->declaration_kind = kind;
  Node* declarator = make_binary(NodeKind::Assignment, Assign, target->start, target, value);
  node->declarators = arena_.copy(&declarator, 1);
  return finish(node);
}

Nodes Parser::parse_statement_list() {
  const size_t first = nodes_.size();
  while (!at(RightBrace) && !at(Case) && !at(Default)) nodes_.push_back(parse_statement(Place::List));
  return take_nodes(first);
}

Node* Parser::parse_block(bool shares_parent_names) {
  auto* block = make<BlockNode>(NodeKind::Block, token().start);
  expect(LeftBrace);
  block->scope = scopes_.open(ScopeKind::Block, block->start);
  block->scope->shares_parent_names = shares_parent_names;
  block->statements = parse_statement_list();
  expect(RightBrace);
  scopes_.close();
  return finish(block);
}

Node* Parser::parse_condition() {
  expect(LeftParen);
  Node* test = parse_expression();
  expect(RightParen);
  return test;
}

Node* Parser::parse_if() {
  auto* node = make<ConditionalNode>(NodeKind::If, token().start);
  const size_t first = nodes_.size();
  for (;;) {
    advance();
    nodes_.push_back(parse_condition());
    nodes_.push_back(parse_statement(Place::IfBody));
    if (!eat(Else)) break;
    if (at(If)) continue;
    nodes_.push_back(parse_statement(Place::IfBody));
    break;
  }
  node->parts = take_nodes(first);
  return finish(node);
}

LoopNode* Parser::begin_loop(NodeKind kind) {
  auto* loop = make<LoopNode>(kind, token().start);
  // The labels directly before the loop can be continued.
  uint32_t start = loop->start;
  for (size_t index = labels_.size(); index > state_.first_label; --index) {
    Label& label = labels_[index - 1];
    if (label.statement->position != start) break;
    label.loop = loop;
    start = label.statement->start;
  }
  advance();
  return loop;
}

void Parser::parse_loop_body(LoopNode& loop) {
  const Override breaks(state_.break_target, &loop);
  const Override continues(state_.continue_target, &loop);
  loop.body = parse_statement();
}

Node* Parser::parse_while() {
  LoopNode* loop = begin_loop(at(Do) ? NodeKind::DoWhile : NodeKind::While);
  const uint32_t suspend_count = state_.suspend_count;
  scopes_.enter_loop();
  if (loop->is(NodeKind::DoWhile)) {
    parse_loop_body(*loop);
    expect(While);
    loop->test = parse_condition();
    eat(Semicolon);
  } else {
    loop->test = parse_condition();
    parse_loop_body(*loop);
  }
  scopes_.leave_loop();
  loop->suspends = state_.suspend_count != suspend_count;
  return finish(loop);
}

Node* Parser::parse_for() {
  LoopNode* loop = begin_loop(NodeKind::For);
  const uint32_t suspend_count = state_.suspend_count;
  loop->is_await = state_.can_await && eat_word(names_.await);
  if (loop->is_await) note_suspension(loop->start);
  expect(LeftParen);
  loop->scope = scopes_.open(ScopeKind::Block, loop->start);
  if (!at(Semicolon)) parse_for_head(*loop);
  if (loop->is_await && !loop->is(NodeKind::ForOf)) fail_unexpected();
  if (loop->is(NodeKind::For)) {
    expect(Semicolon);
    scopes_.enter_loop();
    if (!at(Semicolon)) loop->test = parse_expression();
    expect(Semicolon);
    if (!at(RightParen)) loop->update = parse_expression();
  } else {
    parse_for_each_rest(*loop);
  }
  expect(RightParen);
  parse_loop_body(*loop);
  scopes_.leave_loop();
  scopes_.close();
  loop->suspends = state_.suspend_count != suspend_count;
  return finish(loop);
}

// Parses up to the first `;`, `in` or `of`, which decides the kind of loop.
void Parser::parse_for_head(LoopNode& loop) {
  const Override in(allows_in_, false);
  const Override outer_error(literal_error_, {});
  const std::optional<DeclarationKind> kind = declaration_ahead(true);
  const bool starts_with_let = at_word(names_.let);
  const bool starts_with_async = at_word(names_.async);
  loop.head = kind ? parse_declaration(*kind, true) : parse_assignment_or_pattern();
  if (at(In)) loop.kind = NodeKind::ForIn;
  if (at_word(names_.of)) loop.kind = NodeKind::ForOf;

  if (loop.is(NodeKind::For)) {
    report_literal_error();
    if (kind) return require_initializers(loop.head->as<DeclarationNode>());
    loop.head = make_unary(NodeKind::Expression, loop.head->start, parse_sequence_after(loop.head));
  } else if (kind) {
    const Nodes declarators = loop.head->as<DeclarationNode>().declarators;
    const auto& declarator = declarators[0]->as<BinaryNode>();
    const bool may_initialize = kind == DeclarationKind::Var && loop.is(NodeKind::ForIn) && !is_strict() &&
                                declarator.left->is(NodeKind::Identifier);
    if (declarators.size() != 1 || (declarator.right && !may_initialize) || (is_using(*kind) && at(In))) {
      fail(loop.head->start, "This kind of loop declares one variable, with no initializer");
    }
  } else {
    const bool is_lone_async = starts_with_async && loop.head->is(NodeKind::Identifier) && !loop.is_await;
    if (loop.is(NodeKind::ForOf) && (starts_with_let || is_lone_async)) {
      fail(loop.head->start, "The target of a for-of loop cannot start with 'let' or be 'async'");
    }
    loop.head->is_pattern() ? mark_target(loop.head) : mark_simple_target(loop.head, true);
  }
}

void Parser::parse_for_each_rest(LoopNode& loop) {
  advance();
  scopes_.enter_loop_from_start_of_scope();
  loop.subject = loop.is(NodeKind::ForIn) ? parse_expression() : parse_assignment();
  scopes_.finish_declarations(nullptr, lexer_.previous_end());
}

Node* Parser::parse_jump() {
  const bool is_break = at(Break);
  auto* node = make<JumpNode>(is_break ? NodeKind::Break : NodeKind::Continue, token().start);
  advance();
  if (at(Identifier) && !token().follows_newline) {
    const Atom* name = token().atom;
    check_identifier(name, token().start);
    size_t index = labels_.size();
    while (index > state_.first_label && labels_[index - 1].name != name) --index;
    if (index == state_.first_label) fail(token().start, "Undefined label '{}'", name->text);
    node->target = is_break ? labels_[index - 1].statement : labels_[index - 1].loop;
    if (!node->target) fail(token().start, "'{}' is not the label of a loop", name->text);
    advance();
  } else {
    node->target = is_break ? state_.break_target : state_.continue_target;
    if (!node->target)
      fail(node->start, is_break ? "'break' is outside any loop or switch" : "'continue' is outside any loop");
  }
  expect_semicolon();
  return finish(node);
}

Node* Parser::parse_return_or_throw() {
  const uint32_t start = token().start;
  const bool is_return = at(Return);
  const FunctionHead& head = state_.tree->summary.head;
  if (is_return && (head.syntax <= FunctionSyntax::Module || head.syntax == FunctionSyntax::StaticBlock)) {
    fail(start, "'return' is outside any function");
  }
  // An async generator awaits what it returns.
  if (is_return && head.is_async && head.is_generator) note_suspension(start);
  advance();
  if (!is_return && token().follows_newline) fail(start, "A line cannot break after 'throw'");
  const bool is_bare = is_return && (at(Semicolon) || at(RightBrace) || at(End) || token().follows_newline);
  Node* node =
      make_unary(is_return ? NodeKind::Return : NodeKind::Throw, start, is_bare ? nullptr : parse_expression());
  expect_semicolon();
  return node;
}

Node* Parser::parse_labeled(Atom* name, uint32_t start, Place place) {
  for (size_t index = state_.first_label; index < labels_.size(); ++index) {
    if (labels_[index].name == name) fail(start, "Label '{}' has already been declared", name->text);
  }
  advance();
  auto* node = make<LabeledNode>(NodeKind::Labeled, start);
  node->position = token().start;
  labels_.push_back({name, node, nullptr});
  node->body =
      parse_statement(place == Place::List || place == Place::LabelInList ? Place::LabelInList : Place::Nested);
  labels_.pop_back();
  return finish(node);
}

Node* Parser::parse_switch() {
  auto* node = make<SwitchNode>(NodeKind::Switch, token().start);
  advance();
  node->subject = parse_condition();
  Scope& scope = *(node->scope = scopes_.open(ScopeKind::Block, token().start));
  expect(LeftBrace);
  const Override breaks(state_.break_target, node);
  const size_t first = nodes_.size();
  bool has_default = false;
  while (!eat(RightBrace)) {
    auto* clause = make<CaseNode>(NodeKind::Case, token().start);
    if (eat(Default)) {
      if (std::exchange(has_default, true)) fail(clause->start, "A switch can have only one default clause");
    } else {
      expect(Case);
      clause->test = parse_expression();
    }
    expect(Colon);
    const Variable* last_before = scope.last_variable;
    clause->statements = parse_statement_list();
    nodes_.push_back(finish(clause));
    if (scope.has_resources) fail(clause->start, "'using' in a switch clause needs a block around it");
    // A jump to a later clause passes over these declarations.
    for (Variable* variable = last_before ? last_before->next : scope.first_variable; variable;
         variable = variable->next) {
      if (variable->initialized_from != 0) variable->initialized_until = clause->end - 1;
    }
  }
  node->cases = take_nodes(first);
  scopes_.close();
  return finish(node);
}

Node* Parser::parse_try() {
  auto* node = make<TryNode>(NodeKind::Try, token().start);
  advance();
  node->block = parse_block();
  if (!at(Catch) && !at(Finally)) fail_unexpected();
  if (eat(Catch)) {
    node->catch_scope = scopes_.open(ScopeKind::Block, token().start);
    if (eat(LeftParen)) {
      node->parameter = parse_binding(at(Identifier) ? VariableKind::CatchParameter : VariableKind::Let);
      expect(RightParen);
    }
    node->handler = parse_block(true);
    scopes_.close();
  }
  if (eat(Finally)) node->finalizer = parse_block();
  return finish(node);
}

Node* Parser::parse_with() {
  auto* node = make<WithNode>(NodeKind::With, token().start);
  if (is_strict()) fail(node->start, "'with' is not allowed in strict mode");
  advance();
  state_.tree->contains_with = true;
  node->object = parse_condition();
  node->scope = scopes_.open(ScopeKind::With, token().start);
  scopes_.declare_hidden(names_.with_object);
  node->body = parse_statement();
  scopes_.close();
  return finish(node);
}

}  // namespace hunch::syntax
