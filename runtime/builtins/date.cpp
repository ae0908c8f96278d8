// runtime/builtins/date.cpp: Date. https://tc39.es/ecma262/#sec-date-objects
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "runtime/builtins/calendar.h"
#include "runtime/builtins/define.h"
#include "runtime/builtins/set_up.h"
#include "runtime/intl/intl.h"
#include "runtime/objects/date_object.h"
#include "runtime/operations/conversions.h"
#include "runtime/operations/errors.h"
#include "runtime/operations/properties.h"

namespace hunch {
namespace {

enum class Zone : bool { Local, Utc };

double in_zone(Vm& vm, Zone zone, double time) { return zone == Zone::Utc ? time : local_from_utc(vm, time); }

// A valid time, ready to be printed.
struct Moment {
  Moment(Vm& vm, Zone zone, double utc) : vm(vm), utc(utc), shown(in_zone(vm, zone, utc)) {
    std::ranges::copy(fields_from_time(shown), fields);
  }

  std::string year() const { return fmt::format("{}{:04}", fields[Year] < 0 ? "-" : "", std::abs(fields[Year])); }
  std::string clock() const { return fmt::format("{:02}:{:02}:{:02}", fields[Hour], fields[Minute], fields[Second]); }
  std::string_view weekday() const { return weekday_names[split_time(shown).weekday]; }

  std::string date_text() const {
    return fmt::format("{} {} {:02} {}", weekday(), month_names[fields[Month]], fields[Day], year());
  }
  std::string time_text() const {
    int offset = std::fabs(shown - utc) / milliseconds_per_minute;
    return fmt::format("{} GMT{}{:02}{:02} ({})", clock(), shown < utc ? '-' : '+', offset / 60, offset % 60,
                       time_zone_name(vm, utc));
  }
  std::string full_text() const { return date_text() + ' ' + time_text(); }
  std::string utc_text() const {
    return fmt::format("{}, {:02} {} {} {} GMT", weekday(), fields[Day], month_names[fields[Month]], year(), clock());
  }
  std::string iso_text() const {
    return fmt::format("{}-{:02}-{:02}T{}.{:03}Z",
                       fields[Year] >= 0 && fields[Year] <= 9999 ? year() : fmt::format("{:+07}", fields[Year]),
                       fields[Month] + 1, fields[Day], clock(), fields[Millisecond]);
  }

