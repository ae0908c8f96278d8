#include "runtime/intl/locales.h"

#include <unicode/numsys.h>
#include <unicode/uenum.h>

#include "runtime/intl/cache.h"
#include "runtime/intl/locale_object.h"
#include "runtime/intl/supported_values.h"
#include "runtime/operations/conversions.h"
#include "runtime/operations/errors.h"
#include "runtime/operations/properties.h"

namespace hunch::intl {
namespace {

const std::set<std::string, std::less<>>& available_locales() {
  static const auto locales = [] {
    std::set<std::string, std::less<>> names;
    UErrorCode status = U_ZERO_ERROR;
    icu::LocalUEnumerationPointer list(uloc_openAvailableByType(ULOC_AVAILABLE_WITH_LEGACY_ALIASES, &status));
    while (const char* id = uenum_next(list.getAlias(), nullptr, &status)) {
      std::string name = id;
      std::ranges::replace(name, '_', '-');
      names.insert(name);
    }
    return names;
  }();
  return locales;
}

// Every formatter keeps these, so they have to be few and short.
LanguageTag::Keywords relevant_keywords_of(const std::string& tag) {
  constexpr size_t longest_value = 32;
  LanguageTag::Keywords keywords = LanguageTag::parse(tag).value_or(LanguageTag()).keywords;
  std::erase_if(keywords, [](const auto& keyword) {
    return !is_one_of(keyword.first, {"ca", "co", "hc", "kf", "kn", "nu"}) || keyword.second.size() > longest_value;
  });
  return keywords;
}

struct CanonicalTag {
  static constexpr size_t bytes = 256;
  std::string text;
};

Completion<std::string> to_canonical_tag(Realm& realm, Value value) {
  if (const Locale* locale = find_locale(value)) return locale->tag.to_string();
  if (!value.is_string() && !value.is_object()) {
    return throw_type_error(realm, "A locale must be a string or an object, not " + describe_value(value));
  }
  std::string text = TRY(to_name(realm, value));
  auto canonicalize = [&](CanonicalTag& canonical, UErrorCode&) {
    std::optional<LanguageTag> tag = LanguageTag::parse(text);
    if (!tag) return;
    tag->canonicalize();
    canonical.text = tag->to_string();
  };
  Shared<CanonicalTag> canonical = TRY(find_or_make<CanonicalTag>(realm, text, canonicalize));
  if (canonical->text.empty()) return throw_invalid(realm, "language tag", text);
  return canonical->text;
}

}  // namespace

Completion<LocaleList> canonicalize_locale_list(Realm& realm, Value locales) {
  LocaleList list;
  if (locales.is_undefined()) return list;
  if (locales.is_string() || find_locale(locales)) {
    list.push_back(TRY(to_canonical_tag(realm, locales)));
    return list;
  }
  Object* object = TRY(to_object(realm, locales));
  uint64_t length = TRY(length_of_array_like(realm, object));
  std::set<std::string> seen;
  size_t bytes = 0;
  for (uint64_t index = 0; index < length; index++) {
    TRY(realm.vm.poll_interrupts());
    PropertyKey key = PropertyKey::from_integer(realm.vm, index);
    if (!TRY(has_property(realm, object, key))) continue;
    Value element = TRY(get(realm, object, key));
    std::string tag = TRY(to_canonical_tag(realm, element));
    bool is_new = seen.insert(tag).second;
    if (!is_new) continue;
    bytes += CanonicalTag::bytes + 2 * tag.size();
    TRY(require_memory(realm.vm, bytes));
    list.push_back(tag);
  }
  return list;
}

const std::string& default_locale() {
  static const std::string name = [] {
    UErrorCode status = U_ZERO_ERROR;
    std::optional<LanguageTag> tag = LanguageTag::parse(icu::Locale::getDefault().toLanguageTag<std::string>(status));
    if (!tag) return std::string("en-US");
    tag->canonicalize();
    std::string wanted = tag->id.base_name();
    // Most programs get this one, and need not wait for the list of all locales.
    if (wanted == "en-US") return wanted;
    std::string_view available = find_available_locale(wanted);
    return std::string(available.empty() ? "en-US" : available);
  }();
  return name;
}

std::string_view find_available_locale(std::string_view tag) {
  while (tag != "en-US" && !available_locales().contains(tag)) {
    size_t dash = tag.rfind('-');
    if (dash == std::string_view::npos) return {};
    tag = tag.substr(0, dash);
  }
  return tag;
}

icu::Locale to_icu_locale(const std::string& tag) {
  UErrorCode status = U_ZERO_ERROR;
  return icu::Locale::forLanguageTag(tag, status);
}

ResolvedLocale::ResolvedLocale(const LocaleList& requested) {
  for (const std::string& tag : requested) {
    base_name_ = find_available_locale(tag);
    if (base_name_.empty()) continue;
    if (base_name_ != tag) requested_keywords_ = relevant_keywords_of(tag);
    return;
  }
  base_name_ = default_locale();
}

std::string ResolvedLocale::resolve(const std::string& key, std::string_view option, IsSupported is_supported) {
  auto usable = [&](const std::string& value) {
    std::string spelled = value.empty() ? "true" : value;
    return is_supported(base_name_, spelled) ? spelled : "";
  };
  auto requested = requested_keywords_.find(key);
  std::string from_tag = requested == requested_keywords_.end() ? "" : usable(requested->second);
  std::string from_option = option.empty() ? "" : usable(canonical_keyword_value(key, std::string(option)));
  std::string chosen = from_option.empty() ? from_tag : from_option;
  if (chosen.empty()) return chosen;
  std::string keyword = '-' + key + (chosen == "true" ? "" : '-' + chosen);
  chosen_keywords_ += keyword;
  if (chosen == from_tag) shown_keywords_ += keyword;
  return chosen;
}

void ResolvedLocale::resolve_numbering_system(std::string_view option) {
  resolve("nu", option, [](const std::string&, std::string_view name) { return contains(numbering_systems(), name); });
}

std::string ResolvedLocale::numbering_system() const {
  UErrorCode status = U_ZERO_ERROR;
  std::unique_ptr<icu::NumberingSystem> system(icu::NumberingSystem::createInstance(to_icu(), status));
  return system ? system->getName() : "latn";
}

std::string ResolvedLocale::with_keywords(const std::string& keywords) const {
  return keywords.empty() ? base_name_ : base_name_ + "-u" + keywords;
}

Completion<Request> Request::read(Realm& realm, Value locales, Value options, ReadOptions read_options) {
  Request request;
  request.locale = ResolvedLocale(TRY(canonicalize_locale_list(realm, locales)));
  request.options = TRY(read_options(realm, options));
  TRY(request.options.check_locale_matcher());
  return request;
}

Completion<Request> Request::read_for_numbers(Realm& realm, Value locales, Value options, ReadOptions read_options) {
  Request request = TRY(read(realm, locales, options, read_options));
  std::string numbering_system = TRY(request.options.code("numberingSystem", is_keyword_value));
  request.locale.resolve_numbering_system(numbering_system);
  return request;
}

Completion<Value> supported_locales_of(Realm& realm, const Arguments& arguments) {
  LocaleList list = TRY(canonicalize_locale_list(realm, arguments[0]));
  Options options = TRY(Options::coerce(realm, arguments[1]));
  TRY(options.check_locale_matcher());
  std::erase_if(list, [](const std::string& tag) { return find_available_locale(tag).empty(); });
  return make_string_array(realm, list);
}

}  // namespace hunch::intl
