// frontend/syntax/lexer.h: splits source text into tokens, one at a time.
// A `/` or `}` is always a punctuator at first. Only the parser knows better, and it then asks for a second look.
#pragma once

#include <string>

#include "frontend/syntax/atoms.h"
#include "frontend/syntax/token.h"

namespace hunch::syntax {

enum class Goal : uint8_t { Script, Module };

class Lexer {
 public:
  Lexer(AtomTable& atoms, Goal goal) : atoms_(atoms), goal_(goal) {}
  Lexer(const Lexer&) = delete;

  // Starts to read `text`, which lies at `position` in its source.
  void open(std::u16string text, uint32_t position = 0);

  const Token& token() const { return token_; }
  uint32_t previous_end() const { return previous_end_; }
  std::u16string_view slice(uint32_t start, uint32_t end) const { return {address_of(start), end - start}; }

  void advance();
  Token peek(int distance = 1);
  // Makes the first token at or after `position` the current one.
  void seek(uint32_t position);
  void rescan_as_regexp();
  void rescan_as_template();

 private:
  uint32_t offset(const char16_t* at) const { return static_cast<uint32_t>(at - text_.data()) + text_position_; }
  const char16_t* address_of(uint32_t position) const { return text_.data() + (position - text_position_); }
  bool eat(char16_t c);
  char32_t code_point(const char16_t*& at) const;

  void skip_line();
  void skip_block_comment();
  bool skip_rare_space();
  TokenType scan();
  TokenType scan_punctuator();
  TokenType operator_or_assignment(TokenType operation);
  TokenType scan_word(const char16_t* start);
  TokenType scan_unusual_word(const char16_t* start);
  TokenType scan_number();
  TokenType scan_radix_number(unsigned bits_per_digit);
  void scan_digits(unsigned radix);
  TokenType finish_number(TokenType type);
  TokenType scan_string();
  TokenType scan_template();
  bool scan_escape();
  int32_t scan_unicode_escape();
  int32_t scan_hex_digits(int count);
  void append(char32_t c);

  std::u16string text_;  // The NUL after it spares scanning its bounds checks.
  uint32_t text_position_ = 0;
  const char16_t* end_ = nullptr;
  const char16_t* next_ = nullptr;
  AtomTable& atoms_;
  Goal goal_;
  Token token_;
  uint32_t previous_end_ = 0;
  std::u16string buffer_;
};

}  // namespace hunch::syntax
