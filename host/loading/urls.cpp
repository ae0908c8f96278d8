// host/loading/urls.cpp: decodes relative, `file:` and `data:` URLs.
#include "host/loading/urls.h"

#include <charconv>

#include "frontend/support/text.h"
#include "runtime/builtins/byte_text.h"

namespace hunch {

std::string decode_percents(std::string_view text) {
  std::string decoded;
  for (size_t index = 0; index < text.size(); index++) {
    const char* digits = text.data() + index + 1;
    unsigned char byte = 0;
    bool is_escape = text[index] == '%' && index + 2 < text.size() &&
                     std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    decoded += is_escape ? static_cast<char>(byte) : text[index];
    if (is_escape) index += 2;
  }
  return decoded;
}

std::string path_from_url(std::string_view url) { return decode_percents(url.substr(0, url.find_first_of("?#"))); }

std::string path_of_file_url(std::string_view url) {
  for (std::string_view start : {"file://localhost/", "file:///"}) {
    if (url.starts_with(start)) return "/" + path_from_url(url.substr(start.size()));
  }
  return url.starts_with("file://") ? "" : path_from_url(url.substr(url.find(':') + 1));
}

std::string read_data_url(std::string_view url) {
  size_t comma = std::min(url.find(','), url.size() - 1);
  std::string data = decode_percents(url.substr(comma + 1));
  if (!url.substr(0, comma).ends_with(";base64")) return data;
  std::vector<uint8_t> bytes = decode_base64(to_utf16(data), Base64Alphabet::Standard, LastChunk::Loose).bytes;
  return {bytes.begin(), bytes.end()};
}

}  // namespace hunch
