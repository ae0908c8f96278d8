// frontend/syntax/characters.h: the classes of character that the lexical grammar names.
#pragma once

namespace hunch {

constexpr bool is_line_terminator(char32_t c) { return c == '\n' || c == '\r' || c == 0x2028 || c == 0x2029; }
constexpr bool is_decimal_digit(char32_t c) { return c >= '0' && c <= '9'; }

// The value of a digit in any radix up to 16, or 16 for any other character.
constexpr unsigned digit_value(char32_t c) {
  if (is_decimal_digit(c)) return c - '0';
  const char32_t lower = c | 0x20;
  return lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : 16;
}

}  // namespace hunch
