// runtime/intl/date_time_format.cpp: Intl.DateTimeFormat. https://tc39.es/ecma402/#datetimeformat-objects
#include "runtime/builtins/calendar.h"
#include "runtime/intl/dates.h"
#include "runtime/intl/intl.h"
#include "runtime/intl/service.h"
#include "runtime/intl/supported_values.h"
#include "runtime/intl/time_zone.h"
#include "runtime/operations/conversions.h"
#include "runtime/operations/errors.h"

namespace hunch::intl {
namespace {

struct DateTimeFormat {
  static constexpr const char* name = "DateTimeFormat";
  static constexpr WithoutNew without_new = WithoutNew::ConstructsOrAdopts;
  // Unless the options name a field of the `required` parts, it shows the `usual` ones.
  static Completion<DateTimeFormat> create(Realm& realm, Value locales, Value options,
                                           DateParts required = DateParts::Both, DateParts usual = DateParts::Date);
  static void define_prototype(Realm& realm, Object* prototype);
  void describe(Record& record) const;

  ResolvedLocale locale;
  std::string calendar;  // Empty for the locale's usual one.
  std::string time_zone;
  std::string_view date_style;
  std::string_view time_style;
  DateFormatter formatter;
};

bool is_calendar(const std::string&, std::string_view name) { return contains(calendars(), name); }
bool is_hour_cycle(const std::string&, std::string_view name) { return is_one_of(name, {"h11", "h12", "h23", "h24"}); }

Completion<std::string> read_time_zone(Realm& realm, const Options& options) {
  std::optional<std::string> given = TRY(options.text("timeZone"));
  if (!given) return local_time_zone(realm.vm).name();
  std::optional<std::string> name = find_time_zone_name(*given);
  if (!name) return throw_invalid(realm, "time zone specified", *given);
  return *name;
}

Completion<> add_usual_fields(Realm& realm, DateRequest& request, DateParts required, DateParts usual) {
  if (required == DateParts::Date && !request.time_style.empty())
    return throw_type_error(realm, "toLocaleDateString cannot take a timeStyle");
  if (required == DateParts::Time && !request.date_style.empty())
    return throw_type_error(realm, "toLocaleTimeString cannot take a dateStyle");
  bool has_required =
      (required != DateParts::Time && request.has_date) || (required != DateParts::Date && request.has_time);
  if (has_required || request.has_style()) return {};
  if (usual != DateParts::Time) request.skeleton += "yMd";
  if (usual != DateParts::Date) request.skeleton += "jms";
  return {};
}

Completion<DateTimeFormat> DateTimeFormat::create(Realm& realm, Value locales, Value given_options, DateParts required,
                                                  DateParts usual) {
  auto [locale, options] = TRY(Request::read(realm, locales, given_options, Options::coerce));
  std::string calendar = TRY(options.code("calendar", is_keyword_value));
  std::string numbering_system = TRY(options.code("numberingSystem", is_keyword_value));
  std::optional<bool> has_twelve_hours = TRY(options.flag("hour12"));
  std::string_view given_cycle = TRY(options.choice("hourCycle", {"h11", "h12", "h23", "h24"}));

  DateTimeFormat format{.locale = std::move(locale)};
  format.calendar = format.locale.resolve("ca", calendar, is_calendar);
  std::string hour_cycle = has_twelve_hours == true ? "12" : "24";
  if (!has_twelve_hours) hour_cycle = format.locale.resolve("hc", given_cycle, is_hour_cycle);
  format.locale.resolve_numbering_system(numbering_system);
  format.time_zone = TRY(read_time_zone(realm, options));

  DateRequest request = TRY(DateRequest::read(realm, options));
  TRY(add_usual_fields(realm, request, required, usual));
  format.date_style = request.date_style;
  format.time_style = request.time_style;
  format.formatter =
      TRY(DateFormatter::create(realm, format.locale.full_name(), request, hour_cycle, format.time_zone));
  return format;
}

void DateTimeFormat::describe(Record& record) const {
  record.add_text("locale", locale.name());
  record.add_text("calendar", calendar.empty() ? formatter.calendar_name() : calendar);
  record.add_text("numberingSystem", locale.numbering_system());
  record.add_text("timeZone", time_zone);
  std::string_view hour_cycle = hour_cycle_of_pattern(formatter.pattern());
  record.add_text("hourCycle", hour_cycle);
  if (!hour_cycle.empty()) record.add_flag("hour12", hour_cycle == "h11" || hour_cycle == "h12");
  if (date_style.empty() && time_style.empty()) describe_pattern(formatter.pattern(), record);
  record.add_text("dateStyle", date_style);
  record.add_text("timeStyle", time_style);
}

Completion<double> to_valid_time(Realm& realm, double number) {
  double time = clip_time(number);
  if (std::isnan(time)) return throw_range_error(realm, "Invalid time value");
  return time;
}

Completion<double> time_or_now(Realm& realm, Value date) {
  if (date.is_undefined()) return current_time();
  return to_valid_time(realm, TRY(to_number(realm, date)));
}

Completion<Value> bound_format(Realm& realm, const Arguments& arguments) {
  double time = TRY(time_or_now(realm, arguments[0]));
  return make_string(realm, TRY(bound_of<DateTimeFormat>(arguments).formatter.to_text(realm, time)));
}

Completion<Value> format_to_parts(Realm& realm, const Arguments& arguments) {
  const DateTimeFormat* format = TRY(receiver_of<DateTimeFormat>(realm, arguments));
  double time = TRY(time_or_now(realm, arguments[0]));
  return make_output(realm, TRY(format->formatter.to_parts(realm, time)), Output::Parts);
}

template <Output output>
Completion<Value> format_range(Realm& realm, const Arguments& arguments) {
  const DateTimeFormat* format = TRY(receiver_of<DateTimeFormat>(realm, arguments));
  TRY(require_both_ends(realm, arguments));
  double start = TRY(to_number(realm, arguments[0]));
  double end = TRY(to_number(realm, arguments[1]));
  start = TRY(to_valid_time(realm, start));
  end = TRY(to_valid_time(realm, end));
  return make_output(realm, TRY(format->formatter.range_to_parts(realm, start, end)), output);
}

void DateTimeFormat::define_prototype(Realm& realm, Object* prototype) {
  define_getter(realm, prototype, "format", get_bound_function<DateTimeFormat, bound_format, 1>);
  define_methods(realm, prototype,
                 {{"formatToParts", 1, format_to_parts},
                  {"formatRange", 2, format_range<Output::Text>},
                  {"formatRangeToParts", 2, format_range<Output::Parts>}});
}

}  // namespace

void define_date_time_format(Realm& realm, Object* intl) { define_service<DateTimeFormat>(realm, intl); }

Completion<Value> date_to_locale_string(Realm& realm, double time, DateParts parts, const Arguments& arguments) {
  DateTimeFormat format = TRY(DateTimeFormat::create(realm, arguments[0], arguments[1], parts, parts));
  return make_string(realm, TRY(format.formatter.to_text(realm, time)));
}

}  // namespace hunch::intl
