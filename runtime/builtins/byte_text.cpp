// runtime/builtins/byte_text.cpp: bytes as base64 or hexadecimal text.
// No library's decoder stops, and reports how far it read, where the specification says.
#include "runtime/builtins/byte_text.h"

#include <algorithm>

#include "runtime/number_text.h"

namespace hunch {
namespace {

std::string_view letters_of(Base64Alphabet alphabet) {
  return alphabet == Base64Alphabet::Url ? "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_"
                                         : "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
}

// Negative if it is not in the alphabet.
int sextet_of(char16_t unit, std::string_view letters) {
  if (unit >= 'A' && unit <= 'Z') return unit - 'A';
  if (unit >= 'a' && unit <= 'z') return unit - 'a' + 26;
  if (unit >= '0' && unit <= '9') return unit - '0' + 52;
  return unit == letters[62] ? 62 : unit == letters[63] ? 63 : -1;
}

// https://tc39.es/ecma262/#sec-frombase64
struct Base64Decoder {
  // Each returns whether the text is well formed.
  bool run(std::string_view letters, size_t limit) {
    while (result.bytes.size() < limit) {
      if (!skip_spaces()) return finish_unpadded();
      char16_t unit = text[position++];
      if (unit == '=') return finish_padded();
      int sextet = sextet_of(unit, letters);
      if (sextet < 0) return false;
      if (count > limit - result.bytes.size()) return true;  // This chunk's bytes would not fit.
      chunk = chunk << 6 | sextet;
      if (++count == 4) flush();
    }
    return true;
  }
  bool finish_unpadded() {
    if (count > 0 && last_chunk == LastChunk::StopBeforePartial) return true;
    if (count == 1 || (count > 0 && last_chunk == LastChunk::Strict)) return false;
    flush();
    return true;
  }
  bool finish_padded() {
    if (count < 2) return false;
    if (count == 2) {
      if (!skip_spaces()) return last_chunk == LastChunk::StopBeforePartial;
      if (text[position] == '=') position++;
    }
    bool has_stray_bits = chunk & (count == 2 ? 0xF : 0x3);
    if (skip_spaces() || (last_chunk == LastChunk::Strict && has_stray_bits)) return false;
    flush();
    return true;
  }

  // Returns whether any text is left.
  bool skip_spaces() {
    constexpr std::u16string_view spaces = u" \t\n\f\r";
    while (position < text.size() && text[position] <= ' ' && spaces.find(text[position]) != spaces.npos) position++;
    return position < text.size();
  }
  void flush() {
    chunk <<= 6 * (4 - count);
    for (size_t i = 1; i < count; i++) result.bytes.push_back(static_cast<uint8_t>(chunk >> (24 - 8 * i)));
    chunk = count = 0;
    result.read = position;
  }

  std::u16string_view text;
  LastChunk last_chunk;
  DecodedBytes result{};
  size_t position = 0;
  size_t count = 0;  // Of the sextets in `chunk`.
  uint32_t chunk = 0;
};

}  // namespace

std::string encode_base64(std::span<const uint8_t> bytes, Base64Alphabet alphabet, bool is_padded) {
  std::string_view letters = letters_of(alphabet);
  std::string text;
  text.reserve(bytes.size() / 3 * 4 + 4);
  for (size_t start = 0; start < bytes.size(); start += 3) {
    size_t count = std::min<size_t>(bytes.size() - start, 3);
    uint32_t chunk = 0;
    for (size_t i = 0; i < count; i++) chunk |= bytes[start + i] << (16 - 8 * i);
    for (size_t i = 0; i <= count; i++) text += letters[(chunk >> (18 - 6 * i)) & 63];
    if (is_padded && count < 3) text.append(3 - count, '=');
  }
  return text;
}

DecodedBytes decode_base64(std::u16string_view text, Base64Alphabet alphabet, LastChunk last_chunk, size_t limit) {
  Base64Decoder decoder{text, last_chunk};
  decoder.result.is_malformed = !decoder.run(letters_of(alphabet), limit);
  return std::move(decoder.result);
}

std::string encode_hex(std::span<const uint8_t> bytes) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string text;
  text.reserve(bytes.size() * 2);
  for (uint8_t byte : bytes) {
    text += digits[byte >> 4];
    text += digits[byte & 15];
  }
  return text;
}

DecodedBytes decode_hex(std::u16string_view text, size_t limit) {
  DecodedBytes result{.is_malformed = text.size() % 2 != 0};
  while (!result.is_malformed && result.read < text.size() && result.bytes.size() < limit) {
    int high = digit_value(text[result.read]);
    int low = digit_value(text[result.read + 1]);
    result.is_malformed = high >= 16 || low >= 16;
    if (result.is_malformed) break;
    result.bytes.push_back(static_cast<uint8_t>(high << 4 | low));
    result.read += 2;
  }
  return result;
}

}  // namespace hunch
