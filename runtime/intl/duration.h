// runtime/intl/duration.h: a length of time, in ten units. https://tc39.es/ecma402/#sec-todurationrecord
#pragma once

#include <array>

#include "runtime/realm.h"

namespace hunch::intl {

// From the largest to the smallest.
enum DurationUnit : uint8_t {
  Years,
  Months,
  Weeks,
  Days,
  Hours,
  Minutes,
  Seconds,
  Milliseconds,
  Microseconds,
  Nanoseconds
};
inline constexpr DurationUnit duration_units[] = {Years,   Months,  Weeks,        Days,         Hours,
                                                  Minutes, Seconds, Milliseconds, Microseconds, Nanoseconds};
inline constexpr std::string_view duration_unit_names[] = {
    "years", "months", "weeks", "days", "hours", "minutes", "seconds", "milliseconds", "microseconds", "nanoseconds"};

// Invariant: the amounts are integers, and none is negative. The sign is apart.
struct Duration {
  static Completion<Duration> from(Realm& realm, Value value);

  // Whether that unit and all smaller ones are 0.
  bool is_zero_from(DurationUnit unit) const;
  // The exact number of that unit, which is seconds or smaller, with the smaller ones as its fraction.
  std::string with_fraction(DurationUnit unit) const;

  std::array<double, std::size(duration_units)> amounts{};
  bool is_negative = false;
};

}  // namespace hunch::intl
