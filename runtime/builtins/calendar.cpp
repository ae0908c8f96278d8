// runtime/builtins/calendar.cpp: Gregorian arithmetic, and ICU's time zone behind a cache.
#include "runtime/builtins/calendar.h"

#include <unicode/basictz.h>
#include <unicode/locid.h>
#include <unicode/tztrans.h>

#include <cmath>
#include <memory>

#include "runtime/vm.h"

namespace hunch {
namespace {

constexpr double latest_time = 8.64e15;

double days_before_year(double year) {
  return 365 * (year - 1970) + std::floor((year - 1969) / 4) - std::floor((year - 1901) / 100) +
         std::floor((year - 1601) / 400);
}

int days_before_month(double year, int month) {
  constexpr int in_common_year[] = {0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365};
  auto whole = static_cast<int64_t>(year);
  bool is_leap = whole % 4 == 0 && (whole % 100 != 0 || whole % 400 == 0);
  return in_common_year[month] + (is_leap && month >= 2);
}

class LocalZone : public CustomCell {
 public:
  double offset_at(double time) {
    if (!(time >= period_start_ && time < period_end_)) find_period(time);
    return offset_;
  }

  // A local time that was skipped or repeated is read with the offset from before the change.
  double offset_at_local(double local_time) {
    double guess = local_time - offset_at(local_time);
    if (guess >= period_start_ + 2 * milliseconds_per_day && guess < period_end_ - 2 * milliseconds_per_day)
      return offset_;
    int32_t standard;
    int32_t daylight;
    UErrorCode status = U_ZERO_ERROR;
    zone_->getOffsetFromLocal(local_time, UCAL_TZ_LOCAL_FORMER, UCAL_TZ_LOCAL_FORMER, standard, daylight, status);
    return standard + daylight;
  }

  std::string name_at(double time) {
    offset_at(time);
    std::string& name = names_[is_daylight_];
    icu::UnicodeString text;
    if (name.empty())
      zone_->getDisplayName(is_daylight_, icu::TimeZone::LONG, icu::Locale::getUS(), text).toUTF8String(name);
    return name;
  }

 private:
  void find_period(double time) {
    int32_t standard;
    int32_t daylight;
    UErrorCode status = U_ZERO_ERROR;
    zone_->getOffset(time, false, standard, daylight, status);
    offset_ = standard + daylight;
    is_daylight_ = daylight != 0;
    icu::TimeZoneTransition transition;
    period_start_ = zone_->getPreviousTransition(time, true, transition) ? transition.getTime() : -INFINITY;
    period_end_ = zone_->getNextTransition(time, false, transition) ? transition.getTime() : INFINITY;
  }

  std::unique_ptr<icu::BasicTimeZone> zone_{static_cast<icu::BasicTimeZone*>(icu::TimeZone::detectHostTimeZone())};
  // The offset is the same throughout this period.
  double period_start_ = 0;
  double period_end_ = 0;
  double offset_ = 0;
  bool is_daylight_ = false;
  std::string names_[2];
};

}  // namespace

double time_from_fields(const DateFields& given) {
  constexpr double furthest_year = 1e13;  // Beyond it the count of days is inexact.
  DateFields fields;
  for (size_t index = 0; index < fields.size(); index++) {
    if (!std::isfinite(given[index])) return NAN;
    fields[index] = std::trunc(given[index]);
  }
  double year = fields[Year] + std::floor(fields[Month] / 12);
  if (std::fabs(year) > furthest_year) return NAN;
  int month = (static_cast<int>(std::fmod(fields[Month], 12)) + 12) % 12;
  double day = days_before_year(year) + days_before_month(year, month) + fields[Day] - 1;
  double within_day =
      fields[Hour] * 3'600'000 + fields[Minute] * milliseconds_per_minute + fields[Second] * 1000 + fields[Millisecond];
  return day * milliseconds_per_day + within_day;
}

DateFields fields_from_time(double time) {
  constexpr auto day_length = static_cast<int64_t>(milliseconds_per_day);
  int64_t rest = (static_cast<int64_t>(time) % day_length + day_length) % day_length;
  double day = (time - rest) / milliseconds_per_day;
  double year = std::floor(day / 365.2425) + 1971;
  while (days_before_year(year) > day) year--;
  int day_in_year = day - days_before_year(year);
  int month = day_in_year / 31;
  if (day_in_year >= days_before_month(year, month + 1)) month++;
  auto whole = [](int64_t value) { return static_cast<double>(value); };
  return {year,
          whole(month),
          whole(day_in_year - days_before_month(year, month) + 1),
          whole(rest / 3'600'000),
          whole(rest / 60'000 % 60),
          whole(rest / 1000 % 60),
          whole(rest % 1000)};
}

int weekday_of(double time) {
  constexpr int thursday = 4;  // As 1970 began.
  return (static_cast<int>(std::floor(time / milliseconds_per_day)) % 7 + 7 + thursday) % 7;
}

double clip_time(double time) { return std::fabs(time) <= latest_time ? std::trunc(time) + 0.0 : NAN; }

double local_from_utc(Vm& vm, double time) { return time + vm.state<LocalZone>().offset_at(time); }

double utc_from_local(Vm& vm, double local_time) {
  if (!(std::fabs(local_time) <= latest_time + milliseconds_per_day)) return NAN;
  return local_time - vm.state<LocalZone>().offset_at_local(local_time);
}

std::string time_zone_name(Vm& vm, double time) { return vm.state<LocalZone>().name_at(time); }

}  // namespace hunch
