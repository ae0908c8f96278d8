// runtime/intl/dates.h: formats times by one of ICU's patterns, in one time zone.
#pragma once

#include <unicode/calendar.h>
#include <unicode/smpdtfmt.h>

#include "runtime/intl/date_patterns.h"
#include "runtime/intl/parts.h"

namespace hunch::intl {

// Each time is valid.
class DateFormatter {
 public:
  // `hour_cycle` is as for `find_pattern`, and `time_zone` is a name that `find_time_zone_name` gave.
  static Completion<DateFormatter> create(Realm& realm, const std::string& locale, const DateRequest& request,
                                          std::string_view hour_cycle, const std::string& time_zone);

  const std::string& pattern() const { return format_->pattern; }
  std::string_view calendar_name() const;

  Completion<icu::UnicodeString> to_text(Realm& realm, double time) const;
  Completion<Parts> to_parts(Realm& realm, double time) const;
  Completion<Parts> range_to_parts(Realm& realm, double start, double end) const;

 private:
  struct Format {
    static constexpr size_t bytes = 64 << 10;
    std::string locale;
    std::string pattern;
    std::unique_ptr<icu::SimpleDateFormat> of_icu;
  };
  // It is set to a time for each use.
  struct Calendar {
    static constexpr size_t bytes = 3 << 10;
    std::unique_ptr<icu::Calendar> of_icu;
  };

  Completion<icu::UnicodeString> format(Realm& realm, double time, icu::FieldPositionIterator* fields) const;

  Shared<Format> format_;
  Shared<Calendar> calendar_;
};

}  // namespace hunch::intl
