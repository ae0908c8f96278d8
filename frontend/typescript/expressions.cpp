// frontend/typescript/expressions.cpp: expressions, in which `<`, `?` and `:` may or may not start a type.
#include "frontend/typescript/eraser.h"

namespace hunch::typescript {

using enum TokenType;

namespace {

// From the loosest to the tightest. Operators looser than comparisons need not be told apart.
enum class Precedence : uint8_t { NoOperator, Loose, Comparison, Shift, Sum, Product, Power, Operand };

Precedence precedence_of(TokenType type) {
  switch (type) {
    case Coalesce:
    case Or:
    case And:
    case BitOr:
    case BitXor:
    case BitAnd:
    case Equal:
    case NotEqual:
    case StrictEqual:
    case StrictNotEqual: return Precedence::Loose;
    case Less:
    case LessEqual:
    case Greater:
    case GreaterEqual:
    case In:
    case InstanceOf: return Precedence::Comparison;
    case ShiftLeft:
    case ShiftRight:
    case ShiftRightUnsigned: return Precedence::Shift;
    case Plus:
    case Minus: return Precedence::Sum;
    case Star:
    case Slash:
    case Percent: return Precedence::Product;
    case Power: return Precedence::Power;
    default: return Precedence::NoOperator;
  }
}

bool is_prefix_operator(const Token& token) {
  return is_any(token, {Not, BitNot, Plus, Minus, Increment, Decrement, TypeOf, Void, Delete});
}

bool is_assertion_word(const Token& token) { return is_any_word(token, {u"as", u"satisfies"}); }

bool starts_regexp(const Token& token) {
  return token.type == Slash || (token.type == CompoundAssign && token.operation == Slash);
}

bool starts_expression(const Token& token) {
  return is_prefix_operator(token) || starts_regexp(token) ||
         is_any(token, {Identifier, PrivateName, Number,    BigInt, String,   TemplatePart, TemplateTail,
                        LeftParen,  LeftBracket, LeftBrace, Less,   Function, Class,        New,
                        Import,     This,        Super,     Null,   True,     False});
}

// Whether `f<T>` before this token has type arguments, and is not two comparisons.
bool may_follow_type_arguments(const Token& token) {
  if (is_any(token, {LeftParen, TemplatePart, TemplateTail})) return true;
  if (is_any(token, {Plus, Minus, Less, Greater})) return false;
  bool is_operator = precedence_of(token.type) != Precedence::NoOperator || is_assertion_word(token);
  return token.follows_newline || is_operator || !starts_expression(token);
}

}  // namespace

void Eraser::expression(Context context) {
  do {
    assignment(context);
  } while (tokens_.accept(Comma));
}

// What follows `=`, `yield` and the `:` of a conditional is read by the loop, so that long chains need no stack.
void Eraser::assignment(Context context) {
  tokens_.check_stack();
  while (true) {
    if (tokens_.at(u"yield")) {
      Token next = tokens_.peek();
      if (next.follows_newline || next.type == Star || starts_expression(next)) {
        end_of_restricted_word_ = tokens_.current().end;
        tokens_.advance();
        if (next.follows_newline) return;
        tokens_.accept(Star);
        continue;
      }
    }
    Start start = arrow_or_start(context);
    if (start == Start::WholeArrow) return;
    if (start == Start::Operand) {
      suffixes();
    } else {
      unary();
    }
    binary_operations(context);
    if (tokens_.at(Question) && !at_optional_mark()) {
      tokens_.advance();
      assignment({.awaits_colon = true});
      tokens_.expect(Colon);
    } else if (!tokens_.accept(Assign) && !tokens_.accept(CompoundAssign)) {
      return;
    }
  }
}

// The `?` of a parameter.
bool Eraser::at_optional_mark() {
  return tokens_.at(Question) && is_any(tokens_.peek(), {Colon, Comma, RightParen, Assign});
}

Eraser::Start Eraser::arrow_or_start(Context context) {
  if (tokens_.at(LeftParen)) return parenthesized_or_arrow(context);
  uint32_t start = tokens_.start();
  if (tokens_.at(Less)) {
    bool must_stay_on_line = tokens_.previous_end() == end_of_restricted_word_ && end_of_restricted_word_ != 0;
    if (generic_arrow(context, must_stay_on_line) != Start::WholeArrow) refuse_assertion(start);
    return Start::WholeArrow;
  }
  if (!tokens_.at(Identifier) || tokens_.at(u"await")) return Start::Nothing;
  if (tokens_.at(u"async")) {
    Token next = tokens_.peek();
    if (!next.follows_newline) {
      if (next.type == Function) return Start::Nothing;
      if (next.type == Identifier && tokens_.peek(2).type == Arrow) tokens_.advance();
      if (is_any(next, {LeftParen, Less})) {
        tokens_.advance();
        return next.type == Less ? generic_arrow(context, true) : parenthesized_or_arrow(context);
      }
    }
  }
  tokens_.advance();
  if (!tokens_.at(Arrow)) return Start::Operand;
  arrow_body(context);
  return Start::WholeArrow;
}

// Reads nothing unless type parameters and a `(` follow.
Eraser::Start Eraser::generic_arrow(Context context, bool must_stay_on_line) {
  uint32_t before = tokens_.previous_end();
  uint32_t start = tokens_.start();
  if (!types_.parameters() || !tokens_.at(LeftParen)) {
    tokens_.seek(before);
    return Start::Operand;
  }
  erase_from(start);
  if (must_stay_on_line && output_.has_line_break(start, tokens_.start())) output_.move_mark(tokens_.start(), start);
  return parenthesized_or_arrow(context);
}

Eraser::Start Eraser::parenthesized_or_arrow(Context context) {
  std::optional<uint32_t> first_annotation = parenthesized_list();
  if (tokens_.at(Arrow)) {
    arrow_body(context);
    return Start::WholeArrow;
  }
  if (first_annotation) context.awaits_colon = false;
  if (tokens_.at(Colon) && typed_arrow(context)) return Start::WholeArrow;
  if (first_annotation) syntax::fail(*first_annotation, "Only the parameters of a function can have types here");
  return Start::Operand;
}

// Reads `: T => body`, or nothing. In `a ? (b) : c => d`, the `:` starts a type only if another follows the body.
bool Eraser::typed_arrow(Context context) {
  uint32_t end_of_parameters = tokens_.previous_end();
  uint32_t start = tokens_.start();
  tokens_.advance();
  if (types_.return_type() && tokens_.at(Arrow)) {
    uint32_t end = tokens_.previous_end();
    uint32_t arrow = tokens_.start();
    arrow_body(context);
    if (!context.awaits_colon || tokens_.at(Colon)) {
      output_.erase(start, end);
      // No line break may come before the arrow.
      if (output_.has_line_break(end_of_parameters, end)) output_.move_mark(end_of_parameters - 1, end - 1);
      return true;
    }
    ends_of_bodies_[arrow] = tokens_.previous_end();
  }
  tokens_.seek(end_of_parameters);
  return false;
}

void Eraser::arrow_body(Context context) {
  if (auto known = ends_of_bodies_.find(tokens_.start()); known != ends_of_bodies_.end())
    return tokens_.seek(known->second);
  tokens_.advance();
  if (tokens_.at(LeftBrace)) return block();
  assignment(context);
}

// Arguments, an expression in parentheses, or an arrow function's parameters. Gives the place of the first `?` or `:`.
std::optional<uint32_t> Eraser::parenthesized_list() {
  std::optional<uint32_t> first_annotation;
  tokens_.expect(LeftParen);
  while (!tokens_.accept(RightParen)) {
    tokens_.accept(Ellipsis);
    assignment();
    if (tokens_.at(Question) || tokens_.at(Colon)) {
      if (!first_annotation) first_annotation = tokens_.start();
      if (tokens_.at(Question)) erase_token();
      annotation();
      if (tokens_.accept(Assign)) assignment();
    }
    if (!tokens_.at(RightParen)) tokens_.expect(Comma);
  }
  return first_annotation;
}

// `as` binds like a comparison. So `a + b as T * c` multiplies a sum, which spaces alone cannot say.
void Eraser::binary_operations(Context context) {
  Precedence loosest = Precedence::Operand;  // Of the operators that an `as` here would cover.
  std::optional<uint32_t> assertion;
  while (true) {
    if (is_assertion_word(tokens_.current()) && !tokens_.current().follows_newline) {
      assertion = tokens_.start();
      tokens_.advance();
      require(types_.type());
      erase_from(*assertion);
      continue;
    }
    Precedence precedence = precedence_of(tokens_.current().type);
    if (precedence == Precedence::NoOperator || (tokens_.at(In) && !context.allows_in)) return;
    bool regroups = precedence > loosest || (precedence == Precedence::Power && loosest == Precedence::Power);
    if (assertion && regroups) refuse(*assertion, "assertion between these operators", "put it in parentheses");
    assertion.reset();
    loosest = precedence == Precedence::Loose ? Precedence::Operand : std::min(loosest, precedence);
    tokens_.advance();
    unary();
  }
}

void Eraser::refuse_assertion(uint32_t position) const {
  refuse(position, "angle-bracket assertion", "write `value as Type`");
}

void Eraser::unary() {
  while (is_prefix_operator(tokens_.current()) || (tokens_.at(u"await") && starts_expression(tokens_.peek())))
    tokens_.advance();
  uint32_t start = tokens_.start();
  if (tokens_.at(Less)) {
    require(types_.arguments());
    refuse_assertion(start);
  }
  primary();
  suffixes();
}

void Eraser::suffixes() {
  while (true) {
    if (tokens_.accept(Dot) || tokens_.accept(QuestionDot)) {
      if (tokens_.current().is_word() || tokens_.at(PrivateName)) tokens_.advance();
    } else if (tokens_.accept(LeftBracket)) {
      expression();
      tokens_.expect(RightBracket);
    } else if (tokens_.at(LeftParen)) {
      std::optional<uint32_t> annotation = parenthesized_list();
      if (annotation) syntax::fail(*annotation, "An argument cannot have a type");
    } else if (tokens_.at(TemplatePart) || tokens_.at(TemplateTail)) {
      template_literal();
    } else if (tokens_.at_on_same_line(Not)) {
      erase_token();
    } else if (tokens_.at_on_same_line(Increment) || tokens_.at_on_same_line(Decrement)) {
      return tokens_.advance();
    } else if (!type_arguments_in_expression()) {
      return;
    }
  }
}

// Reads nothing if the `<` is an operator.
bool Eraser::type_arguments_in_expression() {
  if (!tokens_.at(Less) && !tokens_.at(ShiftLeft)) return false;
  uint32_t before = tokens_.previous_end();
  uint32_t start = tokens_.start();
  if (types_.arguments()) {
    bool is_part_of_operator =
        tokens_.start() == tokens_.previous_end() && (tokens_.at_mark('>') || tokens_.at_mark('='));
    if (!is_part_of_operator && may_follow_type_arguments(tokens_.current())) {
      erase_from(start);
      return true;
    }
  }
  tokens_.seek(before);
  return false;
}

void Eraser::primary() {
  tokens_.check_stack();
  while (tokens_.accept(New)) {
    if (tokens_.at(Dot)) return;
  }
  if (starts_regexp(tokens_.current())) {
    tokens_.rescan_as_regexp();
    return tokens_.advance();
  }
  bool is_async_function = tokens_.at(u"async") && tokens_.peek().type == Function && !tokens_.peek().follows_newline;
  if (tokens_.at(Function) || is_async_function) {
    if (function() == Effect::None) tokens_.fail_here();
    return;
  }
  switch (tokens_.current().type) {
    case Class: return class_definition();
    case LeftBracket: return array_literal();
    case LeftBrace: return object_literal();
    case TemplatePart: return template_literal();
    case LeftParen:
      tokens_.advance();
      expression();
      return tokens_.expect(RightParen);
    default:
      if (!starts_expression(tokens_.current()) || is_prefix_operator(tokens_.current()) || tokens_.at(Less))
        tokens_.fail_here();
      return tokens_.advance();
  }
}

void Eraser::array_literal() {
  tokens_.advance();
  while (!tokens_.accept(RightBracket)) {
    if (tokens_.accept(Comma)) continue;
    tokens_.accept(Ellipsis);
    assignment();
    if (!tokens_.at(RightBracket)) tokens_.expect(Comma);
  }
}

void Eraser::object_literal() {
  tokens_.expect(LeftBrace);
  while (!tokens_.accept(RightBrace)) {
    if (tokens_.accept(Ellipsis)) {
      assignment();
    } else {
      object_member();
    }
    if (!tokens_.at(RightBrace)) tokens_.expect(Comma);
  }
}

void Eraser::object_member() {
  if (is_any_word(tokens_.current(), {u"async", u"get", u"set"})) {
    Token next = tokens_.peek();
    if (starts_property_name(next) || next.type == Star) tokens_.advance();
  }
  tokens_.accept(Star);
  property_name();
  if (tokens_.accept(Colon) || tokens_.accept(Assign)) return assignment();
  bool is_method = tokens_.at(LeftParen) || tokens_.at(Less);
  if (is_method && signature_and_body() == Effect::None) tokens_.fail_here();
}

void Eraser::template_literal() {
  while (tokens_.accept(TemplatePart)) {
    expression();
    if (!tokens_.at(RightBrace)) tokens_.fail_here();
    tokens_.rescan_as_template();
  }
  tokens_.advance();
}

void Eraser::property_name() {
  if (!starts_property_name(tokens_.current())) tokens_.fail_here();
  if (!tokens_.accept(LeftBracket)) return tokens_.advance();
  assignment();
  tokens_.expect(RightBracket);
}

}  // namespace hunch::typescript
