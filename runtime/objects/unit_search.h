// runtime/objects/unit_search.h: looks through text many code units at a time, in the compiler's portable vectors.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <span>

namespace hunch {

inline constexpr size_t vector_bytes = 16;
template <class Unit>
struct UnitVector {
  using Lane = std::conditional_t<sizeof(Unit) == 1, uint8_t, uint16_t>;
  using Type [[gnu::vector_size(vector_bytes)]] = Lane;
  static constexpr ptrdiff_t size = vector_bytes / sizeof(Unit);

  static Type load(const Unit* from) {
    Type units;
    std::memcpy(&units, from, sizeof(units));
    return units;
  }
  static bool is_any(auto comparison) {
    using Halves [[gnu::vector_size(vector_bytes)]] = uint64_t;
    auto halves = __builtin_bit_cast(Halves, comparison);
    return (halves[0] | halves[1]) != 0;
  }
};

// The first place before `end` that has `first`, and `second` at that distance after it. Otherwise `end`.
template <class Unit>
const Unit* find_pair(const Unit* cursor, const Unit* end, Unit first, Unit second, size_t distance) {
  using Vector = UnitVector<Unit>;
  using Lane = Vector::Lane;
  for (; end - cursor >= Vector::size; cursor += Vector::size) {
    if (Vector::is_any((Vector::load(cursor) == Lane{first}) & (Vector::load(cursor + distance) == Lane{second})))
      break;
  }
  while (cursor != end && (cursor[0] != first || cursor[distance] != second)) cursor++;
  return cursor;
}

template <class Unit>
const Unit* find_unit(const Unit* cursor, const Unit* end, Unit wanted) {
  if constexpr (sizeof(Unit) == 1) {
    const void* found = std::memchr(cursor, wanted, end - cursor);
    return found ? static_cast<const Unit*>(found) : end;
  } else {
    return find_pair(cursor, end, wanted, wanted, 0);
  }
}

inline bool fits_latin1(std::span<const char16_t> units) {
  char16_t all_bits = 0;
  for (char16_t unit : units) all_bits |= unit;
  return all_bits <= 0xFF;
}

// How many of the first bytes are ASCII.
inline size_t count_leading_ascii(std::span<const uint8_t> bytes) {
  using Vector = UnitVector<uint8_t>;
  constexpr uint8_t highest_ascii = 0x7F;
  size_t count = 0;
  while (bytes.size() - count >= vector_bytes && !Vector::is_any(Vector::load(&bytes[count]) > highest_ascii))
    count += vector_bytes;
  while (count < bytes.size() && bytes[count] <= highest_ascii) count++;
  return count;
}

}  // namespace hunch
