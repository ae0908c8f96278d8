// frontend/syntax/parse_literals.cpp: primary expressions.
#include "frontend/regexp/parser.h"
#include "frontend/syntax/characters.h"
#include "frontend/syntax/parser.h"

namespace hunch::syntax {
namespace {

using enum TokenType;

bool starts_property_key(const Token& token) {
  return token.is_word() || token.type == String || token.type == Number || token.type == BigInt ||
         token.type == LeftBracket || token.type == PrivateName;
}

std::u16string with_line_feeds_only(std::u16string_view text) {
  std::u16string result;
  for (size_t index = 0; index < text.size(); ++index) {
    if (text.substr(index).starts_with(u"\r\n")) ++index;
    result += text[index] == '\r' ? u'\n' : text[index];
  }
  return result;
}

}  // namespace

Node* Parser::parse_primary() {
  const uint32_t start = token().start;
  switch (token().type) {
    case Identifier: return parse_identifier_or_async();
    case This: advance(); return make_use(NodeKind::This, names_.this_word, start);
    case Null: advance(); return finish(make<Node>(NodeKind::Null, start));
    case True: advance(); return finish(make<Node>(NodeKind::True, start));
    case False: advance(); return finish(make<Node>(NodeKind::False, start));
    case Number:
    case BigInt:
    case String: return parse_literal();
    case TemplatePart:
    case TemplateTail: return parse_template(false);
    case LeftParen: return parse_parenthesized();
    case LeftBracket: return parse_array();
    case LeftBrace: return parse_object();
    case Function: return parse_function_expression();
    case Class: return parse_class(false);
    case New: return parse_new();
    case Super: return parse_super();
    case Import: return parse_import_expression();
    case Percent: return parse_intrinsic_call();
    case Slash: return parse_regexp();
    case CompoundAssign:
      if (token().operation == Slash) return parse_regexp();
      [[fallthrough]];
    default: fail_unexpected();
  }
}

Node* Parser::parse_identifier_or_async() {
  Atom* name = token().atom;
  const uint32_t start = token().start;
  if (at_word(names_.async)) {
    if (at_async_function()) return parse_function_expression();
    const Token next = lexer_.peek();
    if (next.type == Identifier && !next.follows_newline && lexer_.peek(2).type == Arrow) {
      advance();
      advance();
      return make<Node>(NodeKind::ArrowHead, start);
    }
  }
  if (name->reserved != Reserved::Never) check_identifier(name, start);
  advance();
  return make_use(NodeKind::Identifier, name, start);
}

Node* Parser::parse_parenthesized() {
  const Override in(allows_in_, true);
  const uint32_t start = token().start;
  const size_t first = nodes_.size();
  std::optional<Token> parameters_only;
  advance();
  do {
    if (at(RightParen) || at(Ellipsis)) parameters_only = token();
    if (!at(RightParen)) nodes_.push_back(parse_element());
  } while (eat(Comma));
  expect(RightParen);
  if (at(Arrow)) {
    nodes_.resize(first);
    return make<Node>(NodeKind::ArrowHead, start);
  }
  if (parameters_only) {
    lexer_.seek(parameters_only->start);
    fail_unexpected();
  }
  report_literal_error();
  Node* node = nodes_.back();
  if (nodes_.size() - first == 1) {
    nodes_.pop_back();
  } else {
    node = finish(make<ListNode>(NodeKind::Sequence, start));
    node->as<ListNode>().items = take_nodes(first);
  }
  node->is_parenthesized = true;
  return node;
}

Node* Parser::parse_literal() {
  const uint32_t start = token().start;
  if (token().is_sloppy_only && is_strict()) {
    fail(start, at(String) ? "Octal escapes are not allowed in strict mode"
                           : "Numbers with a leading 0 are not allowed in strict mode");
  }
  Node* node = nullptr;
  if (at(Number)) {
    node = make<NumberNode>(NodeKind::Number, start);
    node->as<NumberNode>().value = token().number;
  } else {
    Atom* text = keeps_tree_ ? unit_.atoms->intern(token().text) : names_.empty;
    node = make_text(at(String) ? NodeKind::String : NodeKind::BigInt, start, text);
  }
  advance();
  return finish(node);
}

Node* Parser::parse_regexp() {
  lexer_.rescan_as_regexp();
  auto* node = make<RegExpNode>(NodeKind::RegExp, token().start);
  node->pattern = unit_.atoms->intern(token().text);
  node->flags = token().atom;
  if (auto error = check_regexp_syntax(node->pattern->text, node->flags->text, limit_.lowest_address)) {
    fail(node->start, error->c_str());
  }
  advance();
  return finish(node);
}

TemplateNode* Parser::parse_template(bool is_tagged) {
  auto* node = make<TemplateNode>(NodeKind::Template, token().start);
  const size_t first = nodes_.size();
  std::vector<Node*> raw_strings;
  for (;;) {
    const bool is_last = at(TemplateTail);
    const uint32_t start = token().start;
    if (token().is_sloppy_only) {
      if (!is_tagged) fail(start, "Invalid escape sequence in a template");
      nodes_.push_back(make<Node>(NodeKind::Null, start));
    } else {
      Atom* text = keeps_tree_ ? unit_.atoms->intern(token().text) : names_.empty;
      nodes_.push_back(make_text(NodeKind::String, start, text));
    }
    if (is_tagged) {
      const std::u16string text = with_line_feeds_only(lexer_.slice(start + 1, token().end - (is_last ? 1 : 2)));
      raw_strings.push_back(make_text(NodeKind::String, start, unit_.atoms->intern(text)));
    }
    advance();
    if (is_last) break;
    nodes_.push_back(parse_expression_allowing_in());
    if (!at(RightBrace)) fail_unexpected();
    lexer_.rescan_as_template();
  }
  node->parts = take_nodes(first);
  node->raw_strings = arena_.copy(raw_strings.data(), raw_strings.size());
  return finish(node);
}

Node* Parser::parse_element() {
  const uint32_t start = token().start;
  if (eat(Ellipsis)) return make_unary(NodeKind::Spread, start, parse_assignment_or_pattern());
  return parse_assignment_or_pattern();
}

Node* Parser::parse_array() {
  const Override in(allows_in_, true);
  auto* array = make<ListNode>(NodeKind::Array, token().start);
  const size_t first = nodes_.size();
  advance();
  while (!at(RightBracket)) {
    nodes_.push_back(at(Comma) ? make<Node>(NodeKind::Elision, token().start) : parse_element());
    array->has_trailing_comma = eat(Comma);
    if (!array->has_trailing_comma) break;
  }
  expect(RightBracket);
  array->items = take_nodes(first);
  return finish(array);
}

Node* Parser::parse_object() {
  const Override in(allows_in_, true);
  auto* object = make<ListNode>(NodeKind::Object, token().start);
  const size_t first = nodes_.size();
  bool has_prototype = false;
  advance();
  while (!at(RightBrace)) {
    nodes_.push_back(at(Ellipsis) ? parse_element() : parse_object_property(has_prototype));
    object->has_trailing_comma = eat(Comma);
    if (!object->has_trailing_comma) break;
  }
  expect(RightBrace);
  object->items = take_nodes(first);
  return finish(object);
}

// Parses `async`, `*`, `get` or `set`. Any of them makes the property a method or an accessor.
FunctionHead Parser::parse_method_prefix(PropertyNode& property) {
  FunctionHead head{.syntax = FunctionSyntax::Method, .start = token().start};
  if (at_word(names_.async)) {
    const Token next = lexer_.peek();
    head.is_async = !next.follows_newline && (starts_property_key(next) || next.type == Star);
    if (head.is_async) advance();
  } else if ((at_word(names_.get) || at_word(names_.set)) && starts_property_key(lexer_.peek())) {
    const bool is_getter = at_word(names_.get);
    head.syntax = is_getter ? FunctionSyntax::Getter : FunctionSyntax::Setter;
    property.property_kind = is_getter ? PropertyKind::Getter : PropertyKind::Setter;
    advance();
    return head;
  }
  head.is_generator = eat(Star);
  if (head.is_async || head.is_generator) property.property_kind = PropertyKind::Method;
  return head;
}

void Parser::parse_property_key(PropertyNode& property) {
  property.position = token().start;
  if (token().is_word() || at(PrivateName)) {
    property.is_private = at(PrivateName);
    property.key = make_text(NodeKind::String, token().start, token().atom);
    advance();
  } else if (eat(LeftBracket)) {
    property.is_computed = true;
    property.key = parse_assignment_allowing_in();
    expect(RightBracket);
  } else if (starts_property_key(token())) {
    const Override keeps(keeps_tree_, true);
    property.key = parse_literal();
  } else {
    fail_unexpected();
  }
}

Node* Parser::parse_object_property(bool& has_prototype) {
  auto* property = make<PropertyNode>(NodeKind::Property, token().start);
  const FunctionHead head = parse_method_prefix(*property);
  const bool may_be_shorthand = at(Identifier);
  if (at(PrivateName)) fail_unexpected();
  parse_property_key(*property);
  Node* key = property->key;
  Atom* name = !property->is_computed && key->is(NodeKind::String) ? key->as<TextNode>().text : nullptr;
  auto defer_error = [&](const char* message, uint32_t position) {
    if (!literal_error_.message) literal_error_ = {message, position};
  };

  if (property->property_kind != PropertyKind::Value || at(LeftParen)) {
    if (property->property_kind == PropertyKind::Value) property->property_kind = PropertyKind::Method;
    property->value = parse_function(head);
  } else if (eat(Colon)) {
    if (name == names_.proto) {
      if (has_prototype) defer_error("An object literal can set __proto__ only once", key->start);
      has_prototype = true;
      property->property_kind = PropertyKind::Prototype;
    }
    property->value = parse_assignment_or_pattern();
  } else {
    if (!may_be_shorthand) fail_unexpected();
    check_identifier(name, key->start);
    property->value = make_use(NodeKind::Identifier, name, key->start);
    if (at(Assign)) {
      defer_error("Invalid shorthand property initializer", token().start);
      property->value = parse_assignment_to(property->value);
    }
  }
  return finish(property);
}

}  // namespace hunch::syntax
