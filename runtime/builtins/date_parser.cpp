// runtime/builtins/date_parser.cpp: reads the text of a date.
#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

#include "runtime/builtins/calendar.h"

namespace hunch {
namespace {

bool is_digit(char unit) { return unit >= '0' && unit <= '9'; }
bool is_letter(char unit) { return (unit | 0x20) >= 'a' && (unit | 0x20) <= 'z'; }

class DateParser {
 public:
  explicit DateParser(std::string_view text) : text_(text) {}

  // https://tc39.es/ecma262/#sec-date-time-string-format. Returns whether the text has that form.
  bool read_iso() {
    double sign = accept('-') ? -1 : 1;
    fields_[Year] = sign * read_number(sign < 0 || accept('+') ? 6 : 4);
    if (sign < 0 && fields_[Year] == 0) fields_[Year] = NAN;
    if (accept('-')) fields_[Month] = read_number(2) - 1;
    if (accept('-')) fields_[Day] = read_number(2);
    if (accept('T') || accept('t')) {
      fields_[Hour] = read_number(2);
      if (!accept(':')) return false;
      read_rest_of_time(2);
      if (accept('Z') || accept('z')) offset_minutes_ = 0;
      if (!offset_minutes_ && at_sign()) read_offset();
    } else {
      offset_minutes_ = 0;
    }
    return !is_malformed_ && text_.empty();
  }

  // Such as `Tue Mar 01 2022 10:00:00 GMT+0100 (CET)`, `1 March 2022 10:00 pm` and `3/1/2022`.
  bool read_informal() {
    while (!text_.empty() && !is_malformed_) {
      if (accept('(')) {
        text_.remove_prefix(std::min(text_.find(')'), text_.size() - 1) + 1);
      } else if (is_letter(peek())) {
        read_word();
      } else if (at_sign() && (has_time_ || offset_minutes_)) {
        read_offset();
      } else if (is_digit(peek())) {
        read_informal_number(1);
      } else if (text_.starts_with(" -") && numbers_.size() == 1 && has_month_name_ && !has_time_) {
        text_.remove_prefix(2);
        read_informal_number(-1);
      } else {
        is_malformed_ = std::string_view(" \t\r\n,./-").find(peek()) == std::string_view::npos;
        text_.remove_prefix(1);
      }
    }
    return !is_malformed_ && place_numbers();
  }

  double time(Vm& vm) const {
    bool is_midnight = fields_[Hour] == 24 && fields_[Minute] + fields_[Second] + fields_[Millisecond] == 0;
    bool is_in_range = fields_[Month] >= 0 && fields_[Month] < 12 && fields_[Day] >= 1 && fields_[Day] <= 31 &&
                       (fields_[Hour] < 24 || is_midnight) && fields_[Minute] < 60 && fields_[Second] < 60;
    if (!is_in_range) return NAN;
    double time = time_from_fields(fields_);
    return clip_time(offset_minutes_ ? time - *offset_minutes_ * milliseconds_per_minute : utc_from_local(vm, time));
  }

 private:
  static constexpr size_t any_length = 0;
  struct Number {
    double value;
    size_t digits;
  };

  char peek() const { return text_.empty() ? '\0' : text_[0]; }
  bool at_sign() const { return peek() == '+' || peek() == '-'; }
  bool accept(char unit) {
    if (peek() != unit) return false;
    text_.remove_prefix(1);
    return true;
  }

  Number read_digits() {
    Number number{0, 0};
    for (; is_digit(peek()); text_.remove_prefix(1)) number = {number.value * 10 + (peek() - '0'), number.digits + 1};
    is_malformed_ |= number.digits == 0;
    return number;
  }

  double read_number(size_t digits) {
    Number number = read_digits();
    is_malformed_ |= digits != any_length && number.digits != digits;
    return number.value;
  }

