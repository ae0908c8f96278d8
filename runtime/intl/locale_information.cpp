// runtime/intl/locale_information.cpp: the methods of Intl.Locale that tell a locale's customs.
#include <unicode/calendar.h>
#include <unicode/uchar.h>
#include <unicode/uscript.h>

#include "runtime/intl/locale_object.h"
#include "runtime/intl/service.h"
#include "runtime/intl/supported_values.h"
#include "runtime/intl/time_zone.h"

namespace hunch::intl {
namespace {

using Names = std::vector<std::string>;

// Calendars, clocks and weeks go by region alone. ICU would remember each other locale that it was asked about.
std::string regional_locale(const LanguageTag& tag) {
  LanguageId id = tag.id;
  id.add_likely_subtags();
  std::string region = id.region.empty() ? "001" : id.region;
  auto chosen = tag.keywords.find("rg");
  if (chosen != tag.keywords.end() && is_letters(chosen->second.substr(0, 2), 2, 2))
    region = chosen->second.substr(0, 2);
  std::string_view language = find_available_locale(id.language);
  return std::string(language.empty() ? "und" : language) + '-' + to_upper(region);
}

std::string available_or_root(const LanguageTag& tag) {
  std::string name = tag.id.base_name();
  std::string_view available = find_available_locale(name);
  return std::string(available.empty() ? "und" : available);
}

Names usual_calendars(const LanguageTag& tag) { return calendars_of(regional_locale(tag)); }
Names usual_collations(const LanguageTag& tag) { return collations_of(available_or_root(tag)); }
Names usual_hour_cycles(const LanguageTag& tag) { return {hour_cycles_of(regional_locale(tag))[0]}; }
Names usual_numbering_systems(const LanguageTag& tag) {
  std::string locale = available_or_root(tag);
  return {locale == "und" ? "latn" : ResolvedLocale({locale}).numbering_system()};
}

template <char first, char second, Names (*usual_values)(const LanguageTag&)>
Completion<Value> list_keyword_or(Realm& realm, const Arguments& arguments) {
  const LanguageTag& tag = TRY(receiver_of<Locale>(realm, arguments))->tag;
  auto chosen = tag.keywords.find({first, second});
  return make_string_array(realm, chosen == tag.keywords.end() ? usual_values(tag) : Names{chosen->second});
}

Completion<Value> get_time_zones(Realm& realm, const Arguments& arguments) {
  const std::string& region = TRY(receiver_of<Locale>(realm, arguments))->tag.id.region;
  if (region.empty()) return Value::undefined();
  return make_string_array(realm, primary_time_zone_names(region));
}

Completion<Value> get_text_info(Realm& realm, const Arguments& arguments) {
  LanguageId id = TRY(receiver_of<Locale>(realm, arguments))->tag.id;
  id.add_likely_subtags();
  auto script = static_cast<UScriptCode>(u_getPropertyValueEnum(UCHAR_SCRIPT, id.script.c_str()));
  Value direction = Value::undefined();
  if (script != USCRIPT_INVALID_CODE) direction = realm.string(uscript_isRightToLeft(script) ? "rtl" : "ltr");
  Record info(realm);
  info.add("direction", direction);
  return info.object;
}

Completion<Value> get_week_info(Realm& realm, const Arguments& arguments) {
  const LanguageTag& tag = TRY(receiver_of<Locale>(realm, arguments))->tag;
  UErrorCode status = U_ZERO_ERROR;
  std::unique_ptr<icu::Calendar> calendar(
      icu::Calendar::createInstance(*icu::TimeZone::getGMT(), to_icu_locale(regional_locale(tag)), status));
  TRY(check(realm, status));
  auto chosen = tag.keywords.find("fw");
  Record info(realm);
  Array* weekend = realm.make_array();
  for (int day = 1; day <= 7; day++) {
    auto day_from_sunday = static_cast<UCalendarDaysOfWeek>(day % 7 + 1);
    if (calendar->getDayOfWeekType(day_from_sunday, status) != UCAL_WEEKDAY) weekend->push(Value::int32(day));
    if (calendar->getFirstDayOfWeek(status) == day_from_sunday) info.add_integer("firstDay", day);
  }
  for (int day = 1; day <= 7 && chosen != tag.keywords.end(); day++) {
    if (chosen->second == weekday_keywords[day - 1]) info.add_integer("firstDay", day);
  }
  info.add("weekend", weekend);
  return info.object;
}

}  // namespace

void define_locale_information(Realm& realm, Object* prototype) {
  define_methods(realm, prototype,
                 {{"getCalendars", 0, list_keyword_or<'c', 'a', usual_calendars>},
                  {"getCollations", 0, list_keyword_or<'c', 'o', usual_collations>},
                  {"getHourCycles", 0, list_keyword_or<'h', 'c', usual_hour_cycles>},
                  {"getNumberingSystems", 0, list_keyword_or<'n', 'u', usual_numbering_systems>},
                  {"getTimeZones", 0, get_time_zones},
                  {"getTextInfo", 0, get_text_info},
                  {"getWeekInfo", 0, get_week_info}});
}

}  // namespace hunch::intl
