#include "runtime/intl/language_tag.h"

#include <unicode/locid.h>
#include <unicode/ures.h>

#include "runtime/intl/text.h"

namespace hunch::intl {
namespace {

bool is_value_subtag(std::string_view text) { return is_alphanumeric(text, 3, 8); }
bool is_extension_subtag(std::string_view text) { return is_alphanumeric(text, 2, 8); }
bool is_private_subtag(std::string_view text) { return is_alphanumeric(text, 1, 8); }
bool is_singleton(std::string_view text) { return is_alphanumeric(text, 1, 1); }
bool is_keyword_key(std::string_view text) { return is_alphanumeric(text, 2, 2) && is_letters(text.substr(1), 1, 1); }
bool is_field_key(std::string_view text) {
  return text.size() == 2 && is_letters(text.substr(0, 1), 1, 1) && is_digits(text.substr(1), 1, 1);
}

// Each `read` function returns whether what it met was well formed.
class TagParser {
 public:
  explicit TagParser(std::string_view text) : text_(to_lower(text)), subtags_(split(text_, '-')) {}

  bool read_tag(LanguageTag& tag) {
    if (!read_id(tag.id)) return false;
    std::set<char> singletons;
    while (at(is_singleton)) {
      char singleton = take(is_singleton)[0];
      size_t start = position_;
      bool is_new = singletons.insert(singleton).second;
      if (!is_new || !read_extension(singleton, tag) || position_ == start) return false;
    }
    return position_ == subtags_.size();
  }

 private:
  using Test = bool (*)(std::string_view);

  bool at(Test test) const { return position_ < subtags_.size() && test(subtags_[position_]); }
  // Empty if the next subtag is not such a one.
  std::string take(Test test) { return at(test) ? std::string(subtags_[position_++]) : ""; }
  // With a dash before each.
  std::string take_all(Test test) {
    std::string run;
    while (at(test)) run += '-' + take(test);
    return run;
  }
  std::string take_value() { return take_all(is_value_subtag).erase(0, 1); }

  bool read_id(LanguageId& id) {
    id.language = take(is_language_subtag);
    id.script = to_title(take(is_script_subtag));
    id.region = to_upper(take(is_region_subtag));
    while (at(is_variant_subtag)) {
      bool is_new = id.variants.insert(take(is_variant_subtag)).second;
      if (!is_new) return false;
    }
    return !id.language.empty();
  }

  bool read_extension(char singleton, LanguageTag& tag) {
    switch (singleton) {
      case 't': return read_transformed_extension(tag);
      case 'u': read_unicode_extension(tag); break;
      case 'x': tag.private_use = take_all(is_private_subtag); break;
      default: tag.other_extensions[singleton] = take_all(is_extension_subtag);
    }
    return true;
  }

  void read_unicode_extension(LanguageTag& tag) {
    while (at(is_value_subtag)) tag.attributes.insert(take(is_value_subtag));
    while (at(is_keyword_key)) {
      std::string key = take(is_keyword_key);
      tag.keywords.emplace(key, take_value());
    }
  }

  bool read_transformed_extension(LanguageTag& tag) {
    if (at(is_language_subtag) && !read_id(tag.transformed_language.emplace())) return false;
    while (at(is_field_key)) {
      std::string key = take(is_field_key);
      if (!at(is_value_subtag)) return false;
      tag.transformed_fields.emplace(key, take_value());
    }
    return true;
  }

