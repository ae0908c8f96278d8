// runtime/intl/duration_format.cpp: Intl.DurationFormat. https://tc39.es/ecma402/#durationformat-objects
#include <fmt/core.h>
#include <unicode/dtfmtsym.h>

#include "runtime/intl/digit_options.h"
#include "runtime/intl/duration.h"
#include "runtime/intl/lists.h"
#include "runtime/intl/numbers.h"
#include "runtime/intl/service.h"
#include "runtime/operations/errors.h"

namespace hunch::intl {
namespace {

// How one unit is shown. The style `fractional` makes it the fraction of a larger one.
struct UnitOptions {
  bool is_on_clock() const { return style == "numeric" || style == "2-digit"; }
  bool is_fraction() const { return style == "fractional"; }

  std::string_view style;
  std::string_view display;
};

struct Clock {
  static constexpr size_t bytes = 256;
  icu::UnicodeString separator;
};

struct DurationFormat {
  static constexpr const char* name = "DurationFormat";
  static Completion<DurationFormat> create(Realm& realm, Value locales, Value options);
  static void define_prototype(Realm& realm, Object* prototype);
  void describe(Record& record) const;

  ResolvedLocale locale;
  std::string_view style;
  std::array<UnitOptions, std::size(duration_units)> units;
  std::optional<int> fraction_digits;
  Shared<Clock> clock;
  ListFormatter list;
};

std::string display_option_name(DurationUnit unit) { return std::string(duration_unit_names[unit]) + "Display"; }

Completion<std::string_view> read_unit_style(const Options& options, DurationUnit unit) {
  std::string_view name = duration_unit_names[unit];
  if (unit < Hours) return options.choice(name, {"long", "short", "narrow"});
  if (unit <= Seconds) return options.choice(name, {"long", "short", "narrow", "numeric", "2-digit"});
  return options.choice(name, {"long", "short", "narrow", "numeric"});
}

// https://tc39.es/ecma402/#sec-getdurationunitoptions
Completion<UnitOptions> read_unit_options(Realm& realm, const Options& options, DurationUnit unit,
                                          std::string_view base_style, UnitOptions larger) {
  bool follows_digits = larger.is_on_clock() || larger.is_fraction();
  bool is_minutes_or_seconds = unit == Minutes || unit == Seconds;
  UnitOptions result{TRY(read_unit_style(options, unit)), "always"};
  if (result.style.empty()) {
    if (base_style == "digital") {
      result = {unit < Hours ? "short" : "numeric", unit == Hours || is_minutes_or_seconds ? "always" : "auto"};
    } else {
      result = {follows_digits ? "numeric" : base_style, follows_digits && is_minutes_or_seconds ? "always" : "auto"};
    }
  }
  if (result.style == "numeric" && unit > Seconds) result = {"fractional", "auto"};
  result.display = TRY(options.choice(display_option_name(unit), {"auto", "always"}, result.display));

  if (result.is_fraction() && result.display == "always") {
    return throw_range_error(realm, fmt::format("{} cannot be \"always\" for a fraction", display_option_name(unit)));
  }
  if (follows_digits && !result.is_on_clock() && !result.is_fraction()) {
    return throw_range_error(realm,
                             fmt::format("{} must be numeric, as the larger unit is", duration_unit_names[unit]));
  }
  if (follows_digits && is_minutes_or_seconds) result.style = "2-digit";
  return result;
}

Completion<DurationFormat> DurationFormat::create(Realm& realm, Value locales, Value given_options) {
  auto [locale, options] = TRY(Request::read_for_numbers(realm, locales, given_options, Options::require_object));
  DurationFormat format{.locale = locale};
  format.style = TRY(options.choice("style", {"long", "short", "narrow", "digital"}, "short"));
  UnitOptions larger;
  for (DurationUnit unit : duration_units) {
    larger = TRY(read_unit_options(realm, options, unit, format.style, larger));
    format.units[unit] = larger;
  }
  format.fraction_digits = TRY(options.integer("fractionalDigits", 0, 9));
  format.list =
      TRY(ListFormatter::create(realm, locale.base_name(), "unit", format.style == "digital" ? "short" : format.style));
  format.clock = TRY(find_or_make<Clock>(realm, locale.full_name(), [&](Clock& clock, UErrorCode& status) {
    icu::DateFormatSymbols(format.locale.to_icu(), status).getTimeSeparatorString(clock.separator);
  }));
  return format;
}

void DurationFormat::describe(Record& record) const {
  record.add_text("locale", locale.name());
  record.add_text("numberingSystem", locale.numbering_system());
  record.add_text("style", style);
  for (DurationUnit unit : duration_units) {
    record.add_text(duration_unit_names[unit], units[unit].is_fraction() ? "numeric" : units[unit].style);
    record.add_text(display_option_name(unit), units[unit].display);
  }
  record.add_integer("fractionalDigits", fraction_digits);
}

// https://tc39.es/ecma402/#sec-partitiondurationformatpattern
class DurationWriter {
 public:
  DurationWriter(Realm& realm, const DurationFormat& format, const Duration& duration)
      : realm_(realm), format_(format), duration_(duration) {}

