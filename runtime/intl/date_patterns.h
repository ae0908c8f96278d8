// runtime/intl/date_patterns.h: from the options of Intl.DateTimeFormat to one of ICU's patterns, and back.
// A pattern, such as `h:mm a`, is in one locale's order. A skeleton, such as `hmm`, only lists the fields.
// https://unicode.org/reports/tr35/tr35-dates.html#Date_Field_Symbol_Table
#pragma once

#include <unicode/dtptngen.h>

#include "runtime/intl/cache.h"
#include "runtime/intl/options.h"

namespace hunch::intl {

struct PatternGenerator {
  static constexpr size_t bytes = 40 << 10;
  static Completion<Shared<PatternGenerator>> of(Realm& realm, const std::string& locale);

  std::unique_ptr<icu::DateTimePatternGenerator> of_icu;
};

// What the options ask to be shown. Either the skeleton or both styles are empty.
struct DateRequest {
  // Reads the options from `weekday` to `timeStyle`.
  static Completion<DateRequest> read(Realm& realm, const Options& options);
  bool has_style() const { return !date_style.empty() || !time_style.empty(); }

  std::string skeleton;  // `j` stands for the hour.
  bool has_date = false;
  bool has_time = false;
  std::string_view date_style;
  std::string_view time_style;
};

// `hour_cycle` is such as `h23`, or `12` or `24` for the locale's usual one of that sort, or empty.
Completion<std::string> find_pattern(Realm& realm, const std::string& locale, const DateRequest& request,
                                     std::string_view hour_cycle);

// Empty if the pattern shows no hour.
std::string_view hour_cycle_of_pattern(std::string_view pattern);
// Adds the options from `weekday` to `timeZoneName` that the pattern shows.
void describe_pattern(std::string_view pattern, Record& record);

}  // namespace hunch::intl
