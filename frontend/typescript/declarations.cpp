// frontend/typescript/declarations.cpp: declarations, imports and exports, and which of them exist at run time.
#include <utility>

#include "frontend/typescript/eraser.h"

namespace hunch::typescript {

using enum TokenType;

// Empty if no declaration starts here.
std::optional<Eraser::Effect> Eraser::declaration() {
  uint32_t start = tokens_.start();
  if (tokens_.at(Const) && tokens_.peek().type == Enum) tokens_.advance();
  if (tokens_.at(Enum)) {
    enumeration(start);
    return Effect::None;
  }
  if (at_variables()) {
    variables({});
    end_statement();
    return Effect::Code;
  }
  if (tokens_.at(Function)) return function();
  if (tokens_.at(Class)) {
    class_definition();
    return Effect::Code;
  }

  // These words start a declaration only if it goes on in the same line.
  Words starters = {u"abstract", u"async", u"declare", u"global", u"interface", u"module", u"namespace", u"type"};
  if (!is_any_word(tokens_.current(), starters)) return {};
  Token next = tokens_.peek();
  if (is_ambient_ && tokens_.at(u"global") && next.type == LeftBrace) {
    name_space();
    return Effect::None;
  }
  if (next.follows_newline) return {};
  if (tokens_.at(u"async") && next.type == Function) return function();
  if (tokens_.at(u"abstract") && next.type == Class) {
    erase_token();
    class_definition();
    return Effect::Code;
  }
  if (at_ambient_declaration()) {
    bool was_ambient = std::exchange(is_ambient_, true);
    tokens_.advance();
    if (!declaration()) tokens_.fail_here();
    is_ambient_ = was_ambient;
  } else if (tokens_.at(u"type") && next.type == Identifier) {
    type_alias();
  } else if (tokens_.at(u"interface") && next.type == Identifier) {
    interface();
  } else if (is_any_word(tokens_.current(), {u"module", u"namespace"}) && is_any(next, {Identifier, String})) {
    // `module as any` is an expression.
    if (is_any_word(next, {u"as", u"satisfies"})) return {};
    name_space();
  } else {
    return {};
  }
  return Effect::None;
}

bool Eraser::at_ambient_declaration() {
  if (!tokens_.at(u"declare")) return false;
  Token next = tokens_.peek();
  return is_any(next, {Var, Const, Function, Class, Enum}) ||
         is_any_word(next, {u"abstract", u"async", u"global", u"interface", u"let", u"module", u"namespace", u"type"});
}

void Eraser::type_alias() {
  tokens_.advance();
  tokens_.advance();
  if (tokens_.at(Less)) require(types_.parameters());
  tokens_.expect(Assign);
  require(types_.type());
  end_statement();
}

void Eraser::interface() {
  tokens_.advance();
  tokens_.advance();
  if (tokens_.at(Less)) require(types_.parameters());
  if (tokens_.accept(Extends)) require(types_.type_list());
  require(types_.object());
}

void Eraser::enumeration(uint32_t start) {
  if (!is_ambient_) refuse(start, "enum", "use an object with `as const`");
  tokens_.advance();
  tokens_.expect(Identifier);
  object_literal();
}

// `namespace A.B {...}`, `module "a" {...}` or `global {...}`.
void Eraser::name_space() {
  uint32_t start = tokens_.start();
  bool is_global = tokens_.at(u"global");
  tokens_.advance();
  if (tokens_.accept(String)) {
    if (!tokens_.at(LeftBrace)) return end_statement();
  } else if (!is_global) {
    require(types_.type());
  }
  tokens_.expect(LeftBrace);
  // The statements need no erasing of their own, as the whole of it goes.
  while (!tokens_.accept(RightBrace)) {
    if (tokens_.accept(Semicolon)) continue;
    bool was_in_namespace = std::exchange(is_in_namespace_, true);
    Effect effect = statement();
    is_in_namespace_ = was_in_namespace;
    if (effect == Effect::Code && !is_ambient_) refuse(start, "namespace declaration", "it may hold only types");
  }
}

Eraser::Effect Eraser::import_declaration() {
  uint32_t start = tokens_.start();
  tokens_.advance();
  // `import type from "a"` imports something called `type`.
  bool is_type_only = false;
  if (tokens_.at(u"type")) {
    Token next = tokens_.peek();
    bool is_name = is_any(next, {Comma, Assign}) || (is_word(next, u"from") && tokens_.peek(2).type == String);
    is_type_only = !is_name;
    if (is_type_only) tokens_.advance();
  }
  if (tokens_.at(Identifier) && tokens_.peek().type == Assign) {
    if (!is_type_only && !is_ambient_ && !is_in_namespace_)
      refuse(start, "import equals declaration", "use `import` or `const`");
    tokens_.advance();
    tokens_.advance();
    assignment();
    end_statement();
    return Effect::None;
  }
  while (!tokens_.at(String)) {
    if (tokens_.at(LeftBrace)) {
      specifiers();
    } else if (!tokens_.accept(Identifier) && !tokens_.accept(Star)) {
      tokens_.expect(Comma);
    }
  }
  module_source();
  return is_type_only ? Effect::None : Effect::Code;
}

Eraser::Effect Eraser::export_declaration() {
  uint32_t start = tokens_.start();
  tokens_.advance();
  if (tokens_.accept(Default)) return export_default();
  if (tokens_.accept(Assign)) {
    if (!is_ambient_) refuse(start, "export assignment", "use `module.exports =` or `export default`");
    assignment();
    end_statement();
    return Effect::None;
  }
  if (tokens_.at(Import)) {
    bool is_type_only = is_word(tokens_.peek(), u"type") && tokens_.peek(2).type == Identifier;
    if (!is_type_only && !is_ambient_) refuse(start, "import equals declaration", "use `import` or `const`");
    return import_declaration();
  }
  if (tokens_.accept(u"as")) {
    tokens_.expect(u"namespace");
    tokens_.expect(Identifier);
    end_statement();
    return Effect::None;
  }
  bool is_type_only = tokens_.at(u"type") && is_any(tokens_.peek(), {LeftBrace, Star});
  if (is_type_only) tokens_.advance();
  if (tokens_.at(LeftBrace)) {
    specifiers();
  } else if (tokens_.accept(Star)) {
    if (tokens_.accept(u"as")) tokens_.advance();
  } else {
    std::optional<Effect> effect = declaration();
    if (!effect) tokens_.fail_here();
    return *effect;
  }
  if (tokens_.accept(u"from")) {
    module_source();
  } else {
    end_statement();
  }
  return is_type_only ? Effect::None : Effect::Code;
}

Eraser::Effect Eraser::export_default() {
  bool may_be_declaration = is_any(tokens_.current(), {Function, Class}) ||
                            is_any_word(tokens_.current(), {u"abstract", u"async", u"interface"});
  if (may_be_declaration) {
    if (std::optional<Effect> effect = declaration()) return *effect;
  }
  assignment();
  end_statement();
  return Effect::Code;
}

// `{a, b as c, type D, type E as F}`. As `type` and `as` can be names too, the count of words tells which is meant.
void Eraser::specifiers() {
  tokens_.expect(LeftBrace);
  while (!tokens_.accept(RightBrace)) {
    uint32_t start = tokens_.start();
    bool starts_with_type = tokens_.at(u"type");
    int count = 0;
    for (; tokens_.current().is_word() || tokens_.at(String); count++) tokens_.advance();
    if (!tokens_.at(RightBrace)) tokens_.expect(Comma);
    if (starts_with_type && (count == 2 || count == 4)) erase_from(start);
  }
}

void Eraser::module_source() {
  tokens_.expect(String);
  if (tokens_.at(With) || tokens_.at_on_same_line(u"assert")) {
    tokens_.advance();
    object_literal();
  }
  end_statement();
}

}  // namespace hunch::typescript
