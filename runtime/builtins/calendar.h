// runtime/builtins/calendar.h: times as dates, in UTC and in the host's time zone.
// https://tc39.es/ecma262/#sec-overview-of-date-objects-and-definitions-of-abstract-operations
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace hunch {

class Vm;
namespace intl {
class TimeZone;
}

inline constexpr double milliseconds_per_minute = 60'000;
inline constexpr double milliseconds_per_day = 86'400'000;

// In the order of the Date constructor's arguments. Months count from 0, and days from 1.
enum DateField : uint8_t { Year, Month, Day, Hour, Minute, Second, Millisecond };
using DateFields = std::array<double, 7>;

struct SplitTime {
  std::array<int32_t, 7> fields;
  int32_t weekday;
};

// Fields may be out of range or fractional. NaN if one is not finite.
double time_from_fields(const DateFields& fields);
// These need a finite time.
SplitTime split_time(double time);
DateFields fields_from_time(double time);
double clip_time(double time);
double current_time();

// The time zone is loaded when one of these is first called.
double local_from_utc(Vm& vm, double time);
const SplitTime& split_local_time(Vm& vm, double finite_time);  // Valid until the next call.
double utc_from_local(Vm& vm, double local_time);
std::string time_zone_name(Vm& vm, double time);
const intl::TimeZone& local_time_zone(Vm& vm);
// For this engine alone.
void set_local_time_zone(Vm& vm, const intl::TimeZone& zone);

inline constexpr std::string_view weekday_names[] = {"Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat"};
inline constexpr std::string_view month_names[] = {"Jan", "Feb", "Mar", "Apr", "May", "Jun",
                                                   "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"};

// Date.parse: the ISO format, what Date's own methods print, and the usual forms in English.
double parse_date(Vm& vm, std::u16string_view text);

}  // namespace hunch
