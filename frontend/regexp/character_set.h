// frontend/regexp/character_set.h: a set of code points.
// Invariant: its ranges are sorted, and no two of them overlap or touch.
#pragma once

#include <compare>
#include <cstddef>
#include <vector>

namespace hunch::regexp {

inline constexpr char32_t max_code_point = 0x10FFFF;

struct CharacterRange {
  char32_t first;
  char32_t last;  // Included.
  auto operator<=>(const CharacterRange&) const = default;
};

class CharacterSet {
 public:
  CharacterSet() = default;
  // The ranges may come in any order, and may overlap.
  explicit CharacterSet(std::vector<CharacterRange> ranges);
  static CharacterSet of(char32_t character) { return CharacterSet({{character, character}}); }

  const std::vector<CharacterRange>& ranges() const { return ranges_; }
  bool contains(char32_t character) const;
  bool overlaps(char32_t first, char32_t last) const;
  size_t size() const;

  CharacterSet complement() const;
  CharacterSet union_with(const CharacterSet& other) const;
  CharacterSet intersection_with(const CharacterSet& other) const;
  CharacterSet without(const CharacterSet& other) const { return intersection_with(other.complement()); }

  auto operator<=>(const CharacterSet&) const = default;

 private:
  std::vector<CharacterRange> ranges_;
};

CharacterSet digit_characters();
CharacterSet word_characters();
CharacterSet space_characters();
CharacterSet line_terminator_characters();

}  // namespace hunch::regexp
