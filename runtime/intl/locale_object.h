// runtime/intl/locale_object.h: Intl.Locale. https://tc39.es/ecma402/#locale-objects
#pragma once

#include "runtime/intl/language_tag.h"
#include "runtime/limits.h"

namespace hunch::intl {

struct Locale {
  static constexpr const char* name = "Locale";
  static constexpr uint32_t length = 1;
  static Completion<Locale> create(Realm& realm, Value tag, Value options);
  static void define_prototype(Realm& realm, Object* prototype);

  LanguageTag tag;
  std::unique_ptr<MemoryCharge> charge;
};

// Null unless the value is an Intl.Locale.
const Locale* find_locale(Value value);

// The methods that tell the customs of a locale, such as `getWeekInfo`.
void define_locale_information(Realm& realm, Object* prototype);

// From Monday, which is day 1.
inline constexpr std::string_view weekday_keywords[] = {"mon", "tue", "wed", "thu", "fri", "sat", "sun"};

}  // namespace hunch::intl
