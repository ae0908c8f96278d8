// runtime/intl/time_zone_names.cpp: which names of time zones exist.
// https://tc39.es/ecma402/#sec-use-of-iana-time-zone-database
#include <fmt/core.h>
#include <unicode/timezone.h>

#include <fstream>
#include <sstream>

#include "runtime/intl/text.h"
#include "runtime/intl/time_zone.h"

namespace hunch::intl {
namespace {

struct RegionalZone {
  std::string region;
  std::string name;
};

// Every zone that tzdata has gained since ICU was made is among these.
const std::vector<RegionalZone>& regional_zones() {
  static const std::vector<RegionalZone> zones = [] {
    std::vector<RegionalZone> list;
    std::ifstream table("/usr/share/zoneinfo/zone.tab");
    for (std::string line; std::getline(table, line);) {
      RegionalZone zone;
      std::string coordinates;
      std::istringstream(line) >> zone.region >> coordinates >> zone.name;
      if (!line.starts_with('#') && !zone.name.empty()) list.push_back(zone);
    }
    return list;
  }();
  return zones;
}

// ICU also knows Java's abbreviations, and some names that IANA has withdrawn.
bool is_iana_name(std::string_view name) {
  if (name.size() == 3)
    return is_one_of(name, {"CET", "EET", "EST", "GMT", "HST", "MET", "MST", "PRC", "ROC", "ROK", "UCT", "UTC", "WET"});
  return !name.starts_with("SystemV/") &&
         !is_one_of(name, {"Canada/East-Saskatchewan", "Etc/Unknown", "Factory", "US/Pacific-New"});
}

const std::map<std::string, std::string>& names_by_lower_case() {
  static const std::map<std::string, std::string> names = [] {
    std::map<std::string, std::string> table;
    UErrorCode status = U_ZERO_ERROR;
    for (const std::string& name : take_strings(icu::TimeZone::createEnumeration(status))) {
      if (is_iana_name(name)) table[to_lower(name)] = name;
    }
    for (const RegionalZone& zone : regional_zones()) table[to_lower(zone.name)] = zone.name;
    return table;
  }();
  return names;
}

// `+05`, `+0530` or `+05:30`.
std::optional<std::string> spell_offset(std::string_view text) {
  if (text.size() != 3 && text.size() != 5 && !(text.size() == 6 && text[3] == ':')) return {};
  std::string_view hours = text.substr(1, 2);
  std::string_view minutes = text.size() == 3 ? "00" : text.substr(text.size() - 2);
  if (!is_digits(hours, 2, 2) || !is_digits(minutes, 2, 2) || hours > "23" || minutes > "59") return {};
  bool is_zero = hours == "00" && minutes == "00";
  return fmt::format("{}{}:{}", is_zero ? '+' : text[0], hours, minutes);
}

}  // namespace

std::optional<std::string> find_time_zone_name(std::string_view text) {
  if (text == "UTC") return "UTC";
  if (text.starts_with('+') || text.starts_with('-')) return spell_offset(text);
  auto found = names_by_lower_case().find(to_lower(text));
  if (found == names_by_lower_case().end()) return {};
  return found->second;
}

std::vector<std::string> primary_time_zone_names(std::string_view region) {
  std::vector<std::string> names;
  for (const RegionalZone& zone : regional_zones()) {
    if (region.empty() || zone.region == region) names.push_back(zone.name);
  }
  if (region.empty()) {
    names.push_back("UTC");
    for (int hours = -14; hours <= 12; hours++) {
      if (hours != 0) names.push_back(fmt::format("Etc/GMT{:+}", hours));
    }
  }
  std::ranges::sort(names);
  return names;
}

}  // namespace hunch::intl