  std::string text_;
  std::vector<std::string_view> subtags_;
  size_t position_ = 0;
};

// Applies one of ICU's operations to the language, script and region, and to `variants`, which it gives back.
std::string change_with_icu(LanguageId& id, const std::string& variants, void (icu::Locale::*change)(UErrorCode&)) {
  std::string name = id.language;
  if (!id.script.empty()) name += '_' + id.script;
  if (!id.region.empty() || !variants.empty()) name += '_' + id.region;
  if (!variants.empty()) name += '_' + variants;
  icu::Locale locale(name.c_str());
  UErrorCode status = U_ZERO_ERROR;
  (locale.*change)(status);
  if (U_FAILURE(status) || locale.isBogus()) return variants;
  id.language = *locale.getLanguage() ? locale.getLanguage() : "und";
  id.script = locale.getScript();
  id.region = locale.getCountry();
  return locale.getVariant();
}

std::string canonical_subdivision(const std::string& code) {
  UErrorCode status = U_ZERO_ERROR;
  icu::LocalUResourceBundlePointer table(ures_openDirect(nullptr, "metadata", &status));
  for (const char* key : {"alias", "subdivision", code.c_str()}) {
    table.adoptInstead(ures_getByKey(table.getAlias(), key, nullptr, &status));
  }
  std::string replacements = from_icu_text(icu::ures_getUnicodeStringByKey(table.getAlias(), "replacement", &status));
  if (U_FAILURE(status)) return code;
  std::string first = to_lower(split(replacements, ' ')[0]);
  return is_region_subtag(first) ? first + "zzzz" : first;
}

std::string preferred_value(const std::string& key, const std::string& value) {
  if (key == "rg" || key == "sd") return canonical_subdivision(value);
  const char* preferred = value.empty() ? nullptr : uloc_toUnicodeLocaleType(key.c_str(), value.c_str());
  return preferred ? preferred : value;
}

std::string keywords_to_string(const LanguageTag::Keywords& keywords) {
  std::string text;
  for (const auto& [key, value] : keywords) {
    text += '-' + key;
    if (!value.empty()) text += '-' + value;
  }
  return text;
}

}  // namespace

bool is_language_subtag(std::string_view text) { return is_letters(text, 2, 3) || is_letters(text, 5, 8); }
bool is_script_subtag(std::string_view text) { return is_letters(text, 4, 4); }
bool is_region_subtag(std::string_view text) { return is_letters(text, 2, 2) || is_digits(text, 3, 3); }
bool is_variant_subtag(std::string_view text) {
  return is_alphanumeric(text, 5, 8) || (is_alphanumeric(text, 4, 4) && is_digits(text.substr(0, 1), 1, 1));
}
bool is_keyword_value(std::string_view text) { return std::ranges::all_of(split(text, '-'), is_value_subtag); }

std::string canonical_keyword_value(const std::string& key, const std::string& value) {
  std::string preferred = preferred_value(key, value);
  return preferred == "true" ? "" : preferred;
}

std::string LanguageId::joined_variants() const {
  std::string text;
  for (const std::string& variant : variants) text += '-' + variant;
  return text.erase(0, 1);
}

std::string LanguageId::base_name() const {
  std::string name = language;
  for (const std::string& subtag : {script, region, joined_variants()}) {
    if (!subtag.empty()) name += '-' + subtag;
  }
  return name;
}

void LanguageId::canonicalize() {
  std::string replaced = change_with_icu(*this, joined_variants(), &icu::Locale::canonicalize);
  variants.clear();
  std::ranges::replace(replaced, '-', '_');
  for (std::string_view variant : split(replaced, '_')) {
    if (!variant.empty()) variants.insert(to_lower(variant));
  }
}

void LanguageId::add_likely_subtags() { change_with_icu(*this, "", &icu::Locale::addLikelySubtags); }

void LanguageId::remove_likely_subtags() {
  add_likely_subtags();
  change_with_icu(*this, "", &icu::Locale::minimizeSubtags);
}

std::optional<LanguageTag> LanguageTag::parse(std::string_view text) {
  LanguageTag tag;
  if (!TagParser(text).read_tag(tag)) return {};
  return tag;
}

void LanguageTag::canonicalize() {
  id.canonicalize();
  if (transformed_language) transformed_language->canonicalize();
  for (auto& [key, value] : keywords) value = canonical_keyword_value(key, value);
  for (auto& [key, value] : transformed_fields) value = preferred_value(key, value);
}

std::string LanguageTag::to_string() const {
  std::map<char, std::string> extensions = other_extensions;
  if (transformed_language) extensions['t'] = '-' + to_lower(transformed_language->base_name());
  extensions['t'] += keywords_to_string(transformed_fields);
  for (const std::string& attribute : attributes) extensions['u'] += '-' + attribute;
  extensions['u'] += keywords_to_string(keywords);

  std::string text = id.base_name();
  for (const auto& [singleton, subtags] : extensions) {
    if (!subtags.empty()) text += std::string{'-', singleton} + subtags;
  }
  if (!private_use.empty()) text += "-x" + private_use;
  return text;
}

}  // namespace hunch::intl
