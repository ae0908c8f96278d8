// runtime/builtins/date_parser.cpp: reads the text of a date.
// The language defines only the ISO format. For the rest, programs rely on what V8 accepts, so its rules apply: where
// the text stops being ISO, each further number or word goes to the first field that can take it.
#include <algorithm>
#include <cmath>
#include <optional>

#include "runtime/builtins/calendar.h"
#include "runtime/builtins/date_tokens.h"

namespace hunch {
namespace {

using enum DateToken::Kind;

// The numbers of a date or of a time of day, in the order in which they were written.
template <size_t capacity>
struct Numbers {
  bool add(int number) {
    if (count == capacity) return false;
    values[count++] = number;
    return true;
  }

  std::array<int, capacity> values;
  size_t count = 0;
};

bool is_day(int number) { return number >= 1 && number <= 31; }

class DateParser {
 public:
  explicit DateParser(std::u16string_view text) : tokens_(text) {}

  double parse(Vm& vm) {
    if (!read_iso()) return NAN;
    has_read_number_ = date_.count > 0;
    while (tokens_.peek().kind != End) {
      if (!read_informal(tokens_.take())) return NAN;
    }
    DateFields fields{};
    if (!place_date(fields) || !place_clock(fields)) return NAN;
    double time = time_from_fields(fields);
    if (!zone_sign_) return clip_time(utc_from_local(vm, time));
    constexpr double largest_offset = 0x1p31 / 60;
    double minutes = 60.0 * zone_hours_.value_or(0) + zone_minutes_.value_or(0);
    if (minutes >= largest_offset) return NAN;
    return clip_time(time - *zone_sign_ * minutes * milliseconds_per_minute);
  }

 private:
  std::optional<int> take_number(int digits, int least, int most) {
    const DateToken& next = tokens_.peek();
    if (next.kind != Number || next.digits != digits || next.value < least || next.value > most) return {};
    return tokens_.take().value;
  }

