#include "runtime/intl/dates.h"

#include <unicode/dtitvfmt.h>
#include <unicode/gregocal.h>

#include "runtime/intl/locales.h"
#include "runtime/intl/time_zone.h"

namespace hunch::intl {
namespace {

struct RangeFormat {
  static constexpr size_t bytes = 80 << 10;
  std::unique_ptr<icu::DateIntervalFormat> of_icu;
};

std::string_view type_of_date_field(const Field& field) {
  if (field.category != UFIELD_CATEGORY_DATE) return {};
  switch (field.id) {
    case UDAT_ERA_FIELD: return "era";
    case UDAT_YEAR_FIELD:
    case UDAT_YEAR_WOY_FIELD:
    case UDAT_EXTENDED_YEAR_FIELD: return "year";
    case UDAT_YEAR_NAME_FIELD: return "yearName";
    case UDAT_RELATED_YEAR_FIELD: return "relatedYear";
    case UDAT_MONTH_FIELD:
    case UDAT_STANDALONE_MONTH_FIELD: return "month";
    case UDAT_DATE_FIELD: return "day";
    case UDAT_DAY_OF_WEEK_FIELD:
    case UDAT_DOW_LOCAL_FIELD:
    case UDAT_STANDALONE_DAY_FIELD: return "weekday";
    case UDAT_AM_PM_FIELD:
    case UDAT_AM_PM_MIDNIGHT_NOON_FIELD:
    case UDAT_FLEXIBLE_DAY_PERIOD_FIELD: return "dayPeriod";
    case UDAT_HOUR_OF_DAY1_FIELD:
    case UDAT_HOUR_OF_DAY0_FIELD:
    case UDAT_HOUR1_FIELD:
    case UDAT_HOUR0_FIELD: return "hour";
    case UDAT_MINUTE_FIELD: return "minute";
    case UDAT_SECOND_FIELD: return "second";
    case UDAT_FRACTIONAL_SECOND_FIELD: return "fractionalSecond";
    case UDAT_TIMEZONE_FIELD:
    case UDAT_TIMEZONE_GENERIC_FIELD:
    case UDAT_TIMEZONE_LOCALIZED_GMT_OFFSET_FIELD: return "timeZoneName";
    default: return {};
  }
}

// CLDR has a narrow space before AM and PM. Programs expect a plain one there, as V8 writes it.
icu::UnicodeString with_plain_spaces(icu::UnicodeString text) { return text.findAndReplace(u"\u202F", u" "); }

std::unique_ptr<icu::Calendar> create_calendar(const std::string& locale, const std::string& time_zone,
                                               UErrorCode& status) {
  std::unique_ptr<icu::Calendar> calendar(
      icu::Calendar::createInstance(TimeZone(time_zone).to_icu().release(), to_icu_locale(locale), status));
  // JavaScript's dates were never Julian.
  constexpr double before_any_date = -0x1p53;
  if (auto* gregorian = dynamic_cast<icu::GregorianCalendar*>(calendar.get()))
    gregorian->setGregorianChange(before_any_date, status);
  return calendar;
}

}  // namespace

Completion<DateFormatter> DateFormatter::create(Realm& realm, const std::string& locale, const DateRequest& request,
                                                std::string_view hour_cycle, const std::string& time_zone) {
  std::string key = locale;
  for (std::string_view setting : Choices{request.skeleton, request.date_style, request.time_style, hour_cycle}) {
    key += ' ';
    key += setting;
  }
  DateFormatter formatter;
  formatter.format_ = find_cached<Format>(realm, key);
  if (!formatter.format_) {
    std::string pattern = TRY(find_pattern(realm, locale, request, hour_cycle));
    formatter.format_ = TRY(find_or_make<Format>(realm, key, [&](Format& format, UErrorCode& status) {
      format.locale = locale;
      format.pattern = pattern;
      format.of_icu = std::make_unique<icu::SimpleDateFormat>(to_icu_text(pattern), to_icu_locale(locale), status);
    }));
  }
  auto make_calendar = [&](Calendar& calendar, UErrorCode& status) {
    calendar.of_icu = create_calendar(locale, time_zone, status);
  };
  formatter.calendar_ = TRY(find_or_make<Calendar>(realm, locale + ' ' + time_zone, make_calendar));
  return formatter;
}

std::string_view DateFormatter::calendar_name() const {
  return uloc_toUnicodeLocaleType("ca", calendar_->of_icu->getType());
}

Completion<icu::UnicodeString> DateFormatter::format(Realm& realm, double time,
                                                     icu::FieldPositionIterator* fields) const {
  UErrorCode status = U_ZERO_ERROR;
  calendar_->of_icu->setTime(time, status);
  icu::UnicodeString text;
  format_->of_icu->format(*calendar_->of_icu, text, fields, status);
  TRY(check(realm, status));
  return with_plain_spaces(text);
}

Completion<icu::UnicodeString> DateFormatter::to_text(Realm& realm, double time) const {
  return format(realm, time, nullptr);
}

Completion<Parts> DateFormatter::to_parts(Realm& realm, double time) const {
  icu::FieldPositionIterator positions;
  icu::UnicodeString text = TRY(format(realm, time, &positions));
  std::vector<Field> fields;
  for (icu::FieldPosition position; positions.next(position);) {
    fields.push_back({UFIELD_CATEGORY_DATE, position.getField(), position.getBeginIndex(), position.getEndIndex()});
  }
  return split_into_parts(text, fields, type_of_date_field);
}

Completion<Parts> DateFormatter::range_to_parts(Realm& realm, double start, double end) const {
  auto make = [&](RangeFormat& range, UErrorCode& status) {
    icu::Locale locale = to_icu_locale(format_->locale);
    std::string_view hour_cycle = hour_cycle_of_pattern(pattern());
    if (!hour_cycle.empty()) locale.setUnicodeKeywordValue("hc", hour_cycle, status);
    icu::UnicodeString skeleton = icu::DateTimePatternGenerator::staticGetSkeleton(to_icu_text(pattern()), status);
    range.of_icu.reset(icu::DateIntervalFormat::createInstance(skeleton, locale, status));
  };
  Shared<RangeFormat> range = TRY(find_or_make<RangeFormat>(realm, format_->locale + ' ' + pattern(), make));
  UErrorCode status = U_ZERO_ERROR;
  icu::Calendar& from = *calendar_->of_icu;
  std::unique_ptr<icu::Calendar> to(from.clone());
  from.setTime(start, status);
  to->setTime(end, status);
  icu::FormattedDateInterval formatted = range->of_icu->formatToValue(from, *to, status);
  std::vector<Field> fields = fields_of(formatted, status);
  TRY(check(realm, status));
  bool ends_look_alike = std::ranges::none_of(fields, is_end_of_range);
  Parts parts = ends_look_alike
                    ? TRY(to_parts(realm, start))
                    : split_into_parts(with_plain_spaces(formatted.toString(status)), fields, type_of_date_field);
  mark_shared_parts(parts);
  return parts;
}

}  // namespace hunch::intl
