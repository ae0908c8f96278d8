// frontend/syntax/parse_classes.cpp: classes.
#include "frontend/support/text.h"
#include "frontend/syntax/parser.h"

namespace hunch::syntax {
namespace {

using enum TokenType;

const Atom* literal_name_of(const PropertyNode& member) {
  return !member.is_computed && member.key->is(NodeKind::String) ? member.key->as<TextNode>().text : nullptr;
}

VariableKind private_kind_of(PropertyKind kind) {
  switch (kind) {
    case PropertyKind::Method: return VariableKind::PrivateMethod;
    case PropertyKind::Getter: return VariableKind::PrivateGetter;
    case PropertyKind::Setter: return VariableKind::PrivateSetter;
    default: return VariableKind::PrivateField;
  }
}

}  // namespace

ClassNode* Parser::parse_class(bool needs_name) {
  check_stack();
  const Override strict(state_.permissions.is_strict, true);
  auto* node = make<ClassNode>(NodeKind::Class, token().start);
  advance();
  node->name_scope = scopes_.open(ScopeKind::Block, node->start);
  if (needs_name || (!at(Extends) && !at(LeftBrace))) {
    node->name = &parse_binding(VariableKind::Const)->as<IdentifierNode>();
  }
  if (eat(Extends)) {
    const Override in(allows_in_, true);
    const Override outer_error(literal_error_, {});
    node->heritage = parse_suffixes(parse_primary(), true);
    report_literal_error();
  }

  node->body_scope = scopes_.open(ScopeKind::ClassBody, token().start);
  const size_t first = nodes_.size();
  expect(LeftBrace);
  while (!eat(RightBrace)) {
    if (!eat(Semicolon)) parse_class_member(*node);
  }
  node->members = take_nodes(first);
  scopes_.close();
  scopes_.finish_declarations(nullptr, lexer_.previous_end());
  scopes_.close();
  return finish(node);
}

Node* Parser::parse_class_declaration(Atom* default_name) {
  const Variable* last_before = scopes_.current().last_variable;
  ClassNode* node = parse_class(!default_name);
  Node* target = node->name ? declare(node->name->name, VariableKind::Let, node->name->start)
                            : declare(default_name, VariableKind::Let, node->start);
  scopes_.finish_declarations(last_before, node->end);
  return make_declaration(DeclarationKind::Let, target, node);
}

void Parser::parse_class_member(ClassNode& node) {
  auto* member = make<PropertyNode>(NodeKind::Property, token().start);
  if (at_word(names_.static_word)) {
    const TokenType next = lexer_.peek().type;
    member->is_static = next != LeftParen && next != Assign && next != Semicolon && next != RightBrace;
    if (member->is_static) advance();
  }
  if (member->is_static && at(LeftBrace)) {
    member->property_kind = PropertyKind::StaticBlock;
    parse_in_initializer(node, *member);
    nodes_.push_back(finish(member));
    return;
  }

  const FunctionHead head = parse_method_prefix(*member);
  parse_property_key(*member);
  if (member->is_static && literal_name_of(*member) == names_.prototype) {
    fail(member->position, "A class cannot have a static member named 'prototype'");
  }
  if (member->property_kind != PropertyKind::Value || at(LeftParen)) {
    parse_class_method(node, *member, head);
    if (member->value == node.constructor) return;
  } else {
    parse_field(node, *member);
  }
  if (member->is_private) declare_private_name(*member);
  nodes_.push_back(finish(member));
}

void Parser::parse_class_method(ClassNode& node, PropertyNode& member, FunctionHead head) {
  const bool is_constructor = !member.is_static && literal_name_of(member) == names_.constructor;
  if (is_constructor) {
    if (member.property_kind != PropertyKind::Value) fail(member.position, "A constructor must be a plain method");
    if (node.constructor) fail(member.position, "A class may have only one constructor");
    head.syntax = node.heritage ? FunctionSyntax::DerivedConstructor : FunctionSyntax::BaseConstructor;
  }
  if (member.property_kind == PropertyKind::Value) member.property_kind = PropertyKind::Method;
  FunctionNode* function = parse_function(head);
  member.value = function;
  if (is_constructor) node.constructor = function;
  // The initializer adds the brand that private methods check.
  if (member.is_private) parse_in_initializer(node, member);
}

void Parser::parse_field(ClassNode& node, PropertyNode& member) {
  if (literal_name_of(member) == names_.constructor) fail(member.position, "A field cannot be named 'constructor'");
  member.property_kind = PropertyKind::Field;
  if (member.is_computed) {
    member.key_holder = unit_.atoms->intern(to_utf16(".key" + std::to_string(member.start)));
    scopes_.declare_hidden(member.key_holder);
  }
  parse_in_initializer(node, member);
  expect_semicolon();
}

// Parses whatever part of `member` runs in the class's initializer function, which is made if it is not there yet.
void Parser::parse_in_initializer(ClassNode& node, PropertyNode& member) {
  const FunctionState outer = state_;
  FunctionTree*& tree = member.is_static ? node.static_initializer : node.instance_initializer;
  if (tree) {
    scopes_.reopen(*tree->scope);
    enter_function_state(*tree);
  } else {
    const FunctionHead head{.syntax = FunctionSyntax::FieldInitializer, .start = member.start};
    tree = &begin_function(head, permissions_for(head.syntax));
  }
  if (member.property_kind == PropertyKind::StaticBlock) {
    FunctionNode* block = parse_function({.syntax = FunctionSyntax::StaticBlock, .start = member.start});
    tree->summary.uses_home_object |= block->summary->uses_home_object;
    member.value = block;
  } else if (member.property_kind == PropertyKind::Field && eat(Assign)) {
    member.value = parse_assignment_allowing_in();
  }
  tree->summary.end = lexer_.previous_end();
  scopes_.close_function(*tree);
  state_ = outer;
  scopes_.use_from_inner_function(free_names(), tree->summary.contains_eval);
}

void Parser::declare_private_name(const PropertyNode& member) {
  Atom* name = member.key->as<TextNode>().text;
  if (name->text == u"#constructor") fail(member.position, "A private member cannot be named '#constructor'");
  const VariableKind kind = private_kind_of(member.property_kind);
  Variable* variable = scopes_.find_in_current(name);
  const bool completes_pair = variable && variable->is_static == member.is_static &&
                              ((kind == VariableKind::PrivateGetter && variable->kind == VariableKind::PrivateSetter) ||
                               (kind == VariableKind::PrivateSetter && variable->kind == VariableKind::PrivateGetter));
  if (completes_pair) {
    variable->kind = VariableKind::PrivateAccessors;
  } else {
    variable = &scopes_.declare(name, kind, member.position);
    variable->is_static = member.is_static;
    variable->is_captured = true;
  }
  if (kind == VariableKind::PrivateSetter) scopes_.declare_hidden(unit_.atoms->setter_name(name));
  if (kind != VariableKind::PrivateField) scopes_.declare_hidden(member.is_static ? names_.static_brand : names_.brand);
}

}  // namespace hunch::syntax
