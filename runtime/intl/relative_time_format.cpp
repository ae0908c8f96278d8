// runtime/intl/relative_time_format.cpp: Intl.RelativeTimeFormat. https://tc39.es/ecma402/#relativetimeformat-objects
#include <unicode/decimfmt.h>
#include <unicode/reldatefmt.h>

#include "runtime/intl/numbers.h"
#include "runtime/intl/service.h"
#include "runtime/operations/conversions.h"
#include "runtime/operations/errors.h"

namespace hunch::intl {
namespace {

struct Unit {
  std::string_view name;
  URelativeDateTimeUnit of_icu;
};

constexpr Unit units[] = {{"second", UDAT_REL_UNIT_SECOND},   {"minute", UDAT_REL_UNIT_MINUTE},
                          {"hour", UDAT_REL_UNIT_HOUR},       {"day", UDAT_REL_UNIT_DAY},
                          {"week", UDAT_REL_UNIT_WEEK},       {"month", UDAT_REL_UNIT_MONTH},
                          {"quarter", UDAT_REL_UNIT_QUARTER}, {"year", UDAT_REL_UNIT_YEAR}};

struct Formatter {
  static constexpr size_t bytes = 16 << 10;
  std::optional<icu::RelativeDateTimeFormatter> of_icu;
};

struct RelativeTimeFormat {
  static constexpr const char* name = "RelativeTimeFormat";
  static Completion<RelativeTimeFormat> create(Realm& realm, Value locales, Value options);
  static void define_prototype(Realm& realm, Object* prototype);
  void describe(Record& record) const;

  ResolvedLocale locale;
  std::string_view style;
  std::string_view numeric;
  Shared<Formatter> formatter;
};

// One that rounds and groups digits as Intl.NumberFormat does. The caller owns it.
icu::NumberFormat* create_number_format(const icu::Locale& locale, UErrorCode& status) {
  icu::NumberFormat* format = icu::NumberFormat::createInstance(locale, UNUM_DECIMAL, status);
  if (auto* decimal = dynamic_cast<icu::DecimalFormat*>(format)) {
    decimal->setMinimumGroupingDigits(UNUM_MINIMUM_GROUPING_DIGITS_AUTO);
    decimal->setRoundingMode(icu::NumberFormat::kRoundHalfUp);
  }
  return format;
}

Completion<RelativeTimeFormat> RelativeTimeFormat::create(Realm& realm, Value locales, Value given_options) {
  auto [locale, options] = TRY(Request::read_for_numbers(realm, locales, given_options, Options::coerce));
  RelativeTimeFormat format{.locale = locale};
  format.style = TRY(options.choice("style", {"long", "short", "narrow"}, "long"));
  format.numeric = TRY(options.choice("numeric", {"always", "auto"}, "always"));
  auto make = [&](Formatter& formatter, UErrorCode& status) {
    UDateRelativeDateTimeFormatterStyle style = UDAT_STYLE_LONG;
    if (format.style == "short") style = UDAT_STYLE_SHORT;
    if (format.style == "narrow") style = UDAT_STYLE_NARROW;
    icu::Locale icu_locale = format.locale.to_icu();
    icu::NumberFormat* numbers = create_number_format(icu_locale, status);
    formatter.of_icu.emplace(icu_locale, numbers, style, UDISPCTX_CAPITALIZATION_NONE, status);
  };
  format.formatter = TRY(find_or_make<Formatter>(realm, locale.full_name() + ' ' + std::string(format.style), make));
  return format;
}

void RelativeTimeFormat::describe(Record& record) const {
  record.add_text("locale", locale.name());
  record.add_text("style", style);
  record.add_text("numeric", numeric);
  record.add_text("numberingSystem", locale.numbering_system());
}

Completion<const Unit*> find_unit(Realm& realm, const std::string& name) {
  std::string_view singular = std::string_view(name).substr(0, name.size() - name.ends_with('s'));
  const Unit* unit = std::ranges::find(units, singular, &Unit::name);
  if (unit == std::end(units)) return throw_invalid(realm, "unit", name);
  return unit;
}

template <Output output>
Completion<Value> format(Realm& realm, const Arguments& arguments) {
  const RelativeTimeFormat* format = TRY(receiver_of<RelativeTimeFormat>(realm, arguments));
  double value = TRY(to_number(realm, arguments[0]));
  std::string unit_name = TRY(to_name(realm, arguments[1]));
  if (!std::isfinite(value)) return throw_range_error(realm, "A relative time must be a finite number");
  const Unit* unit = TRY(find_unit(realm, unit_name));

  UErrorCode status = U_ZERO_ERROR;
  const icu::RelativeDateTimeFormatter& formatter = *format->formatter->of_icu;
  // ICU would say "tomorrow" for 1.001 too.
  bool may_be_phrase = format->numeric == "auto" && value == std::trunc(value);
  icu::FormattedRelativeDateTime formatted = may_be_phrase
                                                 ? formatter.formatToValue(value, unit->of_icu, status)
                                                 : formatter.formatNumericToValue(value, unit->of_icu, status);
  TRY(check(realm, status));
  if (output == Output::Text) return make_string(realm, formatted.toTempString(status));
  auto type_of = [](const Field& field) { return type_of_number_field(field, {}); };
  Parts parts = split_into_parts(formatted.toTempString(status), fields_of(formatted, status), type_of);
  for (Part& part : parts) {
    if (part.type != "literal") part.unit = unit->name;
  }
  return make_output(realm, parts, output);
}

void RelativeTimeFormat::define_prototype(Realm& realm, Object* prototype) {
  define_methods(realm, prototype, {{"format", 2, format<Output::Text>}, {"formatToParts", 2, format<Output::Parts>}});
}

}  // namespace

void define_relative_time_format(Realm& realm, Object* intl) { define_service<RelativeTimeFormat>(realm, intl); }

}  // namespace hunch::intl
