// frontend/syntax/parser.cpp: the parser's entry points and its small helpers.
#include "frontend/syntax/parser.h"

namespace hunch::syntax {

using enum TokenType;

Parser::Parser(SourceUnit& unit, StackLimit limit)
    : unit_(unit),
      names_(unit.atoms->names()),
      limit_(limit),
      lexer_(*unit.atoms, unit.goal),
      scopes_(arena_, *unit.atoms) {
  nodes_.reserve(64);
}

FunctionTree& Parser::parse_script(FunctionSyntax syntax, Permissions permissions) {
  lexer_.open(unit_.source->text());
  FunctionTree& tree = begin_function({.syntax = syntax}, permissions);
  tree.statements = parse_body_statements(tree, End);
  if (syntax == FunctionSyntax::Eval && is_strict()) tree.scope->kind = ScopeKind::Arrow;
  tree.summary.end = token().end;
  scopes_.close_function(tree);
  return tree;
}

FunctionTree& Parser::parse_bare_body(std::span<const std::u16string_view> parameters) {
  lexer_.open(unit_.source->text());
  FunctionTree& tree = begin_function({}, permissions_for(FunctionSyntax::Expression));
  for (std::u16string_view name : parameters) {
    nodes_.push_back(declare(unit_.atoms->intern(name), VariableKind::Parameter, 0));
  }
  tree.parameters = take_nodes(0);
  tree.summary.length = parameters.size();
  tree.statements = parse_body_statements(tree, End);
  tree.summary.end = token().end;
  scopes_.close_function(tree);
  return tree;
}

// The source is one function, whose name is not in scope inside it.
FunctionTree& Parser::parse_lone_function(std::optional<uint32_t> body_start) {
  lexer_.open(unit_.source->text());
  const FunctionHead head = parse_function_keywords(FunctionSyntax::Expression);
  if (token().is_word()) advance();
  state_.permissions.is_strict = unit_.source->is_builtin();
  required_body_start_ = body_start;
  FunctionTree& tree = parse_function_tree(head, permissions_for(head.syntax));
  if (!at(End)) fail_unexpected();
  return tree;
}

FunctionTree& Parser::reparse(const FunctionSummary& summary) {
  functions_ahead_ = summary.children;
  find_next_arrow();
  lexer_.open(unit_.source->text(summary.parameters_start, summary.end - summary.parameters_start),
              summary.parameters_start);
  return parse_function_tree(summary.head, summary.permissions);
}

void Parser::expect_semicolon() {
  if (!eat(Semicolon) && !at(RightBrace) && !at(End) && !token().follows_newline) fail_unexpected();
}

void Parser::fail_unexpected() {
  const std::u16string_view text = lexer_.slice(token().start, token().end);
  switch (token().type) {
    case End: fail_at_end(token().start, "Unexpected end of input");
    case Number:
    case BigInt: fail(token().start, "Unexpected number");
    case String: fail(token().start, "Unexpected string");
    case TemplatePart:
    case TemplateTail: fail(token().start, "Unexpected template string");
    case Identifier:
    case PrivateName: fail(token().start, "Unexpected identifier '{}'", text);
    default: fail(token().start, "Unexpected token '{}'", text);
  }
}

Nodes Parser::take_nodes(size_t first) {
  const Nodes list = arena_.copy(nodes_.data() + first, nodes_.size() - first);
  nodes_.resize(first);
  return list;
}

UnaryNode* Parser::make_unary(NodeKind kind, uint32_t start, Node* operand) {
  auto* node = make<UnaryNode>(kind, start);
  node->operand = operand;
  return finish(node);
}

BinaryNode* Parser::make_binary(NodeKind kind, TokenType operation, uint32_t position, Node* left, Node* right) {
  auto* node = make<BinaryNode>(kind, left->start);
  node->operation = operation;
  node->position = position;
  node->left = left;
  node->right = right;
  return finish(node);
}

TextNode* Parser::make_text(NodeKind kind, uint32_t start, Atom* text) {
  auto* node = make<TextNode>(kind, start);
  node->text = text;
  return finish(node);
}

IdentifierNode* Parser::make_use(NodeKind kind, Atom* name, uint32_t start) {
  auto* node = make<IdentifierNode>(kind, start);
  node->name = name;
  scopes_.use(*node);
  return finish(node);
}

}  // namespace hunch::syntax