  Vm& vm;
  double utc;
  double shown;
  int fields[std::tuple_size_v<DateFields>];
};

double full_year(double year) { return year > -1 && year < 100 ? 1900 + std::trunc(year) : year; }

Completion<double> time_from_arguments(Realm& realm, const Arguments& arguments) {
  DateFields fields{NAN, 0, 1};
  for (size_t index = 0; index < std::min(arguments.size(), fields.size()); index++) {
    fields[index] = TRY(to_number(realm, arguments[index]));
  }
  fields[Year] = full_year(fields[Year]);
  return time_from_fields(fields);
}

Completion<double> time_to_construct(Realm& realm, const Arguments& arguments) {
  if (arguments.size() == 0) return current_time();
  if (arguments.size() > 1) return utc_from_local(realm.vm, TRY(time_from_arguments(realm, arguments)));
  if (auto* date = arguments[0].try_as<DateObject>()) return date->time;
  Value primitive = TRY(to_primitive(realm, arguments[0]));
  return primitive.is_string() ? parse_date(realm.vm, primitive.as_string()->to_utf16()) : to_number(realm, primitive);
}

Completion<Value> date_constructor(Realm& realm, const Arguments& arguments) {
  if (arguments.new_target.is_undefined())
    return realm.string(Moment(realm.vm, Zone::Local, current_time()).full_text());
  double time = clip_time(TRY(time_to_construct(realm, arguments)));
  return realm.make<DateObject>(TRY(prototype_for_new(realm, arguments, Builtin::DatePrototype)), time);
}

Completion<Value> date_now(Realm&, const Arguments&) { return Value::number(current_time()); }

Completion<Value> date_parse(Realm& realm, const Arguments& arguments) {
  return Value::number(parse_date(realm.vm, TRY(to_string(realm, arguments[0]))->to_utf16()));
}

Completion<Value> date_utc(Realm& realm, const Arguments& arguments) {
  return Value::number(clip_time(TRY(time_from_arguments(realm, arguments))));
}

Completion<DateObject*> this_date(Realm& realm, const Arguments& arguments) {
  return receiver_as<DateObject>(realm, arguments, "Date.prototype");
}

Completion<Value> date_get_time(Realm& realm, const Arguments& arguments) {
  return Value::number(TRY(this_date(realm, arguments))->time);
}

template <DateField field, Zone zone, int origin = 0>
Completion<Value> date_get(Realm& realm, const Arguments& arguments) {
  double time = TRY(this_date(realm, arguments))->time;
  if (std::isnan(time)) return Value::nan();
  if (zone == Zone::Utc) return Value::int32(split_time(time).fields[field] - origin);
  return Value::int32(split_local_time(realm.vm, time).fields[field] - origin);
}

template <Zone zone>
Completion<Value> date_get_weekday(Realm& realm, const Arguments& arguments) {
  double time = TRY(this_date(realm, arguments))->time;
  if (std::isnan(time)) return Value::nan();
  return Value::int32(zone == Zone::Utc ? split_time(time).weekday : split_local_time(realm.vm, time).weekday);
}

Completion<Value> date_get_timezone_offset(Realm& realm, const Arguments& arguments) {
  double time = TRY(this_date(realm, arguments))->time;
  return std::isnan(time) ? Value::nan()
                          : Value::number((time - local_from_utc(realm.vm, time)) / milliseconds_per_minute);
}

Completion<Value> date_set_time(Realm& realm, const Arguments& arguments) {
  DateObject* date = TRY(this_date(realm, arguments));
  date->time = clip_time(TRY(to_number(realm, arguments[0])));
  return Value::number(date->time);
}

// A setter takes its own field and the smaller ones of the date, or of the time of day.
constexpr uint32_t setter_length(DateField first) { return (first <= Day ? Day : Millisecond) + 1 - first; }

enum class YearRule : bool { AsGiven, TwoDigitsAre1900s };

Completion<Value> set_fields(Realm& realm, const Arguments& arguments, DateField first, Zone zone, YearRule rule) {
  DateObject* date = TRY(this_date(realm, arguments));
  bool is_valid = !std::isnan(date->time);
  DateFields fields = fields_from_time(is_valid ? in_zone(realm.vm, zone, date->time) : 0);
  size_t count = std::clamp<size_t>(arguments.size(), 1, arguments.callee->length);
  for (size_t index = 0; index < count; index++) fields[first + index] = TRY(to_number(realm, arguments[index]));
  if (!is_valid && first != Year) return Value::nan();
  if (rule == YearRule::TwoDigitsAre1900s) fields[Year] = full_year(fields[Year]);
  double time = time_from_fields(fields);
  date->time = clip_time(zone == Zone::Utc ? time : utc_from_local(realm.vm, time));
  return Value::number(date->time);
}

template <DateField first, Zone zone, YearRule rule = YearRule::AsGiven>
Completion<Value> date_set(Realm& realm, const Arguments& arguments) {
  return set_fields(realm, arguments, first, zone, rule);
}

template <std::string (Moment::*format)() const, Zone zone = Zone::Local>
Completion<Value> date_to_text(Realm& realm, const Arguments& arguments) {
  double time = TRY(this_date(realm, arguments))->time;
  return realm.string(std::isnan(time) ? "Invalid Date" : (Moment(realm.vm, zone, time).*format)());
}

template <intl::DateParts parts>
Completion<Value> date_to_locale_text(Realm& realm, const Arguments& arguments) {
  double time = TRY(this_date(realm, arguments))->time;
  if (std::isnan(time)) return realm.string("Invalid Date");
  return intl::date_to_locale_string(realm, time, parts, arguments);
}

Completion<Value> date_to_iso_string(Realm& realm, const Arguments& arguments) {
  double time = TRY(this_date(realm, arguments))->time;
  if (std::isnan(time)) return throw_range_error(realm, "Invalid time value");
  return realm.string(Moment(realm.vm, Zone::Utc, time).iso_text());
}

Completion<Value> date_to_json(Realm& realm, const Arguments& arguments) {
  Object* object = TRY(to_object(realm, arguments.receiver));
  Value time = TRY(to_primitive(realm, object, PreferredType::Number));
  if (time.is_number() && !std::isfinite(time.as_number())) return Value::null();
  return invoke(realm, object, realm.key("toISOString"));
}

Completion<Value> date_to_primitive(Realm& realm, const Arguments& arguments) {
  if (!arguments.receiver.is_object()) return throw_incompatible_receiver(realm, arguments, "Date.prototype");
  auto hint_is = [&](const char* hint) { return arguments[0].is_string() && arguments[0].as_string()->equals(hint); };
  if (hint_is("number")) return ordinary_to_primitive(realm, arguments.receiver.as_object(), PreferredType::Number);
  if (!hint_is("string") && !hint_is("default"))
    return throw_type_error(realm, "Invalid hint: " + describe_value(arguments[0]));
  return ordinary_to_primitive(realm, arguments.receiver.as_object(), PreferredType::String);
}

template <DateField field>
void define_field(Realm& realm, Object* prototype, const std::string& name) {
  define_methods(realm, prototype,
                 {{("get" + name).c_str(), 0, date_get<field, Zone::Local>},
                  {("set" + name).c_str(), setter_length(field), date_set<field, Zone::Local>},
                  {("getUTC" + name).c_str(), 0, date_get<field, Zone::Utc>},
                  {("setUTC" + name).c_str(), setter_length(field), date_set<field, Zone::Utc>}});
}

}  // namespace

void set_up_date(Realm& realm) {
  Object* prototype = create_prototype(realm, Builtin::DatePrototype);
  Object* constructor = define_constructor(realm, "Date", 7, date_constructor, prototype);
  define_methods(realm, constructor, {{"now", 0, date_now}, {"parse", 1, date_parse}, {"UTC", 7, date_utc}});
  define_field<Year>(realm, prototype, "FullYear");
  define_field<Month>(realm, prototype, "Month");
  define_field<Day>(realm, prototype, "Date");
  define_field<Hour>(realm, prototype, "Hours");
  define_field<Minute>(realm, prototype, "Minutes");
  define_field<Second>(realm, prototype, "Seconds");
  define_field<Millisecond>(realm, prototype, "Milliseconds");
  define_methods(realm, prototype,
                 {{"getDay", 0, date_get_weekday<Zone::Local>},
                  {"getUTCDay", 0, date_get_weekday<Zone::Utc>},
                  {"getYear", 0, date_get<Year, Zone::Local, 1900>},
                  {"setYear", 1, date_set<Year, Zone::Local, YearRule::TwoDigitsAre1900s>},
                  {"getTime", 0, date_get_time},
                  {"setTime", 1, date_set_time},
                  {"valueOf", 0, date_get_time},
                  {"getTimezoneOffset", 0, date_get_timezone_offset},
                  {"toString", 0, date_to_text<&Moment::full_text>},
                  {"toDateString", 0, date_to_text<&Moment::date_text>},
                  {"toTimeString", 0, date_to_text<&Moment::time_text>},
                  {"toLocaleString", 0, date_to_locale_text<intl::DateParts::Both>},
                  {"toLocaleDateString", 0, date_to_locale_text<intl::DateParts::Date>},
                  {"toLocaleTimeString", 0, date_to_locale_text<intl::DateParts::Time>},
                  {"toISOString", 0, date_to_iso_string},
                  {"toJSON", 1, date_to_json}});
  define_value(realm, prototype, "toGMTString",
               define_method(realm, prototype, {"toUTCString", 0, date_to_text<&Moment::utc_text, Zone::Utc>}));
  define_method(realm, prototype, {realm.symbols.toPrimitive, 1, date_to_primitive}, Attributes::only_configurable());
}

}  // namespace hunch
