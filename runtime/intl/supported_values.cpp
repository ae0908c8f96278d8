#include "runtime/intl/supported_values.h"

#include <unicode/calendar.h>
#include <unicode/coll.h>
#include <unicode/numsys.h>
#include <unicode/ucurr.h>
#include <unicode/ures.h>

#include "runtime/intl/locales.h"
#include "runtime/intl/time_zone.h"

namespace hunch::intl {
namespace {

using Names = std::vector<std::string>;

// https://tc39.es/ecma402/#table-sanctioned-single-unit-identifiers
// clang-format off
constexpr std::string_view simple_units[] = {
    "acre", "bit", "byte", "celsius", "centimeter", "day", "degree", "fahrenheit", "fluid-ounce", "foot", "gallon",
    "gigabit", "gigabyte", "gram", "hectare", "hour", "inch", "kilobit", "kilobyte", "kilogram", "kilometer", "liter",
    "megabit", "megabyte", "meter", "microsecond", "mile", "mile-scandinavian", "milliliter", "millimeter",
    "millisecond", "minute", "month", "nanosecond", "ounce", "percent", "petabyte", "pound", "second", "stone",
    "terabit", "terabyte", "week", "yard", "year"};
// clang-format on

Names sorted(Names names) {
  std::ranges::sort(names);
  names.erase(std::unique(names.begin(), names.end()), names.end());
  return names;
}

// ICU has names of its own, such as `gregorian` for `gregory`.
Names take_keyword_values(const char* key, icu::StringEnumeration* enumeration) {
  Names values;
  for (const std::string& name : take_strings(enumeration)) {
    if (const char* value = uloc_toUnicodeLocaleType(key, name.c_str())) values.push_back(value);
  }
  return values;
}

Names take_collations(icu::StringEnumeration* enumeration) {
  Names names = take_keyword_values("co", enumeration);
  std::erase(names, "standard");
  std::erase(names, "search");
  return sorted(names);
}

Names all_collations() {
  UErrorCode status = U_ZERO_ERROR;
  return take_collations(icu::Collator::getKeywordValues("collation", status));
}

// Those that have a name.
Names currencies() {
  UErrorCode status = U_ZERO_ERROR;
  icu::LocalUResourceBundlePointer english(ures_open(U_ICUDATA_NAME "-curr", "en", &status));
  icu::LocalUResourceBundlePointer table(ures_getByKey(english.getAlias(), "Currencies", nullptr, &status));
  Names codes;
  while (U_SUCCESS(status) && ures_hasNext(table.getAlias())) {
    icu::LocalUResourceBundlePointer entry(ures_getNextResource(table.getAlias(), nullptr, &status));
    if (U_SUCCESS(status)) codes.push_back(ures_getKey(entry.getAlias()));
  }
  return sorted(codes);
}

}  // namespace

const Names& calendars() {
  static const Names names = [] {
    UErrorCode status = U_ZERO_ERROR;
    icu::StringEnumeration* all =
        icu::Calendar::getKeywordValuesForLocale("calendar", icu::Locale::getRoot(), false, status);
    return sorted(take_keyword_values("ca", all));
  }();
  return names;
}

const Names& numbering_systems() {
  static const Names names = [] {
    UErrorCode status = U_ZERO_ERROR;
    Names all = take_strings(icu::NumberingSystem::getAvailableNames(status));
    std::erase_if(all, [&](const std::string& name) {
      std::unique_ptr<icu::NumberingSystem> system(icu::NumberingSystem::createInstanceByName(name.c_str(), status));
      return !system || system->isAlgorithmic();
    });
    return sorted(all);
  }();
  return names;
}

Names collations_of(const std::string& locale) {
  UErrorCode status = U_ZERO_ERROR;
  return take_collations(icu::Collator::getKeywordValuesForLocale("collation", to_icu_locale(locale), false, status));
}

Names calendars_of(const std::string& locale) {
  UErrorCode status = U_ZERO_ERROR;
  return take_keyword_values("ca",
                             icu::Calendar::getKeywordValuesForLocale("calendar", to_icu_locale(locale), true, status));
}

Names hour_cycles_of(const std::string& locale) {
  LanguageId id = LanguageTag::parse(locale).value_or(LanguageTag()).id;
  id.add_likely_subtags();
  UErrorCode status = U_ZERO_ERROR;
  icu::LocalUResourceBundlePointer data(ures_openDirect(nullptr, "supplementalData", &status));
  icu::LocalUResourceBundlePointer regions(ures_getByKey(data.getAlias(), "timeData", nullptr, &status));
  icu::LocalUResourceBundlePointer entry;
  for (const std::string& key : {id.language + '_' + id.region, id.region, std::string("001")}) {
    status = U_ZERO_ERROR;
    entry.adoptInstead(ures_getByKey(regions.getAlias(), key.c_str(), nullptr, &status));
    if (U_SUCCESS(status)) break;
  }
  Names cycles;
  auto add = [&](const icu::UnicodeString& symbol) {
    std::string_view cycle = hour_cycle_of_symbol(symbol[0]);
    if (!cycle.empty() && !contains(cycles, cycle)) cycles.emplace_back(cycle);
  };
  add(icu::ures_getUnicodeStringByKey(entry.getAlias(), "preferred", &status));
  icu::LocalUResourceBundlePointer allowed(ures_getByKey(entry.getAlias(), "allowed", nullptr, &status));
  for (int index = 0; index < ures_getSize(allowed.getAlias()); index++) {
    add(icu::ures_getUnicodeStringByIndex(allowed.getAlias(), index, &status));
  }
  HUNCH_CHECK(!cycles.empty());
  return cycles;
}

std::string_view hour_cycle_of_symbol(char16_t symbol) {
  switch (symbol) {
    case 'K': return "h11";
    case 'h': return "h12";
    case 'H': return "h23";
    case 'k': return "h24";
    default: return {};
  }
}

bool is_unit(std::string_view text) {
  constexpr std::string_view per = "-per-";
  auto is_simple = [](std::string_view unit) { return std::ranges::binary_search(simple_units, unit); };
  size_t middle = text.find(per);
  if (middle == std::string_view::npos) return is_simple(text);
  return is_simple(text.substr(0, middle)) && is_simple(text.substr(middle + per.size()));
}

Completion<Value> supported_values_of(Realm& realm, const Arguments& arguments) {
  std::string key = TRY(to_name(realm, arguments[0]));
  if (key == "calendar") return make_string_array(realm, calendars());
  if (key == "collation") return make_string_array(realm, all_collations());
  if (key == "currency") return make_string_array(realm, currencies());
  if (key == "numberingSystem") return make_string_array(realm, numbering_systems());
  if (key == "timeZone") return make_string_array(realm, primary_time_zone_names());
  if (key == "unit") return make_string_array(realm, Names(std::begin(simple_units), std::end(simple_units)));
  return throw_invalid(realm, "key", key);
}

}  // namespace hunch::intl
