// runtime/intl/text.h: the ASCII names that Intl deals in, and their way to and from ICU.
#pragma once

#include <unicode/strenum.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "frontend/support/check.h"

namespace hunch::intl {

using Choices = std::initializer_list<std::string_view>;

inline bool is_one_of(std::string_view text, Choices choices) { return std::ranges::count(choices, text) != 0; }
inline bool contains(const std::vector<std::string>& list, std::string_view text) {
  return std::ranges::count(list, text) != 0;
}

// Whether the text has from `fewest` to `most` characters, all of that class.
bool is_letters(std::string_view text, size_t fewest, size_t most);
bool is_digits(std::string_view text, size_t fewest, size_t most);
bool is_alphanumeric(std::string_view text, size_t fewest, size_t most);

std::string to_lower(std::string_view text);
std::string to_upper(std::string_view text);
std::string to_title(std::string_view text);

// Always gives at least one piece, which may be empty.
std::vector<std::string_view> split(std::string_view text, char separator);

icu::UnicodeString to_icu_text(std::string_view utf8);
std::string from_icu_text(const icu::UnicodeString& text);
// Reads and deletes an enumeration, which may be null.
std::vector<std::string> take_strings(icu::StringEnumeration* enumeration);

}  // namespace hunch::intl
