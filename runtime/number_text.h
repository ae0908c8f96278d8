// runtime/number_text.h: numbers to text and back, by the language's rules.
#pragma once

#include <string>

#include "runtime/objects/string.h"

namespace hunch {

// Number::toString. The first remembers recent results.
String* number_to_string(Vm& vm, double number);
std::string number_to_text(double number);
std::string number_to_text(double number, int radix);

// Room for any number in radix 10. The result points into the buffer, or at a constant.
using NumberBuffer = char[32];
std::string_view format_number(double number, NumberBuffer& buffer);

// StringToNumber: NaN unless all of the text, but for surrounding white space, is a number.
double string_to_number(String* text);
// These read as much of the text as they can. A radix of 0 means 10, or 16 after `0x`.
double parse_float(String* text);
double parse_integer(String* text, int radix);
// `digits` is known to be a decimal number.
double decimal_to_number(std::string_view digits);

// WhiteSpace or LineTerminator.
constexpr bool is_white_space(char16_t unit) {
  if (unit < 0x80) return unit == ' ' || (unit >= '\t' && unit <= '\r');
  return unit == 0xA0 || unit == 0x1680 || (unit >= 0x2000 && unit <= 0x200A) || unit == 0x2028 || unit == 0x2029 ||
         unit == 0x202F || unit == 0x205F || unit == 0x3000 || unit == 0xFEFF;
}

template <class Unit>
std::span<const Unit> trim_start(std::span<const Unit> text) {
  while (!text.empty() && is_white_space(text.front())) text = text.subspan(1);
  return text;
}

template <class Unit>
std::span<const Unit> trim_end(std::span<const Unit> text) {
  while (!text.empty() && is_white_space(text.back())) text = text.first(text.size() - 1);
  return text;
}

// The value of a digit in radix 36, or 36 if it is none.
constexpr int digit_value(char16_t unit) {
  if (unit >= '0' && unit <= '9') return unit - '0';
  return (unit | 0x20) >= 'a' && (unit | 0x20) <= 'z' ? (unit | 0x20) - 'a' + 10 : 36;
}

// 16, 8 or 2 if the text starts with `0x`, `0o` or `0b`, and otherwise 10.
template <class Text>
int radix_of_prefix(const Text& text) {
  if (text.size() < 2 || text[0] != '0') return 10;
  int letter = text[1] | 0x20;
  return letter == 'x' ? 16 : letter == 'o' ? 8 : letter == 'b' ? 2 : 10;
}

}  // namespace hunch