  void read_rest_of_time(size_t digits) {
    has_time_ = true;
    fields_[Minute] = read_number(digits);
    if (!accept(':')) return;
    fields_[Second] = read_number(digits);
    if (!accept('.')) return;
    is_malformed_ |= !is_digit(peek());
    for (int scale = 100; is_digit(peek()); scale /= 10, text_.remove_prefix(1))
      fields_[Millisecond] += scale * (peek() - '0');
  }

  // `+1`, `+0130` or `+01:30`.
  void read_offset() {
    double sign = peek() == '-' ? -1 : 1;
    text_.remove_prefix(1);
    Number number = read_digits();
    double hours = number.digits > 2 ? std::floor(number.value / 100) : number.value;
    double minutes = number.digits > 2 ? std::fmod(number.value, 100) : accept(':') ? read_number(2) : 0;
    is_malformed_ |= hours > 23 || minutes > 59;
    offset_minutes_ = sign * (hours * 60 + minutes);
  }

  void read_informal_number(double sign) {
    Number number = read_digits();
    if (!has_time_ && accept(':')) {
      fields_[Hour] = number.value;
      return read_rest_of_time(any_length);
    }
    numbers_.push_back({sign * number.value, number.digits});
    is_malformed_ |= numbers_.size() > 3;
  }

  void read_word() {
    constexpr std::pair<std::string_view, int> zones[] = {{"Z", 0},    {"Ut", 0},   {"Utc", 0},  {"Gmt", 0},
                                                          {"Edt", -4}, {"Est", -5}, {"Cdt", -5}, {"Cst", -6},
                                                          {"Mdt", -6}, {"Mst", -7}, {"Pdt", -7}, {"Pst", -8}};
    std::string word;
    for (; is_letter(peek()); text_.remove_prefix(1)) word += word.empty() ? peek() & ~0x20 : peek() | 0x20;
    std::string start = word.substr(0, 3);
    if (auto* month = std::ranges::find(month_names, start); month != std::end(month_names)) {
      fields_[Month] = month - month_names;
      has_month_name_ = true;
    } else if (auto* zone = std::ranges::find(zones, word, [](auto& entry) { return entry.first; });
               zone != std::end(zones)) {
      offset_minutes_ = zone->second * 60;
    } else if (word == "Am" || word == "Pm") {
      is_malformed_ |= !has_time_ || fields_[Hour] > 12;
      fields_[Hour] = std::fmod(fields_[Hour], 12) + (word == "Pm" ? 12 : 0);
    } else {
      is_malformed_ |= std::ranges::count(weekday_names, start) == 0;
    }
  }

  // The year comes first if it cannot be a day, and otherwise last. The month comes before the day.
  bool place_numbers() {
    if (numbers_.empty()) return false;
    auto is_year = [](Number number) { return number.digits > 2 || number.value > 31; };
    if (!is_year(numbers_[0]) && numbers_.size() < (has_month_name_ ? 2 : 3)) return false;
    auto year = is_year(numbers_[0]) ? numbers_.begin() : numbers_.end() - 1;
    fields_[Year] = year->value + (year->digits > 2 ? 0 : year->value < 50 ? 2000 : 1900);
    numbers_.erase(year);
    size_t used = 0;
    if (!has_month_name_ && used < numbers_.size()) fields_[Month] = numbers_[used++].value - 1;
    if (used < numbers_.size()) fields_[Day] = numbers_[used++].value;
    return used == numbers_.size();
  }

  std::string_view text_;
  DateFields fields_{0, 0, 1};
  std::optional<double> offset_minutes_;  // Empty for local time.
  std::vector<Number> numbers_;
  bool has_time_ = false;
  bool has_month_name_ = false;
  bool is_malformed_ = false;
};

}  // namespace

double parse_date(Vm& vm, std::string_view text) {
  if (DateParser iso(text); iso.read_iso()) return iso.time(vm);
  DateParser informal(text);
  return informal.read_informal() ? informal.time(vm) : NAN;
}

}  // namespace hunch
