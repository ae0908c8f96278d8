// frontend/syntax/parse_patterns.cpp: what can be declared or assigned to.
#include "frontend/syntax/parser.h"

namespace hunch::syntax {

using enum TokenType;

void Parser::check_identifier(const Atom* name, uint32_t position) const {
  bool is_reserved = false;
  switch (name->reserved) {
    case Reserved::Never: break;
    case Reserved::Always: fail(position, "The keyword '{}' cannot contain escapes", name->text);
    case Reserved::InStrictCode: is_reserved = is_strict(); break;
    case Reserved::Yield: is_reserved = is_strict() || state_.can_yield; break;
    case Reserved::Await: is_reserved = state_.reserves_await || unit_.goal == Goal::Module; break;
    case Reserved::AsStrictTarget:
      if (name == names_.arguments && state_.permissions.forbids_arguments) {
        fail(position, "'arguments' is not allowed in a class field initializer or static block");
      }
  }
  if (is_reserved) fail(position, "Unexpected reserved word '{}'", name->text);
}

void Parser::check_target_name(const Atom* name, uint32_t position) const {
  if (name->reserved == Reserved::AsStrictTarget && is_strict()) {
    fail(position, "'{}' cannot be declared or assigned to in strict mode", name->text);
  }
}

Atom* Parser::parse_binding_name() {
  if (!at(Identifier)) fail_unexpected();
  Atom* name = token().atom;
  if (name->reserved != Reserved::Never) {
    check_identifier(name, token().start);
    check_target_name(name, token().start);
  }
  advance();
  return name;
}

IdentifierNode* Parser::make_declared(Atom* name, uint32_t position) {
  IdentifierNode* node = make_use(NodeKind::Identifier, name, position);
  node->is_declaration = node->is_written = true;
  return node;
}

IdentifierNode* Parser::declare(Atom* name, VariableKind kind, uint32_t position) {
  if (name == names_.let && (kind == VariableKind::Let || kind == VariableKind::Const)) {
    fail(position, "'let' cannot be the name of a lexical variable");
  }
  if (kind == VariableKind::Parameter && scopes_.find_in_current(name)) {
    state_.has_duplicate_parameter = true;
  } else {
    scopes_.declare(name, kind, position);
  }
  return make_declared(name, position);
}

Node* Parser::parse_binding(VariableKind kind) {
  if (at(LeftBracket)) return parse_array_binding(kind);
  if (at(LeftBrace)) return parse_object_binding(kind);
  const uint32_t position = token().start;
  return declare(parse_binding_name(), kind, position);
}

Node* Parser::parse_binding_with_default(VariableKind kind) {
  check_stack();
  const Variable* last_before = scopes_.current().last_variable;
  Node* target = parse_binding(kind);
  const uint32_t position = token().start;
  const bool is_name = target->is(NodeKind::Identifier);
  if (eat(Assign)) target = make_binary(NodeKind::Assignment, Assign, position, target, parse_assignment_allowing_in());
  if (is_name) scopes_.finish_declarations(last_before, lexer_.previous_end());
  return target;
}

Node* Parser::parse_rest_binding(VariableKind kind) {
  check_stack();
  const uint32_t start = token().start;
  expect(Ellipsis);
  const Variable* last_before = scopes_.current().last_variable;
  Node* rest = make_unary(NodeKind::Spread, start, parse_binding(kind));
  scopes_.finish_declarations(last_before, rest->end);
  return rest;
}

Node* Parser::parse_array_binding(VariableKind kind) {
  auto* pattern = make<ListNode>(NodeKind::Array, token().start);
  const size_t first = nodes_.size();
  advance();
  while (!at(RightBracket)) {
    if (at(Ellipsis)) {
      nodes_.push_back(parse_rest_binding(kind));
      break;
    }
    nodes_.push_back(at(Comma) ? make<Node>(NodeKind::Elision, token().start) : parse_binding_with_default(kind));
    if (!eat(Comma)) break;
  }
  expect(RightBracket);
  pattern->items = take_nodes(first);
  return finish(pattern);
}

Node* Parser::parse_object_binding(VariableKind kind) {
  auto* pattern = make<ListNode>(NodeKind::Object, token().start);
  const size_t first = nodes_.size();
  advance();
  while (!at(RightBrace)) {
    if (at(Ellipsis)) {
      if (lexer_.peek().type != Identifier) fail(token().start, "A name must follow '...' in an object pattern");
      nodes_.push_back(parse_rest_binding(kind));
      break;
    }
    auto* property = make<PropertyNode>(NodeKind::Property, token().start);
    if (at(PrivateName)) fail_unexpected();
    if (at(Identifier) && lexer_.peek().type != Colon) {
      property->key = make_text(NodeKind::String, token().start, token().atom);
    } else {
      parse_property_key(*property);
      expect(Colon);
    }
    property->value = parse_binding_with_default(kind);
    nodes_.push_back(finish(property));
    if (!eat(Comma)) break;
  }
  expect(RightBrace);
  pattern->items = take_nodes(first);
  return finish(pattern);
}

void Parser::mark_simple_target(Node* target, bool allows_call) {
  if (target->is(NodeKind::Identifier)) {
    auto& identifier = target->as<IdentifierNode>();
    check_target_name(identifier.name, target->start);
    identifier.is_written = true;
    if (keeps_tree_) writes_.push_back({identifier.name, target->start});
  } else if (target->is_member()) {
    require_real_object(target);
  } else {
    // On the web, assigning to a call in sloppy code is an error only when it is run.
    const bool is_call = target->is(NodeKind::Call) && lexer_.slice(target->end - 1, target->end) == u")";
    if (!is_call || !allows_call || is_strict()) fail(target->start, "Invalid assignment target");
  }
}

// Checks that an expression which was parsed as a literal is also a valid pattern.
void Parser::mark_target(Node* target) {
  check_stack();
  if (!target->is_pattern() || target->is_parenthesized) return mark_simple_target(target, false);
  auto& pattern = target->as<ListNode>();
  for (Node* item : pattern.items) {
    if (item->is(NodeKind::Spread)) {
      if (item != pattern.items.back() || pattern.has_trailing_comma) fail(item->start, "A rest element must be last");
      Node* rest = item->as<UnaryNode>().operand;
      pattern.is(NodeKind::Object) ? mark_simple_target(rest, false) : mark_target(rest);
    } else if (item->is(NodeKind::Property)) {
      mark_pattern_element(item->as<PropertyNode>().value);
    } else if (!item->is(NodeKind::Elision)) {
      mark_pattern_element(item);
    }
  }
}

void Parser::mark_pattern_element(Node* element) {
  if (!element->is(NodeKind::Assignment) || element->is_parenthesized) return mark_target(element);
  const auto& with_default = element->as<BinaryNode>();
  if (with_default.operation != Assign || with_default.left->is(NodeKind::Call)) {
    fail(element->start, "Invalid assignment target");
  }
}

}  // namespace hunch::syntax
