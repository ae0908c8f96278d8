// runtime/intl/locales.h: chooses, among the locales that a script asks for, one that ICU has data for.
// https://tc39.es/ecma402/#sec-locale-and-parameter-negotiation
#pragma once

#include <unicode/locid.h>

#include "runtime/intl/language_tag.h"
#include "runtime/intl/options.h"

namespace hunch::intl {

using LocaleList = std::vector<std::string>;  // Of canonical tags.

Completion<LocaleList> canonicalize_locale_list(Realm& realm, Value locales);
// By LC_ALL, LC_MESSAGES or LANG. American English if they name no language.
const std::string& default_locale();
// The longest start of the tag that there is data for. Empty if there is none.
std::string_view find_available_locale(std::string_view tag);
icu::Locale to_icu_locale(const std::string& tag);

class ResolvedLocale {
 public:
  using IsSupported = bool (*)(const std::string& base_name, std::string_view value);

  ResolvedLocale() = default;
  explicit ResolvedLocale(const LocaleList& requested);

  // Chooses a keyword's value: `option` unless it is empty or unsupported, or else the one in the requested tag.
  // Gives "" for the locale's default. Call it for the keys in alphabetical order.
  std::string resolve(const std::string& key, std::string_view option, IsSupported is_supported);
  void resolve_numbering_system(std::string_view option);

  // With the keywords of the requested tag that were chosen.
  std::string name() const { return with_keywords(shown_keywords_); }
  // With every keyword that was chosen. Two locales with the same one behave alike.
  std::string full_name() const { return with_keywords(chosen_keywords_); }
  const std::string& base_name() const { return base_name_; }
  icu::Locale to_icu() const { return to_icu_locale(full_name()); }
  std::string numbering_system() const;

 private:
  std::string with_keywords(const std::string& keywords) const;

  std::string base_name_;
  LanguageTag::Keywords requested_keywords_;
  std::string shown_keywords_;
  std::string chosen_keywords_;
};

// What most constructors begin with: they read the locales, and then `localeMatcher`.
struct Request {
  using ReadOptions = Completion<Options> (*)(Realm&, Value);
  static Completion<Request> read(Realm& realm, Value locales, Value options, ReadOptions read_options);
  // Also reads and resolves `numberingSystem`.
  static Completion<Request> read_for_numbers(Realm& realm, Value locales, Value options, ReadOptions read_options);

  ResolvedLocale locale;
  Options options;
};

Completion<Value> supported_locales_of(Realm& realm, const Arguments& arguments);

}  // namespace hunch::intl
