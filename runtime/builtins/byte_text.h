// runtime/builtins/byte_text.h: bytes as base64 or hexadecimal text, by the rules of Uint8Array's methods.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace hunch {

enum class Base64Alphabet : uint8_t { Standard, Url };
enum class LastChunk : uint8_t { Loose, Strict, StopBeforePartial };

// What was decoded before the end, the limit, or an error.
struct DecodedBytes {
  std::vector<uint8_t> bytes;
  size_t read = 0;
  bool is_malformed = false;
};

std::string encode_base64(std::span<const uint8_t> bytes, Base64Alphabet alphabet, bool is_padded);
DecodedBytes decode_base64(std::u16string_view text, Base64Alphabet alphabet, LastChunk last_chunk,
                           size_t limit = SIZE_MAX);
std::string encode_hex(std::span<const uint8_t> bytes);
DecodedBytes decode_hex(std::u16string_view text, size_t limit = SIZE_MAX);

}  // namespace hunch
