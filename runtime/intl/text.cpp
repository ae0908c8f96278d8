#include "runtime/intl/text.h"

#include <memory>

namespace hunch::intl {
namespace {

bool is_lower_letter(char unit) { return unit >= 'a' && unit <= 'z'; }
bool is_upper_letter(char unit) { return unit >= 'A' && unit <= 'Z'; }
bool is_letter(char unit) { return is_lower_letter(unit) || is_upper_letter(unit); }
bool is_digit(char unit) { return unit >= '0' && unit <= '9'; }
bool is_letter_or_digit(char unit) { return is_letter(unit) || is_digit(unit); }

bool consists_of(std::string_view text, bool (*is_wanted)(char), size_t fewest, size_t most) {
  return text.size() >= fewest && text.size() <= most && std::ranges::all_of(text, is_wanted);
}

std::string swap_case_where(std::string_view text, bool (*changes)(char)) {
  constexpr char case_bit = 'a' - 'A';
  std::string result(text);
  for (char& unit : result) {
    if (changes(unit)) unit ^= case_bit;
  }
  return result;
}

}  // namespace

bool is_letters(std::string_view text, size_t fewest, size_t most) {
  return consists_of(text, is_letter, fewest, most);
}
bool is_digits(std::string_view text, size_t fewest, size_t most) { return consists_of(text, is_digit, fewest, most); }
bool is_alphanumeric(std::string_view text, size_t fewest, size_t most) {
  return consists_of(text, is_letter_or_digit, fewest, most);
}

std::string to_lower(std::string_view text) { return swap_case_where(text, is_upper_letter); }
std::string to_upper(std::string_view text) { return swap_case_where(text, is_lower_letter); }
std::string to_title(std::string_view text) {
  return text.empty() ? "" : to_upper(text.substr(0, 1)) + to_lower(text.substr(1));
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  for (size_t end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
    pieces.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  pieces.push_back(text);
  return pieces;
}

icu::UnicodeString to_icu_text(std::string_view utf8) { return icu::UnicodeString::fromUTF8(utf8); }

std::string from_icu_text(const icu::UnicodeString& text) {
  std::string utf8;
  return text.toUTF8String(utf8);
}

std::vector<std::string> take_strings(icu::StringEnumeration* enumeration) {
  std::unique_ptr<icu::StringEnumeration> owner(enumeration);
  std::vector<std::string> strings;
  if (!enumeration) return strings;
  UErrorCode status = U_ZERO_ERROR;
  while (const char* text = enumeration->next(nullptr, status)) strings.push_back(text);
  return strings;
}

}  // namespace hunch::intl
