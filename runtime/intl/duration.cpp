#include "runtime/intl/duration.h"

#include <fmt/core.h>

#include "runtime/operations/conversions.h"
#include "runtime/operations/errors.h"
#include "runtime/operations/properties.h"

namespace hunch::intl {
namespace {

using Count = unsigned __int128;

constexpr uint64_t second = 1'000'000'000;
// Years, months and weeks have no fixed length.
constexpr uint64_t nanoseconds_in[] = {0,         0,    0, 86'400 * second, 3600 * second, 60 * second, second,
                                       1'000'000, 1000, 1};

Count nanoseconds_from(const Duration& duration, DurationUnit largest) {
  Count total = 0;
  for (DurationUnit unit : std::span(duration_units).subspan(largest)) {
    total += static_cast<Count>(duration.amounts[unit]) * nanoseconds_in[unit];
  }
  return total;
}

// https://tc39.es/ecma402/#sec-isvalidduration
bool is_short_enough(const Duration& duration) {
  constexpr Count most_nanoseconds = (Count{1} << 53) * second;
  for (DurationUnit unit : duration_units) {
    // For days and less, this only keeps the exact sum from overflowing.
    double limit = unit < Days ? 0x1p32 : 2.0 * most_nanoseconds / nanoseconds_in[unit];
    if (duration.amounts[unit] >= limit) return false;
  }
  return nanoseconds_from(duration, Days) < most_nanoseconds;
}

}  // namespace

Completion<Duration> Duration::from(Realm& realm, Value value) {
  if (!value.is_object()) {
    std::string message = "A duration must be an object such as {hours: 1}, not " + describe_value(value);
    return value.is_string() ? throw_range_error(realm, message) : throw_type_error(realm, message);
  }
  Duration duration;
  bool has_unit = false;
  bool has_positive = false;
  for (DurationUnit unit :
       {Days, Hours, Microseconds, Milliseconds, Minutes, Months, Nanoseconds, Seconds, Weeks, Years}) {
    Value given = TRY(get(realm, value.as_object(), realm.key(duration_unit_names[unit])));
    if (given.is_undefined()) continue;
    double amount = TRY(to_number(realm, given));
    if (!std::isfinite(amount) || amount != std::trunc(amount)) {
      return throw_range_error(realm,
                               fmt::format("The {} of a duration must be an integer", duration_unit_names[unit]));
    }
    has_unit = true;
    has_positive |= amount > 0;
    duration.is_negative |= amount < 0;
    duration.amounts[unit] = std::fabs(amount);
  }
  if (!has_unit) return throw_type_error(realm, "A duration needs at least one unit, such as hours");
  if (has_positive && duration.is_negative) return throw_range_error(realm, "The units of a duration differ in sign");
  if (!is_short_enough(duration)) return throw_range_error(realm, "The duration is too long");
  return duration;
}

bool Duration::is_zero_from(DurationUnit unit) const {
  return std::ranges::all_of(std::span(amounts).subspan(unit), [](double amount) { return amount == 0; });
}

std::string Duration::with_fraction(DurationUnit unit) const {
  Count total = nanoseconds_from(*this, unit);
  Count billionths = total % nanoseconds_in[unit] * (second / nanoseconds_in[unit]);
  return fmt::format("{}.{:09}", total / nanoseconds_in[unit], billionths);
}

}  // namespace hunch::intl
