// frontend/syntax/parse_accesses.cpp: property accesses and calls of every kind.
#include "frontend/support/text.h"
#include "frontend/syntax/parser.h"

namespace hunch::syntax {
namespace {

using enum TokenType;

void set_read_in_place(Node* node, bool value) {
  if (node->is(NodeKind::Identifier)) node->as<IdentifierNode>().is_read_in_place = value;
}

}  // namespace

// The access turns out to be more than a read, so an `arguments` object before it has to exist.
void Parser::require_real_object(Node* access) {
  if (access->is(NodeKind::OptionalChain)) access = access->as<UnaryNode>().operand;
  if (access->is_member()) set_read_in_place(access->as<MemberNode>().object, false);
}

Node* Parser::parse_suffixes(Node* base, bool allows_calls) {
  ChainBuilder chain{nodes_.size()};
  bool is_optional_chain = false;
  for (Node* node = base;;) {
    const bool is_optional = at(QuestionDot);
    if (is_optional) {
      if (!allows_calls) fail(token().start, "An optional chain cannot follow 'new'");
      is_optional_chain = true;
      advance();
    }
    const bool is_template = at(TemplatePart) || at(TemplateTail);
    const bool is_call = is_template || (allows_calls && at(LeftParen));
    if (!is_optional && !is_call && !at(Dot) && !at(LeftBracket)) {
      node = finish_chain(chain, node);
      return is_optional_chain ? make_unary(NodeKind::OptionalChain, node->start, node) : node;
    }
    // A method stays with its call, which needs the receiver.
    if (!is_call || node->is(NodeKind::Call)) node = extend_chain(chain, node);
    if (is_template) {
      if (is_optional_chain) fail(token().start, "An optional chain cannot tag a template");
      node = parse_tagged_template(node);
    } else if (is_call) {
      node = parse_call(node, is_optional);
    } else {
      node = at(LeftBracket) ? parse_index(node, is_optional) : parse_member(node, is_optional);
    }
  }
}

Node* Parser::parse_member(Node* object, bool is_optional) {
  if (!is_optional) advance();
  const bool is_private = at(PrivateName) && !object->is(NodeKind::Super);
  if (!is_private && !token().is_word()) fail_unexpected();
  auto* node = make<MemberNode>(is_private ? NodeKind::PrivateMember : NodeKind::Member, object->start);
  node->position = token().start;
  node->object = object;
  node->name = token().atom;
  node->is_optional = is_optional;
  if (is_private) make_use(NodeKind::Identifier, node->name, node->position);
  if (node->name == names_.length && !is_optional) set_read_in_place(object, true);
  advance();
  return finish(node);
}

Node* Parser::parse_index(Node* object, bool is_optional) {
  auto* node = make<MemberNode>(NodeKind::Index, object->start);
  node->position = token().start;
  advance();
  node->object = object;
  node->key = parse_expression_allowing_in();
  node->is_optional = is_optional;
  if (!is_optional) set_read_in_place(object, true);
  expect(RightBracket);
  return finish(node);
}

Nodes Parser::parse_arguments() {
  const Override in(allows_in_, true);
  const size_t first = nodes_.size();
  expect(LeftParen);
  while (!at(RightParen)) {
    nodes_.push_back(parse_element());
    if (!eat(Comma)) break;
  }
  expect(RightParen);
  if (!at(Arrow)) report_literal_error();
  return take_nodes(first);
}

Node* Parser::parse_call(Node* callee, bool is_optional) {
  auto* call = make<CallNode>(NodeKind::Call, callee->start);
  call->position = callee->is(NodeKind::Member) || callee->is(NodeKind::Identifier) ? callee->position : token().start;
  call->callee = callee;
  call->is_optional = is_optional;
  call->is_strict = is_strict();
  call->arguments = parse_arguments();
  require_real_object(callee);
  if (callee->is(NodeKind::Identifier) && callee->as<IdentifierNode>().name == names_.eval && !is_optional) {
    call->may_be_eval = true;
    scopes_.note_direct_eval(is_strict());
  } else if (callee->is(NodeKind::Member) && callee->as<MemberNode>().name == names_.apply) {
    const bool is_plain = !is_optional && !callee->as<MemberNode>().object->is(NodeKind::Super);
    if (is_plain && call->arguments.size() == 2 && !call->arguments[0]->is(NodeKind::Spread)) {
      set_read_in_place(call->arguments[1], true);
    }
  }
  return finish(call);
}

// The tag is called with the template, which stands for its strings object, and then the substitutions.
Node* Parser::parse_tagged_template(Node* tag) {
  auto* call = make<CallNode>(NodeKind::Call, tag->start);
  call->position = token().start;
  call->callee = tag;
  require_real_object(tag);
  TemplateNode* strings = parse_template(true);
  const size_t first = nodes_.size();
  nodes_.push_back(strings);
  for (size_t index = 1; index < strings->parts.size(); index += 2) nodes_.push_back(strings->parts[index]);
  call->arguments = take_nodes(first);
  return finish(call);
}

Node* Parser::parse_new() {
  check_stack();
  const uint32_t start = token().start;
  advance();
  if (eat(Dot)) {
    expect_word(names_.target);
    if (!state_.permissions.allows_new_target) fail(start, "'new.target' is allowed only in functions");
    return make_use(NodeKind::NewTarget, names_.new_target, start);
  }
  if ((at(Import) || at(Super)) && lexer_.peek().type == LeftParen) fail_unexpected();
  auto* node = make<CallNode>(NodeKind::New, start);
  node->callee = parse_suffixes(parse_primary(), false);
  if (at(LeftParen)) node->arguments = parse_arguments();
  return finish(node);
}

Node* Parser::parse_super() {
  const uint32_t start = token().start;
  advance();
  if (at(LeftParen) && state_.permissions.allows_super_call) {
    auto* call = make<SuperCallNode>(NodeKind::SuperCall, start);
    call->receiver = make_use(NodeKind::This, names_.this_word, start);
    call->new_target = make_use(NodeKind::NewTarget, names_.new_target, start);
    call->active_function = make_use(NodeKind::Identifier, names_.active_function, start);
    call->arguments = parse_arguments();
    return finish(call);
  }
  if ((!at(Dot) && !at(LeftBracket)) || !state_.permissions.allows_super_property) {
    fail(start, "'super' keyword unexpected here");
  }
  make_use(NodeKind::Identifier, names_.home_object, start);
  return make_use(NodeKind::Super, names_.this_word, start);
}

Node* Parser::parse_import_expression() {
  const uint32_t start = token().start;
  advance();
  if (eat(Dot)) {
    expect_word(names_.meta);
    if (unit_.goal != Goal::Module) fail(start, "Cannot use 'import.meta' outside a module");
    return finish(make<Node>(NodeKind::ImportMeta, start));
  }
  if (!at(LeftParen)) {
    fail(start, unit_.goal == Goal::Module ? "An import statement must be at the top level of a module"
                                           : "Cannot use import statement outside a module");
  }
  auto* call = make<CallNode>(NodeKind::ImportCall, start);
  call->arguments = parse_arguments();
  bool is_valid = call->arguments.size() == 1 || call->arguments.size() == 2;
  for (const Node* argument : call->arguments) is_valid &= !argument->is(NodeKind::Spread);
  if (!is_valid) fail(start, "import() takes a specifier, and perhaps options");
  return finish(call);
}

// A `%name` that is no operation is a global variable, which only builtins can spell.
Node* Parser::parse_intrinsic_call() {
  if (!unit_.source->is_builtin()) fail_unexpected();
  auto* call = make<IntrinsicCallNode>(NodeKind::IntrinsicCall, token().start);
  advance();
  if (!at(Identifier)) fail_unexpected();
  const std::u16string name(token().atom->text);
  advance();
  const std::optional<BuiltinOperation> operation = find_builtin_operation(to_utf8(name));
  if (!operation) return make_use(NodeKind::Identifier, unit_.atoms->intern(u'%' + name), call->start);
  call->operation = *operation;
  call->arguments = parse_arguments();
  return finish(call);
}

}  // namespace hunch::syntax
