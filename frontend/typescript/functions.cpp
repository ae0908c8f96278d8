// frontend/typescript/functions.cpp: functions and classes.
#include "frontend/typescript/eraser.h"

namespace hunch::typescript {

using enum TokenType;

namespace {

bool is_typescript_modifier(const Token& token) {
  return is_any_word(token, {u"public", u"private", u"protected", u"readonly", u"override"});
}

}  // namespace

struct Eraser::Modifiers {
  bool is_declaration_only = false;  // By `declare` or `abstract`.
  std::optional<uint32_t> accessor_at;
};

Eraser::Effect Eraser::function() {
  tokens_.accept(u"async");
  tokens_.advance();
  tokens_.accept(Star);
  tokens_.accept(Identifier);
  Effect effect = signature_and_body();
  if (effect == Effect::None) end_statement();
  return effect;
}

// Without a body it is an overload.
Eraser::Effect Eraser::signature_and_body() {
  type_parameters();
  parameters();
  annotation();
  if (!tokens_.at(LeftBrace)) return Effect::None;
  block();
  return Effect::Code;
}

void Eraser::parameters() {
  tokens_.expect(LeftParen);
  while (!tokens_.accept(RightParen)) {
    uint32_t start = tokens_.start();
    while (is_typescript_modifier(tokens_.current()) && is_any(tokens_.peek(), {Identifier, LeftBrace, LeftBracket})) {
      if (!is_ambient_) refuse(start, "parameter property", "declare the field, and assign it in the constructor");
      tokens_.advance();
    }
    bool is_receiver = tokens_.at(This);
    tokens_.accept(Ellipsis);
    primary();
    if (tokens_.at(Question)) erase_token();
    annotation();
    if (tokens_.accept(Assign)) assignment();
    if (!tokens_.at(RightParen)) tokens_.expect(Comma);
    if (is_receiver) erase_from(start);
  }
}

void Eraser::class_definition() {
  tokens_.advance();
  if (!tokens_.at(u"implements")) tokens_.accept(Identifier);
  type_parameters();
  if (tokens_.accept(Extends)) {
    primary();
    suffixes();
    uint32_t start = tokens_.start();
    if (tokens_.at_mark('<')) {
      require(types_.arguments());
      erase_from(start);
    }
  }
  uint32_t start_of_interfaces = tokens_.start();
  if (tokens_.accept(u"implements")) {
    require(types_.type_list());
    erase_from(start_of_interfaces);
  }

  tokens_.expect(LeftBrace);
  bool is_field_open = false;
  while (!tokens_.accept(RightBrace)) {
    uint32_t start = tokens_.start();
    Member member = class_member();
    if (member == Member::Nothing) erase_from(start);
    // In `a = b` with `private [c]` on the next line, only the modifier kept them apart.
    if (is_field_open && output_.is_erased(start)) output_.put(start, ';');
    is_field_open = member == Member::Field && tokens_.previous_character() != ';';
  }
}

// Each of these words is a name instead, unless a name follows it.
Eraser::Modifiers Eraser::member_modifiers() {
  Modifiers modifiers;
  Words others = {u"static", u"async", u"get", u"set", u"declare", u"abstract", u"accessor"};
  while (is_typescript_modifier(tokens_.current()) || is_any_word(tokens_.current(), others)) {
    Token next = tokens_.peek();
    bool is_static = tokens_.at(u"static");
    bool is_getter_or_setter = tokens_.at(u"get") || tokens_.at(u"set");
    bool has_name = starts_property_name(next) || (next.type == Star && !is_getter_or_setter) ||
                    (next.type == LeftBrace && is_static);
    if (!has_name || (next.follows_newline && !is_static && !is_getter_or_setter)) break;
    if (tokens_.at(u"declare") || tokens_.at(u"abstract")) modifiers.is_declaration_only = true;
    if (tokens_.at(u"accessor")) modifiers.accessor_at = tokens_.start();
    if (is_typescript_modifier(tokens_.current())) {
      erase_token();
    } else {
      tokens_.advance();
    }
    if (is_getter_or_setter) break;
  }
  return modifiers;
}

Eraser::Member Eraser::class_member() {
  tokens_.check_stack();
  if (tokens_.accept(Semicolon)) return Member::Other;
  Modifiers modifiers = member_modifiers();
  if (modifiers.accessor_at && !modifiers.is_declaration_only && !is_ambient_) {
    refuse(*modifiers.accessor_at, "accessor field", "write a getter and a setter");
  }
  if (tokens_.at(LeftBrace)) {
    block();
    return Member::Other;
  }
  bool is_index_signature =
      tokens_.at(LeftBracket) && tokens_.peek().type == Identifier && tokens_.peek(2).type == Colon;
  if (is_index_signature) {
    require(types_.member());
    if (!tokens_.accept(Comma)) end_statement();
    return Member::Nothing;
  }
  tokens_.accept(Star);
  Token name = tokens_.current();
  property_name();
  if (tokens_.at(Question) || tokens_.at_on_same_line(Not)) erase_token();
  if (!tokens_.at(LeftParen) && !tokens_.at(Less)) {
    field(name);
    return modifiers.is_declaration_only ? Member::Nothing : Member::Field;
  }
  if (signature_and_body() == Effect::Code) return Member::Other;
  end_statement();
  return Member::Nothing;
}

void Eraser::field(const Token& name) {
  annotation();
  if (tokens_.accept(Assign)) {
    assignment();
  } else if (is_any_word(name, {u"get", u"set", u"static"}) && output_.last_erased().end == tokens_.previous_end()) {
    // Without its type, such a name would be a modifier of the next member.
    output_.put(output_.last_erased().start, ';');
  }
  end_statement();
}

}  // namespace hunch::typescript
