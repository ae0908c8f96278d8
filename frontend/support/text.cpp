#include "frontend/support/text.h"

#include <unicode/ustring.h>

namespace hunch {

constexpr UChar32 replacement_character = 0xFFFD;

std::string to_utf8(std::u16string_view text) {
  std::string result(text.size() * 3, '\0');
  int32_t length = 0;
  UErrorCode status = U_ZERO_ERROR;
  u_strToUTF8WithSub(result.data(), static_cast<int32_t>(result.size()), &length, text.data(),
                     static_cast<int32_t>(text.size()), replacement_character, nullptr, &status);
  result.resize(length);
  return result;
}

std::u16string to_utf16(std::string_view text) {
  std::u16string result(text.size(), u'\0');
  int32_t length = 0;
  UErrorCode status = U_ZERO_ERROR;
  u_strFromUTF8WithSub(result.data(), static_cast<int32_t>(result.size()), &length, text.data(),
                       static_cast<int32_t>(text.size()), replacement_character, nullptr, &status);
  result.resize(length);
  return result;
}

}  // namespace hunch
