// frontend/syntax/token.h: the tokens. Words that are reserved only in some places are identifiers here.
#pragma once

#include <cstdint>
#include <string_view>

// clang-format off
#define HUNCH_KEYWORDS(X)                                                                                    \
  X(Break, "break") X(Case, "case") X(Catch, "catch") X(Class, "class") X(Const, "const")                    \
  X(Continue, "continue") X(Debugger, "debugger") X(Default, "default") X(Delete, "delete") X(Do, "do")      \
  X(Else, "else") X(Enum, "enum") X(Export, "export") X(Extends, "extends") X(False, "false")                \
  X(Finally, "finally") X(For, "for") X(Function, "function") X(If, "if") X(Import, "import") X(In, "in")    \
  X(InstanceOf, "instanceof") X(New, "new") X(Null, "null") X(Return, "return") X(Super, "super")            \
  X(Switch, "switch") X(This, "this") X(Throw, "throw") X(True, "true") X(Try, "try") X(TypeOf, "typeof")    \
  X(Var, "var") X(Void, "void") X(While, "while") X(With, "with")
// clang-format on

namespace hunch::syntax {

struct Atom;

// clang-format off
enum class TokenType : uint8_t {
  End, PrivateName, Number, BigInt, String, RegExp,
  TemplatePart,  // Ends in `${`.
  TemplateTail,
  LeftBrace, RightBrace, LeftParen, RightParen, LeftBracket, RightBracket,
  Dot, Ellipsis, Semicolon, Comma, Colon, Question, QuestionDot, Arrow,
  Not, BitNot, Increment, Decrement,
  Coalesce, Or, And, BitOr, BitXor, BitAnd,
  Equal, NotEqual, StrictEqual, StrictNotEqual, Less, LessEqual, Greater, GreaterEqual,
  ShiftLeft, ShiftRight, ShiftRightUnsigned, Plus, Minus, Star, Slash, Percent, Power,
  Assign,
  CompoundAssign,  // Token::operation says which.
  Identifier,
#define HUNCH_ENUMERATOR(name, text) name,
  HUNCH_KEYWORDS(HUNCH_ENUMERATOR)
#undef HUNCH_ENUMERATOR
};
// clang-format on

struct Token {
  TokenType type = TokenType::End;
  TokenType operation = TokenType::End;
  bool follows_newline = false;
  bool has_escape = false;
  bool is_sloppy_only = false;  // Has a leading zero or an octal escape. In a template: has any invalid escape.
  uint32_t start = 0;
  uint32_t end = 0;
  Atom* atom = nullptr;  // Of an identifier, keyword or private name.
  double number = 0;
  std::u16string_view text;  // The value of a string, template, BigInt or pattern. Valid until the next token.

  bool is_word() const { return type >= TokenType::Identifier; }
};

}  // namespace hunch::syntax
