// frontend/typescript/tokens.h: the lexer's tokens, with a way back to an earlier one.
#pragma once

#include <algorithm>

#include "frontend/syntax/errors.h"
#include "frontend/syntax/lexer.h"

namespace hunch::typescript {

using syntax::Token;
using syntax::TokenType;
using Words = std::initializer_list<std::u16string_view>;

// Whether it is a word that is not reserved, such as `type`, and spelled so.
inline bool is_word(const Token& token, std::u16string_view word) {
  return token.type == TokenType::Identifier && !token.has_escape && token.atom->text == word;
}
inline bool is_any_word(const Token& token, Words words) {
  return std::ranges::any_of(words, [&](std::u16string_view word) { return is_word(token, word); });
}
inline bool is_any(const Token& token, std::initializer_list<TokenType> types) {
  return std::ranges::count(types, token.type) != 0;
}
// Whether it is a property's whole name, or the `[` of a computed one.
inline bool starts_property_name(const Token& token) {
  using enum TokenType;
  return token.is_word() || is_any(token, {String, Number, BigInt, PrivateName, LeftBracket});
}

class Tokens {
 public:
  Tokens(std::u16string text, StackLimit limit) : limit_(limit) { lexer_.open(std::move(text)); }

  const Token& current() const { return lexer_.token(); }
  Token peek(int distance = 1) { return lexer_.peek(distance); }
  uint32_t start() const { return current().start; }
  // Seeking to it makes the current token current again.
  uint32_t previous_end() const { return lexer_.previous_end(); }
  void seek(uint32_t position) { lexer_.seek(position); }
  void advance() { lexer_.advance(); }
  void rescan_as_regexp() { lexer_.rescan_as_regexp(); }
  void rescan_as_template() { lexer_.rescan_as_template(); }

  bool at(TokenType type) const { return current().type == type; }
  bool at(std::u16string_view word) const { return is_word(current(), word); }
  template <class Wanted>
  bool at_on_same_line(Wanted wanted) const {
    return !current().follows_newline && at(wanted);
  }
  template <class Wanted>
  bool accept(Wanted wanted) {
    if (!at(wanted)) return false;
    advance();
    return true;
  }
  template <class Wanted>
  void expect(Wanted wanted) {
    if (!accept(wanted)) fail_here();
  }

  // The lexer reads `>>` and `>=` as one token, but types end one `>` at a time.
  bool at_mark(char16_t mark) const { return !at(TokenType::End) && lexer_.slice(start(), start() + 1)[0] == mark; }
  bool accept_mark(char16_t mark) {
    if (!at_mark(mark)) return false;
    seek(start() + 1);
    return true;
  }
  char16_t previous_character() const { return lexer_.slice(previous_end() - 1, previous_end())[0]; }

  [[noreturn]] void fail_here() const {
    if (at(TokenType::End)) syntax::fail_at_end(start(), "Unexpected end of input");
    constexpr uint32_t longest_shown = 40;
    syntax::fail(start(), "Unexpected token '{}'",
                 lexer_.slice(start(), std::min(current().end, start() + longest_shown)));
  }
  void check_stack() const { syntax::check_stack(limit_, start()); }
  bool is_stack_full() const { return reinterpret_cast<uintptr_t>(__builtin_frame_address(0)) < limit_.lowest_address; }

 private:
  StackLimit limit_;
  syntax::AtomTable atoms_;
  syntax::Lexer lexer_{atoms_, syntax::Goal::Module};
};

}  // namespace hunch::typescript
