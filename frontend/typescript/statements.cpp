// frontend/typescript/statements.cpp: JavaScript's statements, and the semicolons that erasing makes necessary.
#include "frontend/typescript/eraser.h"

namespace hunch::typescript {

using enum TokenType;

void Eraser::program() {
  while (!tokens_.at(End)) listed_statement();
}

bool Eraser::could_continue_expression() const {
  return is_any(tokens_.current(), {LeftParen, LeftBracket, TemplatePart, TemplateTail, Plus, Minus, Less}) ||
         tokens_.at_mark('/');
}

Eraser::Effect Eraser::listed_statement() {
  uint32_t start = tokens_.start();
  if (statement() == Effect::Code) return Effect::Code;
  erase_from(start);
  // The statement before may have had no semicolon.
  if (could_continue_expression()) output_.put(start, ';');
  return Effect::None;
}

void Eraser::nested_statement() {
  uint32_t start = tokens_.start();
  if (statement() == Effect::Code) return;
  erase_from(start);
  output_.put(start, ';');
}

// The caller erases one that has no effect.
Eraser::Effect Eraser::statement() {
  tokens_.check_stack();
  if (std::optional<Effect> effect = declaration()) return *effect;
  bool is_module_syntax = tokens_.at(Import) && !is_any(tokens_.peek(), {LeftParen, Dot});
  if (is_module_syntax) return import_declaration();
  if (tokens_.at(Export)) return export_declaration();
  code_statement();
  return Effect::Code;
}

void Eraser::code_statement() {
  switch (tokens_.current().type) {
    case Semicolon: return tokens_.advance();
    case LeftBrace: return block();
    case If: return if_statement();
    case For: return for_statement();
    case Switch: return switch_statement();
    case Try: return try_statement();
    case While:
    case With: parenthesized_head(); return nested_statement();
    case Do:
      tokens_.advance();
      nested_statement();
      parenthesized_head();
      tokens_.accept(Semicolon);
      return;
    case Return:
    case Throw:
    case Break:
    case Continue:
    case Debugger:
      end_of_restricted_word_ = tokens_.current().end;
      tokens_.advance();
      if (!tokens_.current().follows_newline && !is_any(tokens_.current(), {Semicolon, RightBrace, End})) expression();
      return end_statement();
    default: break;
  }
  if (tokens_.at(Identifier) && tokens_.peek().type == Colon) {
    tokens_.advance();
    tokens_.advance();
    return nested_statement();
  }
  expression();
  end_statement();
}

void Eraser::block() {
  tokens_.expect(LeftBrace);
  while (!tokens_.accept(RightBrace)) listed_statement();
}

// Such as `while (x)`.
void Eraser::parenthesized_head() {
  tokens_.advance();
  tokens_.expect(LeftParen);
  expression();
  tokens_.expect(RightParen);
}

void Eraser::if_statement() {
  do {
    parenthesized_head();
    nested_statement();
    if (!tokens_.accept(Else)) return;
  } while (tokens_.at(If));
  nested_statement();
}

void Eraser::for_statement() {
  tokens_.advance();
  tokens_.accept(u"await");
  tokens_.expect(LeftParen);
  bool is_named_using =
      tokens_.at(u"using") && is_word(tokens_.peek(), u"of") && !is_any(tokens_.peek(2), {Assign, Colon});
  if (at_variables() && !is_named_using) {
    variables({.allows_in = false});
  } else if (!tokens_.at(Semicolon)) {
    expression({.allows_in = false});
  }
  if (tokens_.accept(In) || tokens_.accept(u"of")) {
    expression();
  } else {
    tokens_.expect(Semicolon);
    if (!tokens_.at(Semicolon)) expression();
    tokens_.expect(Semicolon);
    if (!tokens_.at(RightParen)) expression();
  }
  tokens_.expect(RightParen);
  nested_statement();
}

void Eraser::switch_statement() {
  parenthesized_head();
  tokens_.expect(LeftBrace);
  while (!tokens_.accept(RightBrace)) {
    if (tokens_.accept(Case)) {
      expression({.awaits_colon = true});
      tokens_.expect(Colon);
    } else if (tokens_.accept(Default)) {
      tokens_.expect(Colon);
    } else {
      listed_statement();
    }
  }
}

void Eraser::try_statement() {
  tokens_.advance();
  block();
  if (tokens_.accept(Catch)) {
    if (tokens_.at(LeftParen)) parameters();
    block();
  }
  if (tokens_.accept(Finally)) block();
}

bool Eraser::at_variables() {
  if (tokens_.at(Var) || tokens_.at(Const)) return true;
  if (tokens_.at(u"let")) return is_any(tokens_.peek(), {Identifier, LeftBracket, LeftBrace});
  int distance = tokens_.at(u"await") && is_word(tokens_.peek(), u"using") ? 2 : 1;
  if (distance == 1 && !tokens_.at(u"using")) return false;
  Token name = tokens_.peek(distance);
  return name.type == Identifier && !name.follows_newline && !is_any_word(name, {u"as", u"satisfies"});
}

void Eraser::variables(Context context) {
  tokens_.accept(u"await");
  tokens_.advance();
  do {
    primary();
    if (tokens_.at_on_same_line(Not)) erase_token();
    annotation();
    if (tokens_.accept(Assign)) assignment(context);
  } while (tokens_.accept(Comma));
}

void Eraser::end_statement() {
  if (tokens_.accept(Semicolon) || tokens_.at(RightBrace) || tokens_.at(End)) return;
  if (!tokens_.current().follows_newline) tokens_.fail_here();
  // In `a as T` with `(b)` on the next line, only the type kept them apart.
  Output::Range erased = output_.last_erased();
  if (erased.end == tokens_.previous_end() && could_continue_expression()) output_.put(erased.start, ';');
}

}  // namespace hunch::typescript