  Completion<Parts> write() {
    for (DurationUnit unit : duration_units) {
      if (!is_shown(unit)) continue;
      Parts number = TRY(format_amount(unit));
      bool is_on_clock = format_.units[unit].is_on_clock();
      if (is_on_clock && has_started_clock_) {
        elements_.back().push_back({.type = "literal", .value = format_.clock->separator});
      } else {
        elements_.emplace_back();
      }
      has_started_clock_ = is_on_clock;
      elements_.back().insert(elements_.back().end(), number.begin(), number.end());
    }
    return join_elements();
  }

 private:
  bool has_fraction(DurationUnit unit) const { return unit != Nanoseconds && format_.units[unit + 1].is_fraction(); }

  bool is_shown(DurationUnit unit) const {
    if (format_.units[unit].is_fraction()) return false;
    if (format_.units[unit].display == "always" || duration_.amounts[unit] != 0) return true;
    if (unit == Minutes) return has_started_clock_ && is_shown(Seconds);
    return has_fraction(unit) && !duration_.is_zero_from(unit);
  }

  std::string skeleton_for(DurationUnit unit, std::string_view singular) const {
    const UnitOptions& options = format_.units[unit];
    DigitOptions digits{.least_integer_digits = options.style == "2-digit" ? 2 : 1, .mode = "trunc"};
    digits.fraction = DigitCount();
    if (has_fraction(unit))
      digits.fraction = {format_.fraction_digits.value_or(0), format_.fraction_digits.value_or(9)};
    if (options.is_on_clock()) return digits.skeleton() + " group-off";
    return fmt::format("{} unit/{} unit-width-{}", digits.skeleton(), singular,
                       options.style == "long" ? "full-name" : options.style);
  }

  // Only the first amount has the duration's sign.
  Completion<Parts> format_amount(DurationUnit unit) const {
    bool has_sign = duration_.is_negative && elements_.empty();
    std::string digits =
        has_fraction(unit) ? duration_.with_fraction(unit) : fmt::format("{:.0f}", duration_.amounts[unit]);
    ExactNumber amount{has_sign ? -1.0 : 1.0, has_sign ? '-' + digits : digits};
    std::string_view singular = duration_unit_names[unit];
    singular.remove_suffix(1);
    NumberFormatter formatter =
        TRY(NumberFormatter::create(realm_, format_.locale.full_name(), skeleton_for(unit, singular)));
    Parts parts = TRY(formatter.to_parts(realm_, amount));
    for (Part& part : parts) part.unit = singular;
    return parts;
  }

  Completion<Parts> join_elements() const {
    Parts parts;
    if (elements_.empty()) return parts;
    ListJoints joints = TRY(format_.list.joints_for(realm_, elements_.size(), join_parts(elements_.back())));
    for (size_t index = 0; index <= elements_.size(); index++) {
      if (!joints.before(index).isEmpty()) parts.push_back({.type = "literal", .value = joints.before(index)});
      if (index < elements_.size()) parts.insert(parts.end(), elements_[index].begin(), elements_[index].end());
    }
    return parts;
  }

  Realm& realm_;
  const DurationFormat& format_;
  const Duration& duration_;
  std::vector<Parts> elements_;  // Of the list. All the units on the clock are one element.
  bool has_started_clock_ = false;
};

template <Output output>
Completion<Value> format(Realm& realm, const Arguments& arguments) {
  const DurationFormat* format = TRY(receiver_of<DurationFormat>(realm, arguments));
  Duration duration = TRY(Duration::from(realm, arguments[0]));
  return make_output(realm, TRY(DurationWriter(realm, *format, duration).write()), output);
}

void DurationFormat::define_prototype(Realm& realm, Object* prototype) {
  define_methods(realm, prototype, {{"format", 1, format<Output::Text>}, {"formatToParts", 1, format<Output::Parts>}});
}

}  // namespace

void define_duration_format(Realm& realm, Object* intl) { define_service<DurationFormat>(realm, intl); }

}  // namespace hunch::intl
