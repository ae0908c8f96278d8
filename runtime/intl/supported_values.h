// runtime/intl/supported_values.h: the calendars, collations, currencies, digits and units that exist.
// Each is named as in a language tag.
#pragma once

#include "runtime/intl/options.h"

namespace hunch::intl {

// These are sorted.
const std::vector<std::string>& calendars();
const std::vector<std::string>& numbering_systems();
std::vector<std::string> collations_of(const std::string& locale);
// In order of preference.
std::vector<std::string> calendars_of(const std::string& locale);
// The hour cycles of the locale's region, in order of preference.
std::vector<std::string> hour_cycles_of(const std::string& locale);

// For the letter that stands for the hour in a pattern, such as `H`. Empty for any other.
std::string_view hour_cycle_of_symbol(char16_t symbol);

// Such as `meter` or `meter-per-second`.
bool is_unit(std::string_view text);

Completion<Value> supported_values_of(Realm& realm, const Arguments& arguments);

}  // namespace hunch::intl
