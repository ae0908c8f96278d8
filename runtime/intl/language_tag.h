// runtime/intl/language_tag.h: a Unicode locale identifier, such as `de-Latn-AT-u-co-phonebk`, taken apart.
// https://unicode.org/reports/tr35/#Unicode_locale_identifier
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>

namespace hunch::intl {

bool is_language_subtag(std::string_view text);
bool is_script_subtag(std::string_view text);
bool is_region_subtag(std::string_view text);
bool is_variant_subtag(std::string_view text);
// The value of a keyword, such as `islamic-civil`.
bool is_keyword_value(std::string_view text);
// `value` is in lower case. Gives "" for `true`.
std::string canonical_keyword_value(const std::string& key, const std::string& value);

// Each subtag is in its usual case, or empty.
struct LanguageId {
  std::string base_name() const;
  std::string joined_variants() const;
  // Replaces what CLDR has an alias for.
  void canonicalize();
  void add_likely_subtags();
  void remove_likely_subtags();

  std::string language;
  std::string script;
  std::string region;
  std::set<std::string> variants;
};

struct LanguageTag {
  using Keywords = std::map<std::string, std::string>;

  // Empty unless it is well formed.
  static std::optional<LanguageTag> parse(std::string_view text);
  void canonicalize();
  std::string to_string() const;

  LanguageId id;
  // The extension `u`.
  std::set<std::string> attributes;
  Keywords keywords;
  // The extension `t`.
  std::optional<LanguageId> transformed_language;
  Keywords transformed_fields;
  // The rest, and the private one, with a dash before each subtag.
  std::map<char, std::string> other_extensions;
  std::string private_use;
};

}  // namespace hunch::intl