  // https://tc39.es/ecma262/#sec-date-time-string-format. Reads as much as has that form.
  // Returns false if the text cannot be a date in any form.
  bool read_iso() {
    int sign = tokens_.peek().kind == Sign ? tokens_.take().value : 0;
    std::optional<int> year = take_number(sign == 0 ? 4 : 6, 0, 999'999);
    if (!year) return true;
    if (sign < 0 && *year == 0) return false;
    date_.add(sign < 0 ? -*year : *year);
    for (int most : {12, 31}) {
      if (!tokens_.accept_minus()) break;
      std::optional<int> number = take_number(2, 1, most);
      if (!number) return true;
      date_.add(*number);
    }
    if (tokens_.accept(TimeSeparator)) {
      is_iso_ = true;
      return read_iso_clock() && read_iso_zone() && tokens_.peek().kind == End;
    }
    is_iso_ = tokens_.peek().kind == End;
    if (is_iso_) set_zone(0);
    return true;
  }

  bool read_iso_clock() {
    do {
      std::optional<int> number = take_number(2, 0, clock_.count == 0 ? 24 : 59);
      if (!number) return false;
      clock_.add(*number);
    } while (clock_.count < 3 && tokens_.accept(Colon));
    if (clock_.count < 3 || !tokens_.accept(Dot)) return clock_.count >= 2;
    bool is_past_midnight = clock_.values[0] == 24 && tokens_.peek().value > 0;
    return !is_past_midnight && read_fraction();
  }

  bool read_iso_zone() {
    if (tokens_.accept(Zulu)) {
      set_zone(0);
      return true;
    }
    if (tokens_.peek().kind != Sign) return true;
    zone_sign_ = tokens_.take().value;
    if (std::optional<int> both = take_number(4, 0, 2359)) {
      zone_hours_ = *both / 100;
      zone_minutes_ = *both % 100;
      return *zone_minutes_ < 60;
    }
    zone_hours_ = take_number(2, 0, 23);
    if (tokens_.accept(Colon)) zone_minutes_ = take_number(2, 0, 59);
    return zone_hours_ && zone_minutes_;
  }

  bool read_fraction() {
    if (tokens_.peek().kind != Number) return false;
    end_clock_with(tokens_.take().as_milliseconds());
    return true;
  }

  bool read_informal(const DateToken& token) {
    switch (token.kind) {
      case Number: return read_number(token.value);
      case MonthName:
        named_month_ = token.value;
        tokens_.accept_minus();
        return true;
      case HalfDay:
        if (clock_.count == 0) return may_skip_word();
        half_day_start_ = token.value;
        return true;
      case Zulu:
      case ZoneName:
        if (!has_read_number_) return may_skip_word();
        set_zone(token.value);
        return true;
      case TimeSeparator:
      case OtherWord: return may_skip_word();
      case Sign: {
        bool follows_utc = zone_hours_ == 0 && zone_minutes_ == 0;
        return follows_utc || clock_.count > 0 ? read_offset(token.value) : !has_read_number_;
      }
      case ClosingParenthesis: return !has_read_number_;
      case Colon:
      case Dot:
      case Space:
      case Ignored:
      case End: return true;
    }
    unreachable();
  }

  // Such as the name of a weekday.
  bool may_skip_word() const { return !has_read_number_ && tokens_.peek().kind != Number; }

  bool read_number(int number) {
    has_read_number_ = true;
    if (tokens_.accept(Colon)) {
      if (tokens_.accept(Colon)) return clock_.count == 0 && clock_.add(number) && clock_.add(0);
      tokens_.accept(Dot);
      return clock_.add(number);
    }
    bool continues_clock = clock_.count >= 1 && clock_.count <= 3 && number < (clock_.count == 3 ? 1000 : 60);
    if (tokens_.accept(Dot) && continues_clock) return clock_.add(number) && read_fraction();
    if (zone_hours_ && !zone_minutes_ && number < 60) {
      zone_minutes_ = number;
      return true;
    }
    if (continues_clock) {
      end_clock_with(number);
      DateToken::Kind next = tokens_.peek().kind;
      return next == End || next == Space || next == Zulu || next == Sign;
    }
    tokens_.accept_minus();
    return date_.add(number);
  }

  // `+1`, `+0130` or `+01:30`, whose minutes come later as a number of their own.
  bool read_offset(int sign) {
    has_read_number_ = true;
    zone_sign_ = sign;
    DateToken number = tokens_.peek().kind == Number ? tokens_.take() : DateToken{};
    if (tokens_.peek().kind == Colon) {
      zone_hours_ = number.value;
      zone_minutes_.reset();
      return true;
    }
    bool has_minutes = number.digits > 2;
    zone_hours_ = has_minutes ? number.value / 100 : number.value;
    zone_minutes_ = has_minutes ? number.value % 100 : 0;
    return number.digits >= 1 && number.digits <= 4;
  }

  void set_zone(int hours) {
    zone_sign_ = hours < 0 ? -1 : 1;
    zone_hours_ = std::abs(hours);
    zone_minutes_ = 0;
  }

  void end_clock_with(int number) {
    clock_.add(number);
    clock_.count = clock_.values.size();
  }

  // The year comes first if it cannot be a day, and otherwise last. The month comes before the day.
  bool place_date(DateFields& fields) const {
    auto [first, second, third] = date_.values;
    bool starts_with_year = is_iso_ || !is_day(first);
    int year = starts_with_year ? first : third;
    int month = starts_with_year ? second : first;
    int day = starts_with_year ? third : second;
    if (named_month_) {
      year = starts_with_year ? first : second;
      month = *named_month_;
      day = starts_with_year ? second : first;
    }
    if (!is_iso_ && year >= 0 && year < 100) year += year < 50 ? 2000 : 1900;
    fields[Year] = year;
    fields[Month] = month - 1;
    fields[Day] = day;
    return date_.count > 0 && month >= 1 && month <= 12 && is_day(day);
  }

  bool place_clock(DateFields& fields) const {
    auto [hour, minute, second, millisecond] = clock_.values;
    if (half_day_start_) {
      if (hour > 12) return false;
      hour = hour % 12 + *half_day_start_;
    }
    fields[Hour] = hour;
    fields[Minute] = minute;
    fields[Second] = second;
    fields[Millisecond] = millisecond;
    if (hour == 24) return minute == 0 && second == 0 && millisecond == 0;
    return hour < 24 && minute < 60 && second < 60 && millisecond < 1000;
  }

  DateTokens tokens_;
  Numbers<3> date_{{1, 1, 1}};
  Numbers<4> clock_{};
  std::optional<int> named_month_;
  std::optional<int> half_day_start_;
  std::optional<int> zone_sign_;  // Empty for local time.
  std::optional<int> zone_hours_;
  std::optional<int> zone_minutes_;
  bool is_iso_ = false;
  bool has_read_number_ = false;
};

}  // namespace

double parse_date(Vm& vm, std::u16string_view text) { return DateParser(text).parse(vm); }

}  // namespace hunch
