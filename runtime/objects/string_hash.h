// runtime/objects/string_hash.h: hashing and comparing characters, with the same answers for both widths.
#pragma once

#include <cstdint>
#include <cstring>
#include <span>

namespace hunch {

// Never 0, which means "not computed".
template <class Character>
uint32_t hash_characters(std::span<const Character> characters) {
  constexpr uint64_t multiplier = 0x9E37'79B9'7F4A'7C15;
  auto mix = [](uint64_t state) {
    state *= multiplier;
    return state ^ (state >> 32);
  };
  uint64_t state = characters.size();
  size_t i = 0;
  for (; i + 4 <= characters.size(); i += 4) {
    state = mix(state ^ (characters[i] | uint64_t{characters[i + 1]} << 16 | uint64_t{characters[i + 2]} << 32 |
                         uint64_t{characters[i + 3]} << 48));
  }
  uint64_t rest = 0;
  for (; i < characters.size(); i++) rest = rest << 16 | characters[i];
  auto hash = static_cast<uint32_t>(mix(mix(state) ^ rest));
  return hash != 0 ? hash : 1;
}

// Both have the same length.
template <class A, class B>
bool same_characters(std::span<const A> a, std::span<const B> b) {
  constexpr size_t shortest_for_memcmp = 8;
  if (sizeof(A) == sizeof(B) && a.size() >= shortest_for_memcmp) {
    return std::memcmp(a.data(), b.data(), a.size_bytes()) == 0;
  }
  for (size_t i = 0; i < a.size(); i++) {
    if (a[i] != b[i]) return false;
  }
  return true;
}

}  // namespace hunch
