// runtime/builtins/calendar.cpp: Gregorian arithmetic, and the local time zone behind a cache.
#include "runtime/builtins/calendar.h"

#include <cmath>
#include <ctime>

#include "runtime/intl/time_zone.h"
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
  double offset_at(double time) { return period_at(time).offset; }

  // A local time that was skipped or repeated is read with the offset from before the change.
  double offset_at_local(double local_time) {
    constexpr double margin = 2 * milliseconds_per_day;
    const Period& period = period_at(local_time);
    double guess = local_time - period.offset;
    if (guess >= period.start + margin && guess < period.end - margin) return period.offset;
    return zone_.offset_at_local(local_time);
  }

  // Programs ask for one field of a date after another.
  const SplitTime& split(double time) {
    if (time != last_split_time_) last_split_ = split_time(time + offset_at(time));
    last_split_time_ = time;
    return last_split_;
  }

  std::string name_at(double time) {
    const Period& period = period_at(time);
    std::string& name = names_[period.is_daylight];
    if (name.empty()) name = zone_.english_name(period.is_daylight);
    // For a zone without a name, ICU gives an offset that may be out of date.
    return name.starts_with("GMT") ? "GMT" + intl::offset_name(period.offset) : name;
  }

  const intl::TimeZone& zone() const { return zone_; }
  void set_zone(const intl::TimeZone& zone) {
    zone_ = zone;
    periods_.clear();
    last_ = {};
    last_split_time_ = NAN;
    names_ = {};
  }

 private:
  using Period = intl::TimeZone::Period;

  const Period& period_at(double time) {
    constexpr size_t most_periods = 2048;
    if (last_.contains(time)) return last_;
    if (periods_.size() == most_periods) periods_.clear();
    auto known = std::ranges::upper_bound(periods_, time, {}, &Period::end);
    if (known == periods_.end() || !known->contains(time)) known = periods_.insert(known, zone_.period_at(time));
    last_ = *known;
    return last_;
  }

  intl::TimeZone zone_ = intl::TimeZone::of_host();
  std::vector<Period> periods_;  // Those that have been asked for, in order.
  Period last_;
  double last_split_time_ = NAN;
  SplitTime last_split_{};
  std::array<std::string, 2> names_;
};

struct CalendarDay {
  int64_t year;
  int64_t month;
  int64_t day;
};

// It counts years from March, so that a leap day comes last, and from so early a year that nothing is negative.
CalendarDay calendar_day_of(int64_t days_since_1970) {
  constexpr uint64_t days_per_400_years = 146'097;
  constexpr uint64_t days_per_4_years = 1461;
  constexpr uint64_t days_per_5_months = 153;
  constexpr int64_t earlier_cycles = 1000;
  constexpr int64_t days_from_year_0_to_1970 = 719'468;
  uint64_t days = days_since_1970 + days_from_year_0_to_1970 + earlier_cycles * days_per_400_years;
  uint64_t century = (4 * days + 3) / days_per_400_years;
  uint64_t day_of_century = days - century * days_per_400_years / 4;
  uint64_t year_of_century = (4 * day_of_century + 3) / days_per_4_years;
  uint64_t day_of_year = day_of_century - year_of_century * days_per_4_years / 4;
  auto months_since_march = static_cast<int64_t>((5 * day_of_year + 2) / days_per_5_months);
  auto day = static_cast<int64_t>(day_of_year - (days_per_5_months * months_since_march + 2) / 5 + 1);
  int64_t year = static_cast<int64_t>(100 * century + year_of_century) - 400 * earlier_cycles;
  bool is_in_next_year = months_since_march >= 10;
  return is_in_next_year ? CalendarDay{year + 1, months_since_march - 10, day}
                         : CalendarDay{year, months_since_march + 2, day};
}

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
  int month = fields[Month] >= 0 && fields[Month] < 12 ? static_cast<int>(fields[Month])
                                                       : (static_cast<int>(std::fmod(fields[Month], 12)) + 12) % 12;
  double day = days_before_year(year) + days_before_month(year, month) + fields[Day] - 1;
  double within_day =
      fields[Hour] * 3'600'000 + fields[Minute] * milliseconds_per_minute + fields[Second] * 1000 + fields[Millisecond];
  return day * milliseconds_per_day + within_day;
}

SplitTime split_time(double time) {
  constexpr auto day_length = static_cast<int64_t>(milliseconds_per_day);
  int64_t days = static_cast<int64_t>(time) / day_length;
  auto rest = static_cast<int32_t>(static_cast<int64_t>(time) % day_length);
  if (rest < 0) {
    days--;
    rest += day_length;
  }
  constexpr int thursday = 4;  // As 1970 began.
  CalendarDay day = calendar_day_of(days);
  SplitTime split{.weekday = static_cast<int32_t>((days % 7 + 7 + thursday) % 7)};
  split.fields[Year] = static_cast<int32_t>(day.year);
  split.fields[Month] = static_cast<int32_t>(day.month);
  split.fields[Day] = static_cast<int32_t>(day.day);
  split.fields[Hour] = rest / 3'600'000;
  split.fields[Minute] = rest / 60'000 % 60;
  split.fields[Second] = rest / 1000 % 60;
  split.fields[Millisecond] = rest % 1000;
  return split;
}

DateFields fields_from_time(double time) {
  DateFields fields{};
  std::ranges::copy(split_time(time).fields, fields.begin());
  return fields;
}

double clip_time(double time) { return std::fabs(time) <= latest_time ? std::trunc(time) + 0.0 : NAN; }

double current_time() {
  timespec now;
  clock_gettime(CLOCK_REALTIME, &now);
  return static_cast<double>(now.tv_sec * 1000 + now.tv_nsec / 1'000'000);
}

double local_from_utc(Vm& vm, double time) { return time + vm.state<LocalZone>().offset_at(time); }

const SplitTime& split_local_time(Vm& vm, double finite_time) { return vm.state<LocalZone>().split(finite_time); }

double utc_from_local(Vm& vm, double local_time) {
  if (!(std::fabs(local_time) <= latest_time + milliseconds_per_day)) return NAN;
  return local_time - vm.state<LocalZone>().offset_at_local(local_time);
}

std::string time_zone_name(Vm& vm, double time) { return vm.state<LocalZone>().name_at(time); }

const intl::TimeZone& local_time_zone(Vm& vm) { return vm.state<LocalZone>().zone(); }

void set_local_time_zone(Vm& vm, const intl::TimeZone& zone) { vm.state<LocalZone>().set_zone(zone); }

}  // namespace hunch
