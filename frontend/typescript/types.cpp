#include "frontend/typescript/types.h"

namespace hunch::typescript {

using enum TokenType;

static bool is_primitive(const Token& token) {
  return is_any_word(token, {u"any", u"bigint", u"boolean", u"never", u"number", u"object", u"string", u"symbol",
                             u"undefined", u"unknown"});
}

template <class Item>
bool Types::list_until(TokenType closer, Item item) {
  while (!tokens_.accept(closer)) {
    if (!item()) return false;
    if (!tokens_.accept(Comma)) return tokens_.accept(closer);
  }
  return true;
}

void Types::fail() const {
  if (too_deep_at_ == tokens_.start()) syntax::fail_for_stack(tokens_.start());
  tokens_.fail_here();
}

bool Types::type(Conditional conditional) {
  if (tokens_.is_stack_full()) {
    too_deep_at_ = tokens_.start();
    return false;
  }
  // A chain of conditional types goes on in its last branch.
  while (true) {
    if (starts_function()) return function();
    if (!union_or_intersection(conditional)) return false;
    if (conditional == Conditional::Forbidden || !tokens_.at_on_same_line(Extends)) return true;
    tokens_.advance();
    if (!type(Conditional::Forbidden) || !tokens_.accept(Question) || !type() || !tokens_.accept(Colon)) return false;
  }
}

bool Types::return_type() {
  if (!tokens_.at(Identifier) && !tokens_.at(This)) return type();
  Token next = tokens_.peek();
  if (next.follows_newline) return type();
  bool asserts = tokens_.at(u"asserts") && is_any(next, {Identifier, This}) && !is_word(next, u"is");
  if (!asserts && !is_word(next, u"is")) return type();
  if (asserts) tokens_.advance();
  tokens_.advance();
  if (!tokens_.at_on_same_line(u"is")) return true;
  tokens_.advance();
  return type();
}

bool Types::type_list() {
  do {
    if (!type()) return false;
  } while (tokens_.accept(Comma));
  return true;
}

// A `(` starts a function's parameters if what follows could not be a type in parentheses.
bool Types::starts_function() {
  if (tokens_.at(Less) || tokens_.at(New)) return true;
  if (tokens_.at(u"abstract")) return tokens_.peek().type == New;
  if (!tokens_.at(LeftParen)) return false;
  uint32_t before = tokens_.previous_end();
  tokens_.advance();
  bool is_function = tokens_.at(RightParen) || tokens_.at(Ellipsis);
  if (!is_function && binding()) {
    is_function =
        is_any(tokens_.current(), {Colon, Comma, Question}) || (tokens_.accept(RightParen) && tokens_.at(Arrow));
  }
  tokens_.seek(before);
  return is_function;
}

bool Types::function() {
  tokens_.accept(u"abstract");
  tokens_.accept(New);
  return function_parameters() && tokens_.accept(Arrow) && return_type();
}

bool Types::function_parameters() {
  if (tokens_.at(Less) && !parameters()) return false;
  return tokens_.accept(LeftParen) && list_until(RightParen, [this] {
           tokens_.accept(Ellipsis);
           if (!binding()) return false;
           tokens_.accept(Question);
           return !tokens_.accept(Colon) || type();
         });
}

// A parameter's name or pattern.
bool Types::binding() {
  if (tokens_.is_stack_full()) return false;
  if (tokens_.accept(LeftBracket)) {
    return list_until(RightBracket, [this] {
      tokens_.accept(Ellipsis);
      return tokens_.at(Comma) || binding();
    });
  }
  if (tokens_.accept(LeftBrace)) {
    return list_until(RightBrace, [this] {
      tokens_.accept(Ellipsis);
      return property_name() && (!tokens_.accept(Colon) || binding());
    });
  }
  return tokens_.accept(Identifier) || tokens_.accept(This);
}

// A computed one can only be a literal, or a name such as `Symbol.iterator`.
bool Types::property_name() {
  bool is_computed = tokens_.accept(LeftBracket);
  do {
    bool is_name = starts_property_name(tokens_.current()) && !tokens_.at(LeftBracket);
    if (!is_name) return false;
    tokens_.advance();
  } while (is_computed && tokens_.accept(Dot));
  return !is_computed || tokens_.accept(RightBracket);
}

bool Types::union_or_intersection(Conditional conditional) {
  do {
    tokens_.accept(BitOr);
    tokens_.accept(BitAnd);
    if (starts_function()) return function();
    if (!operand(conditional)) return false;
  } while (tokens_.at(BitOr) || tokens_.at(BitAnd));
  return true;
}

bool Types::operand(Conditional conditional) {
  while (is_any_word(tokens_.current(), {u"keyof", u"readonly", u"unique"})) tokens_.advance();
  if (tokens_.at(u"infer") && tokens_.peek().type == Identifier) {
    tokens_.advance();
    tokens_.advance();
    if (!tokens_.accept(Extends)) return true;
    if (!type(Conditional::Forbidden)) return false;
    // Then that was no constraint, but the test of a conditional type.
    bool is_test = conditional == Conditional::Allowed && tokens_.accept(Question);
    return !is_test || (type() && tokens_.accept(Colon) && type());
  }
  if (!primary()) return false;
  while (tokens_.at_on_same_line(LeftBracket)) {
    tokens_.advance();
    if (!tokens_.at(RightBracket) && !type()) return false;
    if (!tokens_.accept(RightBracket)) return false;
  }
  return true;
}

bool Types::primary() {
  switch (tokens_.current().type) {
    case LeftParen: tokens_.advance(); return type() && tokens_.accept(RightParen);
    case LeftBracket: return tuple();
    case LeftBrace: return object();
    case TemplatePart: return template_literal();
    case Minus: tokens_.advance(); return tokens_.accept(Number) || tokens_.accept(BigInt);
    case TypeOf: tokens_.advance(); return tokens_.at(Import) ? import_type() : reference();
    case Import: return import_type();
    case Identifier:
      // These take no arguments, so `a as number < b` is a comparison.
      if (!is_primitive(tokens_.current()) || tokens_.peek().type == Dot) return reference();
      [[fallthrough]];
    case String:
    case Number:
    case BigInt:
    case TemplateTail:
    case True:
    case False:
    case Null:
    case Void:
    case This:
    case Const: tokens_.advance(); return true;
    default: return false;
  }
}

// `a.b.C<D>`
bool Types::reference() {
  do {
    if (!tokens_.current().is_word() && !tokens_.at(PrivateName)) return false;
    tokens_.advance();
  } while (tokens_.accept(Dot));
  bool has_arguments = tokens_.at_on_same_line(Less) || tokens_.at_on_same_line(ShiftLeft);
  return !has_arguments || arguments();
}

bool Types::import_type() {
  tokens_.advance();
  if (!tokens_.accept(LeftParen) || !list_until(RightParen, [this] { return type(); })) return false;
  if (tokens_.accept(Dot)) return reference();
  return !tokens_.at_on_same_line(Less) || arguments();
}

bool Types::template_literal() {
  while (tokens_.accept(TemplatePart)) {
    if (!type() || !tokens_.at(RightBrace)) return false;
    tokens_.rescan_as_template();
  }
  return tokens_.accept(TemplateTail);
}

// `[A, B?, ...C]` or `[a: A, b?: B]`
bool Types::tuple() {
  tokens_.advance();
  return list_until(RightBracket, [this] {
    tokens_.accept(Ellipsis);
    if (tokens_.current().is_word()) {
      uint32_t before = tokens_.previous_end();
      tokens_.advance();
      tokens_.accept(Question);
      bool is_label = tokens_.accept(Colon);
      if (!is_label) tokens_.seek(before);
    }
    if (!type()) return false;
    tokens_.accept(Question);
    return true;
  });
}

bool Types::object() {
  if (!tokens_.accept(LeftBrace)) return false;
  while (!tokens_.accept(RightBrace)) {
    if (!member()) return false;
    bool is_ended = tokens_.accept(Semicolon) || tokens_.accept(Comma);
    if (!is_ended && !tokens_.at(RightBrace) && !tokens_.current().follows_newline) return false;
  }
  return true;
}

bool Types::member() {
  auto accept_sign = [this] { return tokens_.accept(Plus) || tokens_.accept(Minus); };
  accept_sign();
  while (is_any_word(tokens_.current(), {u"readonly", u"get", u"set"}) && starts_property_name(tokens_.peek()))
    tokens_.advance();
  bool is_call = tokens_.at(LeftParen) || tokens_.at(Less);
  if (!is_call && !(tokens_.at(LeftBracket) ? bracketed_key() : property_name())) return false;
  accept_sign();
  tokens_.accept(Question);
  bool is_method = tokens_.at(LeftParen) || tokens_.at(Less);
  if (is_method && !function_parameters()) return false;
  if (!tokens_.accept(Colon)) return true;
  return is_method ? return_type() : type();
}

// `[key: K]`, `[K in T as U]` or a computed name.
bool Types::bracketed_key() {
  tokens_.advance();
  if (tokens_.at(Identifier) && is_any(tokens_.peek(), {Colon, In})) {
    tokens_.advance();
    tokens_.advance();
  }
  if (!type()) return false;
  if (tokens_.accept(u"as") && !type()) return false;
  tokens_.accept(Comma);
  return tokens_.accept(RightBracket);
}

bool Types::arguments() {
  uint32_t start = tokens_.start();
  if (auto known = ends_of_arguments_.find(start); known != ends_of_arguments_.end()) {
    if (known->second != 0) tokens_.seek(known->second);
    return known->second != 0;
  }
  depth_of_arguments_++;
  bool fits = tokens_.accept_mark('<') && type_list() && tokens_.accept_mark('>');
  depth_of_arguments_--;
  if (depth_of_arguments_ > 0) ends_of_arguments_[start] = fits ? tokens_.previous_end() : 0;
  return fits;
}

bool Types::parameters() {
  if (!tokens_.accept(Less)) return false;
  do {
    auto at_modifier = [this] { return tokens_.at(Const) || tokens_.at(In) || tokens_.at(u"out"); };
    while (at_modifier() && is_any(tokens_.peek(), {Identifier, In, Const})) tokens_.advance();
    if (!tokens_.accept(Identifier)) return false;
    if (tokens_.accept(Extends) && !type()) return false;
    if (tokens_.accept(Assign) && !type()) return false;
  } while (tokens_.accept(Comma) && !tokens_.at_mark('>'));
  return tokens_.accept_mark('>');
}

}  // namespace hunch::typescript
