#include "runtime/intl/date_patterns.h"

#include <unicode/smpdtfmt.h>

#include "runtime/intl/locales.h"
#include "runtime/intl/supported_values.h"
#include "runtime/operations/errors.h"

namespace hunch::intl {
namespace {

constexpr std::string_view hour_symbols = "hHkKj";
constexpr std::string_view day_period_symbols = "abB";

// One option, such as `month`.
struct Component {
  enum class Of : uint8_t { Date, Time, Neither };
  static constexpr size_t most_forms = 6;
  struct Form {
    std::string_view value;
    std::string_view field;
  };

  std::string_view name;
  Of of;
  std::string_view symbols;  // Each can stand for it in a pattern.
  Form forms[most_forms];
};

// In the order in which they are read. `fractionalSecondDigits` is a number, and has no forms.
// clang-format off
constexpr Component components[] = {
    {"weekday", Component::Of::Date, "Eec", {{"short", "E"}, {"long", "EEEE"}, {"narrow", "EEEEE"}}},
    {"era", Component::Of::Neither, "G", {{"short", "G"}, {"long", "GGGG"}, {"narrow", "GGGGG"}}},
    {"year", Component::Of::Date, "yYurU", {{"numeric", "y"}, {"2-digit", "yy"}}},
    {"month", Component::Of::Date, "ML", {{"numeric", "M"}, {"2-digit", "MM"}, {"short", "MMM"}, {"long", "MMMM"},
                                          {"narrow", "MMMMM"}}},
    {"day", Component::Of::Date, "d", {{"numeric", "d"}, {"2-digit", "dd"}}},
    {"dayPeriod", Component::Of::Time, "Bb", {{"short", "B"}, {"long", "BBBB"}, {"narrow", "BBBBB"}}},
    {"hour", Component::Of::Time, hour_symbols, {{"numeric", "j"}, {"2-digit", "jj"}}},
    {"minute", Component::Of::Time, "m", {{"numeric", "m"}, {"2-digit", "mm"}}},
    {"second", Component::Of::Time, "s", {{"numeric", "s"}, {"2-digit", "ss"}}},
    {"fractionalSecondDigits", Component::Of::Time, "S", {}},
    {"timeZoneName", Component::Of::Neither, "zOv", {{"short", "z"}, {"long", "zzzz"}, {"shortOffset", "O"},
                                                     {"longOffset", "OOOO"}, {"shortGeneric", "v"},
                                                     {"longGeneric", "vvvv"}}}};
// clang-format on

std::span<const Component::Form> forms_of(const Component& component) {
  auto* end = std::ranges::find(component.forms, "", &Component::Form::value);
  return {component.forms, end};
}

// Empty if the option is undefined.
Completion<std::string> read_field(const Options& options, const Component& component) {
  std::span<const Component::Form> forms = forms_of(component);
  if (forms.empty()) return std::string(TRY(options.integer(component.name, 1, 3)).value_or(0), 'S');
  Value value = TRY(options.get(component.name));
  if (value.is_undefined()) return std::string();
  std::vector<std::string_view> values;
  for (const Component::Form& form : forms) values.push_back(form.value);
  std::string_view chosen = TRY(options.to_choice(component.name, value, values));
  return std::string(std::ranges::find(forms, chosen, &Component::Form::value)->field);
}

// The first run of one of these symbols that is not in quotes. Empty if there is none.
std::string_view find_field(std::string_view pattern, std::string_view symbols) {
  bool is_quoted = false;
  for (size_t start = 0; start < pattern.size(); start++) {
    if (pattern[start] == '\'') is_quoted = !is_quoted;
    if (is_quoted || symbols.find(pattern[start]) == std::string_view::npos) continue;
    return pattern.substr(start, pattern.find_first_not_of(pattern[start], start) - start);
  }
  return {};
}

std::string with_hour_cycle(std::string pattern, std::string_view hour_cycle) {
  auto wanted = std::ranges::find(hour_symbols, hour_cycle, hour_cycle_of_symbol);
  std::string_view hour = find_field(pattern, hour_symbols);
  if (!hour.empty()) std::fill_n(pattern.begin() + (hour.data() - pattern.data()), hour.size(), *wanted);
  return pattern;
}

bool has_twelve_hours(std::string_view hour_cycle) { return hour_cycle == "h11" || hour_cycle == "h12"; }

std::string choose_hour_cycle(const std::string& locale, std::string_view wanted) {
  if (wanted.starts_with('h')) return std::string(wanted);
  for (const std::string& cycle : hour_cycles_of(locale)) {
    if (wanted.empty() || has_twelve_hours(cycle) == (wanted == "12")) return cycle;
  }
  return wanted == "12" ? "h12" : "h23";
}

// CLDR 42 gave Canadian English the American order, which its next release took back. Programs pick `en-CA` to get
// dates such as 2020-09-13.
std::string with_canadian_order(std::string pattern, const std::string& locale, bool has_short_year) {
  if (locale != "en-CA" && !locale.starts_with("en-CA-")) return pattern;
  size_t slash = pattern.find('/');
  if (slash == std::string::npos) return pattern;
  size_t start = pattern.find_last_not_of("Mdy", slash - 1) + 1;
  std::string date = pattern.substr(start, pattern.find_first_not_of("Mdy/", start) - start);
  std::string ordered = find_field(date, "y").empty() ? "MM" : has_short_year ? "yy-MM" : "y-MM";
  if (!find_field(date, "d").empty()) ordered += "-dd";
  return pattern.replace(start, date.size(), ordered);
}

icu::DateFormat::EStyle to_icu_style(std::string_view style) {
  if (style == "full") return icu::DateFormat::kFull;
  if (style == "long") return icu::DateFormat::kLong;
  if (style == "medium") return icu::DateFormat::kMedium;
  return style == "short" ? icu::DateFormat::kShort : icu::DateFormat::kNone;
}

Completion<std::string> pattern_of_styles(Realm& realm, const std::string& locale, const DateRequest& request) {
  std::unique_ptr<icu::DateFormat> format(icu::DateFormat::createDateTimeInstance(
      to_icu_style(request.date_style), to_icu_style(request.time_style), to_icu_locale(locale)));
  auto* simple = dynamic_cast<icu::SimpleDateFormat*>(format.get());
  TRY(check(realm, simple ? U_ZERO_ERROR : U_MISSING_RESOURCE_ERROR));
  icu::UnicodeString pattern;
  return with_canadian_order(from_icu_text(simple->toPattern(pattern)), locale, false);
}

Completion<std::string> pattern_of_skeleton(Realm& realm, const std::string& locale, const std::string& skeleton,
                                            std::string_view hour_cycle) {
  Shared<PatternGenerator> generator = TRY(PatternGenerator::of(realm, locale));
  UErrorCode status = U_ZERO_ERROR;
  icu::UnicodeString wanted = to_icu_text(with_hour_cycle(skeleton, hour_cycle));
  icu::UnicodeString pattern = generator->of_icu->getBestPattern(wanted, UDATPG_MATCH_HOUR_FIELD_LENGTH, status);
  TRY(check(realm, status));
  bool has_short_year = find_field(skeleton, "y") == "yy";
  return with_canadian_order(with_hour_cycle(from_icu_text(pattern), hour_cycle), locale, has_short_year);
}

}  // namespace

Completion<Shared<PatternGenerator>> PatternGenerator::of(Realm& realm, const std::string& locale) {
  return find_or_make<PatternGenerator>(realm, locale, [&](PatternGenerator& generator, UErrorCode& status) {
    generator.of_icu.reset(icu::DateTimePatternGenerator::createInstance(to_icu_locale(locale), status));
  });
}

Completion<DateRequest> DateRequest::read(Realm& realm, const Options& options) {
  DateRequest request;
  for (const Component& component : components) {
    std::string field = TRY(read_field(options, component));
    if (field.empty()) continue;
    request.skeleton += field;
    request.has_date |= component.of == Component::Of::Date;
    request.has_time |= component.of == Component::Of::Time;
  }
  TRY(options.choice("formatMatcher", {"basic", "best fit"}));
  request.date_style = TRY(options.choice("dateStyle", {"full", "long", "medium", "short"}));
  request.time_style = TRY(options.choice("timeStyle", {"full", "long", "medium", "short"}));
  if (!request.has_style() || request.skeleton.empty()) return request;
  return throw_type_error(realm, "dateStyle and timeStyle cannot be used with options for single fields, such as year");
}

Completion<std::string> find_pattern(Realm& realm, const std::string& locale, const DateRequest& request,
                                     std::string_view wanted_cycle) {
  std::string hour_cycle = choose_hour_cycle(locale, wanted_cycle);
  if (!request.has_style()) return pattern_of_skeleton(realm, locale, request.skeleton, hour_cycle);
  std::string pattern = TRY(pattern_of_styles(realm, locale, request));
  std::string_view own_cycle = hour_cycle_of_pattern(pattern);
  if (own_cycle.empty() || wanted_cycle.empty()) return pattern;
  if (has_twelve_hours(own_cycle) == has_twelve_hours(hour_cycle)) return with_hour_cycle(pattern, hour_cycle);
  // The generator adds or drops AM and PM, where the locale has them.
  UErrorCode status = U_ZERO_ERROR;
  std::string skeleton = from_icu_text(icu::DateTimePatternGenerator::staticGetSkeleton(to_icu_text(pattern), status));
  std::erase_if(skeleton, [](char symbol) { return day_period_symbols.find(symbol) != std::string_view::npos; });
  return pattern_of_skeleton(realm, locale, skeleton, hour_cycle);
}

std::string_view hour_cycle_of_pattern(std::string_view pattern) {
  std::string_view hour = find_field(pattern, hour_symbols);
  return hour.empty() ? hour : hour_cycle_of_symbol(hour[0]);
}

void describe_pattern(std::string_view pattern, Record& record) {
  for (const Component& component : components) {
    std::string_view field = find_field(pattern, component.symbols);
    if (field.empty()) continue;
    std::span<const Component::Form> forms = forms_of(component);
    if (forms.empty()) {
      record.add_integer(component.name, field.size());
      continue;
    }
    // Only the forms of a time zone's name differ in their symbols. A length without a form is like the shortest.
    auto is_match = [&](const Component::Form& form) {
      return form.field.size() == field.size() && (component.name != "timeZoneName" || form.field == field);
    };
    auto match = std::ranges::find_if(forms, is_match);
    record.add_text(component.name, match == forms.end() ? forms[0].value : match->value);
  }
}

}  // namespace hunch::intl
