// frontend/syntax/parse_functions.cpp: functions of every kind: parsing one, summarizing one, and skipping one.
#include <utility>

#include "frontend/syntax/parser.h"

namespace hunch::syntax {
namespace {

using enum TokenType;

constexpr size_t most_parameters = 32767;

ScopeKind scope_kind_of(FunctionSyntax syntax) {
  switch (syntax) {
    case FunctionSyntax::Script: return ScopeKind::Script;
    case FunctionSyntax::Eval: return ScopeKind::SloppyEval;
    case FunctionSyntax::Module: return ScopeKind::Module;
    case FunctionSyntax::Arrow: return ScopeKind::Arrow;
    default: return ScopeKind::Function;
  }
}

bool is_plain_function(FunctionSyntax syntax) {
  return syntax == FunctionSyntax::Declaration || syntax == FunctionSyntax::Expression;
}

}  // namespace

Permissions Parser::permissions_for(FunctionSyntax syntax) const {
  if (syntax == FunctionSyntax::Arrow) return state_.permissions;
  return {.is_strict = is_strict(),
          .allows_super_property = !is_plain_function(syntax),
          .allows_super_call = syntax == FunctionSyntax::DerivedConstructor,
          .allows_new_target = true,
          .forbids_arguments = syntax == FunctionSyntax::StaticBlock || syntax == FunctionSyntax::FieldInitializer};
}

void Parser::enter_function_state(FunctionTree& tree) {
  const FunctionHead& head = tree.summary.head;
  state_ = {.tree = &tree,
            .permissions = tree.summary.permissions,
            .can_await = head.is_async,
            .can_yield = head.is_generator,
            .reserves_await = head.is_async || head.syntax == FunctionSyntax::StaticBlock,
            .first_label = labels_.size()};
}

FunctionTree& Parser::begin_function(const FunctionHead& head, Permissions permissions) {
  FunctionTree& tree = *arena_.make<FunctionTree>();
  tree.summary.head = head;
  tree.summary.permissions = permissions;
  tree.summary.parameters_start = token().start;
  tree.scope = tree.body_scope = scopes_.open(scope_kind_of(head.syntax), head.start);
  enter_function_state(tree);
  return tree;
}

FunctionTree& Parser::parse_function_tree(const FunctionHead& head, Permissions permissions) {
  check_stack();
  const FunctionState outer = state_;
  const std::optional<uint32_t> required_body_start = std::exchange(required_body_start_, std::nullopt);
  const LiteralError outer_error = std::exchange(literal_error_, {});
  FunctionTree& tree = begin_function(head, permissions);
  if (head.syntax == FunctionSyntax::Arrow) {
    // Its parameters have the keywords of the code around it.
    const Override yields(state_.can_yield, outer.can_yield);
    const Override awaits(state_.reserves_await, outer.reserves_await || head.is_async);
    parse_parameters(tree);
    if (at(Arrow) && token().follows_newline) fail(token().start, "A line cannot break before '=>'");
    expect(Arrow);
  } else if (head.syntax != FunctionSyntax::StaticBlock) {
    parse_parameters(tree);
  }
  if (required_body_start && token().start != *required_body_start) fail(token().start, "Malformed parameter list");
  parse_function_body(tree);
  check_parameters(tree);
  tree.summary.end = lexer_.previous_end();
  scopes_.close_function(tree);
  state_ = outer;
  literal_error_ = outer_error;
  return tree;
}

void Parser::parse_parameters(FunctionTree& tree) {
  const Override in_parameters(state_.is_in_parameters, true);
  const size_t first = nodes_.size();
  if (tree.summary.head.syntax == FunctionSyntax::Arrow && at(Identifier)) {
    nodes_.push_back(parse_binding(VariableKind::Parameter));
  } else {
    expect(LeftParen);
    while (!at(RightParen)) {
      const Variable* last_before = tree.scope->last_variable;
      const bool is_rest = at(Ellipsis);
      Node* parameter =
          is_rest ? parse_rest_binding(VariableKind::Parameter) : parse_binding_with_default(VariableKind::Parameter);
      scopes_.finish_declarations(last_before, parameter->end);
      nodes_.push_back(parameter);
      if (is_rest || !eat(Comma)) break;
    }
    expect(RightParen);
  }
  tree.parameters = take_nodes(first);
  if (tree.parameters.size() > most_parameters) fail(tree.summary.parameters_start, "Too many parameters");
  bool counts = true;
  for (const Node* parameter : tree.parameters) {
    tree.has_simple_parameters &= parameter->is(NodeKind::Identifier);
    counts &= !parameter->is(NodeKind::Assignment) && !parameter->is(NodeKind::Spread);
    tree.summary.length += counts;
  }
  if (!tree.has_simple_parameters) return;
  for (Variable* variable = tree.scope->first_variable; variable; variable = variable->next) {
    variable->initialized_from = 0;
  }
}

// Only after the body is it known whether the function is strict.
void Parser::check_parameters(const FunctionTree& tree) {
  const FunctionHead& head = tree.summary.head;
  const uint32_t position = tree.summary.parameters_start;
  if (state_.has_duplicate_parameter &&
      (is_strict() || !tree.has_simple_parameters || !is_plain_function(head.syntax))) {
    fail(position, "Duplicate parameter names are not allowed here");
  }
  if (head.syntax == FunctionSyntax::Getter && !tree.parameters.empty()) fail(position, "A getter has no parameters");
  if (head.syntax == FunctionSyntax::Setter &&
      (tree.parameters.size() != 1 || tree.parameters[0]->is(NodeKind::Spread))) {
    fail(position, "A setter has exactly one parameter");
  }
  if (!is_strict()) return;
  auto check = [&](const Atom* name, uint32_t at) {
    if (name->reserved != Reserved::Await) check_identifier(name, at);
    check_target_name(name, at);
  };
  if (head.name) check(head.name, head.start);
  for (Node* parameter : tree.parameters) {
    if (parameter->is(NodeKind::Identifier)) check(parameter->as<IdentifierNode>().name, parameter->start);
  }
}

void Parser::parse_function_body(FunctionTree& tree) {
  const FunctionHead& head = tree.summary.head;
  if (!tree.has_simple_parameters) {
    tree.body_scope = scopes_.open(ScopeKind::Body, token().start);
    tree.body_scope->shares_parent_names = true;
  }
  if (head.syntax == FunctionSyntax::Arrow && !at(LeftBrace)) {
    const Override in(allows_in_, head.allows_in);
    const uint32_t start = token().start;
    Node* statement = make_unary(NodeKind::Return, start, parse_assignment());
    tree.statements = arena_.copy(&statement, 1);
  } else {
    const Override in(allows_in_, true);
    expect(LeftBrace);
    tree.statements = parse_body_statements(tree, RightBrace);
    advance();
  }
  if (!tree.has_simple_parameters) scopes_.close();
}

Nodes Parser::parse_body_statements(FunctionTree& tree, TokenType terminator) {
  const size_t first = nodes_.size();
  std::optional<uint32_t> octal_escape;
  while (at(String)) {
    const Token directive = token();
    Node* statement = parse_statement(Place::List);
    nodes_.push_back(statement);
    if (!statement->as<UnaryNode>().operand->is(NodeKind::String)) break;
    if (directive.is_sloppy_only) octal_escape = directive.start;
    if (lexer_.slice(directive.start + 1, directive.end - 1) != u"use strict") continue;
    if (!tree.has_simple_parameters) fail(directive.start, "'use strict' is allowed only after simple parameters");
    if (octal_escape) fail(*octal_escape, "Octal escapes are not allowed in strict mode");
    state_.permissions.is_strict = tree.summary.permissions.is_strict = true;
  }
  while (!at(terminator)) nodes_.push_back(parse_statement(Place::List));
  return take_nodes(first);
}

const FunctionSummary* Parser::summarize_function(const FunctionHead& head) {
  const Override keeps(keeps_tree_, false);
  const Arena::Mark mark = arena_.mark();
  const size_t first_child = summaries_.size();
  const size_t write_count = writes_.size();
  const FunctionTree& tree = parse_function_tree(head, permissions_for(head.syntax));
  FunctionSummary* summary = unit_.summaries.make<FunctionSummary>();
  *summary = tree.summary;
  summary->free_names = unit_.summaries.copy(free_names().data(), free_names().size());
  summary->children = unit_.summaries.copy(summaries_.data() + first_child, summaries_.size() - first_child);
  summaries_.resize(first_child);
  summaries_.push_back(summary);
  writes_.resize(write_count);
  arena_.release(mark);
  return summary;
}

void Parser::find_next_arrow() {
  const bool is_arrow = !functions_ahead_.empty() && functions_ahead_[0]->head.syntax == FunctionSyntax::Arrow;
  next_arrow_start_ = is_arrow ? functions_ahead_[0]->head.start : UINT32_MAX;
}

// From the parameters on.
FunctionNode* Parser::parse_function(const FunctionHead& head) {
  auto* node = make<FunctionNode>(NodeKind::Function, head.start);
  if (functions_ahead_.empty()) {
    node->summary = summarize_function(head);
  } else {
    node->summary = functions_ahead_[0];
    functions_ahead_ = functions_ahead_.subspan(1);
    find_next_arrow();
    lexer_.seek(node->summary->end);
  }
  scopes_.use_from_inner_function(node->summary->free_names, node->summary->contains_eval);
  return finish(node);
}

bool Parser::at_async_function() {
  if (!at_word(names_.async)) return false;
  const Token next = lexer_.peek();
  return next.type == Function && !next.follows_newline;
}

FunctionHead Parser::parse_function_keywords(FunctionSyntax syntax) {
  FunctionHead head{.syntax = syntax, .start = token().start};
  head.is_async = eat_word(names_.async);
  expect(Function);
  head.is_generator = eat(Star);
  return head;
}

Node* Parser::parse_function_expression() {
  FunctionHead head = parse_function_keywords(FunctionSyntax::Expression);
  if (!at(LeftParen)) {
    const Override yields(state_.can_yield, head.is_generator);
    const Override awaits(state_.reserves_await, head.is_async);
    const Override arguments(state_.permissions.forbids_arguments, false);
    head.name = parse_binding_name();
  }
  return parse_function(head);
}

Node* Parser::parse_function_declaration(Atom* default_name) {
  auto* node = make<FunctionDeclarationNode>(NodeKind::FunctionDeclaration, token().start);
  FunctionHead head = parse_function_keywords(FunctionSyntax::Declaration);
  const uint32_t position = token().start;
  head.name = default_name && at(LeftParen) ? default_name : parse_binding_name();
  node->name = make_declared(head.name, position);

  const Scope& scope = scopes_.current();
  VariableKind kind = VariableKind::LexicalFunction;
  if (scope.variable_scope == &scope) {
    if (scope.kind != ScopeKind::Module) kind = VariableKind::Function;
  } else if (!is_strict() && !head.is_async && !head.is_generator) {
    kind = VariableKind::SloppyBlockFunction;
  }
  scopes_.declare_function(*node, kind);
  node->function = parse_function(head);
  return finish(node);
}

Node* Parser::parse_arrow() {
  FunctionHead head{.syntax = FunctionSyntax::Arrow, .allows_in = allows_in_, .start = token().start};
  if (at_word(names_.async) && lexer_.peek().type != Arrow) {
    head.is_async = true;
    advance();
    if (token().follows_newline) fail(token().start, "A line cannot break after 'async'");
  }
  return parse_function(head);
}

}  // namespace hunch::syntax
