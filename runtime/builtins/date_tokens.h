// runtime/builtins/date_tokens.h: splits the text of a date into numbers, words and marks.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "frontend/support/check.h"
#include "runtime/number_text.h"

namespace hunch {

struct DateToken {
  static constexpr int most_significant_digits = 9;
  enum class Kind : uint8_t {
    End,
    Number,
    MonthName,  // `value` counts from 1.
    HalfDay,    // AM or PM. `value` is the hour at which it starts.
    ZoneName,   // `value` is its offset in hours.
    Zulu,
    TimeSeparator,
    OtherWord,
    Sign,  // `value` is 1 or -1.
    Colon,
    Dot,
    ClosingParenthesis,
    Space,
    Ignored,  // Any other mark, or a remark in parentheses.
  };

  // Of a number that follows the point of the seconds.
  int as_milliseconds() const {
    int milliseconds = value;
    for (int count = digits; count < 3; count++) milliseconds *= 10;
    for (int count = std::min(digits, most_significant_digits); count > 3; count--) milliseconds /= 10;
    return milliseconds;
  }

  Kind kind = Kind::End;
  int value = 0;
  int digits = 0;
};

class DateTokens {
 public:
  explicit DateTokens(std::u16string_view text) : text_(text), next_(scan()) {}

  const DateToken& peek() const { return next_; }
  DateToken take() {
    DateToken taken = next_;
    next_ = scan();
    return taken;
  }
  bool accept(DateToken::Kind kind) {
    if (next_.kind != kind) return false;
    take();
    return true;
  }
  bool accept_minus() { return next_.value < 0 && accept(DateToken::Kind::Sign); }

 private:
  using enum DateToken::Kind;

  char16_t unit() const { return position_ < text_.size() ? text_[position_] : 0; }
  bool at_digit() const { return unit() >= '0' && unit() <= '9'; }
  bool at_letter() const { return unit() >= 'A' && (!is_white_space(unit()) || unit() == 0x2028 || unit() == 0x2029); }

  DateToken scan() {
    if (at_digit()) return scan_number();
    if (at_letter()) return scan_word();
    char16_t mark = unit();
    if (mark == 0) return {End};
    position_++;
    switch (mark) {
      case '+': return {Sign, 1};
      case '-': return {Sign, -1};
      case ':': return {Colon};
      case '.': return {Dot};
      case ')': return {ClosingParenthesis};
      case '(': return scan_remark();
      default: return {is_white_space(mark) ? Space : Ignored};
    }
  }

  DateToken scan_number() {
    DateToken number{Number};
    for (int significant = 0; at_digit(); position_++) {
      number.digits++;
      if (significant == DateToken::most_significant_digits) continue;
      number.value = number.value * 10 + (unit() - '0');
      if (number.value != 0) significant++;
    }
    return number;
  }

  DateToken scan_remark() {
    for (int depth = 1; depth > 0 && unit() != 0; position_++) {
      if (unit() == '(') depth++;
      if (unit() == ')') depth--;
    }
    return {Ignored};
  }

  // A month is known by its first three letters.
  DateToken scan_word() {
    struct Word {
      std::u16string_view text;
      DateToken token;
    };
    static constexpr Word words[] = {{u"t", {TimeSeparator}},   {u"z", {Zulu}},
                                     {u"am", {HalfDay, 0}},     {u"pm", {HalfDay, 12}},
                                     {u"jan", {MonthName, 1}},  {u"feb", {MonthName, 2}},
                                     {u"mar", {MonthName, 3}},  {u"apr", {MonthName, 4}},
                                     {u"may", {MonthName, 5}},  {u"jun", {MonthName, 6}},
                                     {u"jul", {MonthName, 7}},  {u"aug", {MonthName, 8}},
                                     {u"sep", {MonthName, 9}},  {u"oct", {MonthName, 10}},
                                     {u"nov", {MonthName, 11}}, {u"dec", {MonthName, 12}},
                                     {u"ut", {ZoneName, 0}},    {u"utc", {ZoneName, 0}},
                                     {u"gmt", {ZoneName, 0}},   {u"edt", {ZoneName, -4}},
                                     {u"est", {ZoneName, -5}},  {u"cdt", {ZoneName, -5}},
                                     {u"cst", {ZoneName, -6}},  {u"mdt", {ZoneName, -6}},
                                     {u"mst", {ZoneName, -7}},  {u"pdt", {ZoneName, -7}},
                                     {u"pst", {ZoneName, -8}}};
    std::u16string start;
    size_t length = 0;
    for (; at_letter(); position_++, length++) {
      if (length < 3) start += unit() <= 'Z' ? unit() - 'A' + 'a' : unit();
    }
    for (const Word& word : words) {
      if (word.text == start && (length <= 3 || word.token.kind == MonthName)) return word.token;
    }
    return {OtherWord};
  }

  std::u16string_view text_;
  size_t position_ = 0;
  DateToken next_;
};

}  // namespace hunch
