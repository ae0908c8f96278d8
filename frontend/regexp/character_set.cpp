// frontend/regexp/character_set.cpp: set algebra on sorted ranges, and the sets that escapes such as `\d` name.
#include "frontend/regexp/character_set.h"

#include <algorithm>

namespace hunch::regexp {

CharacterSet::CharacterSet(std::vector<CharacterRange> ranges) : ranges_(std::move(ranges)) {
  std::ranges::sort(ranges_, {}, &CharacterRange::first);
  size_t kept = 0;
  for (CharacterRange range : ranges_) {
    if (kept > 0 && range.first <= ranges_[kept - 1].last + 1) {
      ranges_[kept - 1].last = std::max(ranges_[kept - 1].last, range.last);
    } else {
      ranges_[kept++] = range;
    }
  }
  ranges_.resize(kept);
}

bool CharacterSet::contains(char32_t character) const { return overlaps(character, character); }

bool CharacterSet::overlaps(char32_t first, char32_t last) const {
  auto range = std::ranges::lower_bound(ranges_, first, {}, &CharacterRange::last);
  return range != ranges_.end() && range->first <= last;
}

size_t CharacterSet::size() const {
  size_t size = 0;
  for (CharacterRange range : ranges_) size += range.last - range.first + 1;
  return size;
}

CharacterSet CharacterSet::complement() const {
  CharacterSet gaps;
  char32_t next = 0;
  for (CharacterRange range : ranges_) {
    if (range.first > next) gaps.ranges_.push_back({next, range.first - 1});
    next = range.last + 1;
  }
  if (next <= max_code_point) gaps.ranges_.push_back({next, max_code_point});
  return gaps;
}

CharacterSet CharacterSet::union_with(const CharacterSet& other) const {
  std::vector<CharacterRange> both = ranges_;
  both.insert(both.end(), other.ranges_.begin(), other.ranges_.end());
  return CharacterSet(std::move(both));
}

CharacterSet CharacterSet::intersection_with(const CharacterSet& other) const {
  return complement().union_with(other.complement()).complement();
}

CharacterSet digit_characters() { return CharacterSet({{'0', '9'}}); }

CharacterSet word_characters() { return CharacterSet({{'0', '9'}, {'A', 'Z'}, {'_', '_'}, {'a', 'z'}}); }

CharacterSet space_characters() {
  return CharacterSet({{'\t', '\r'},
                       {' ', ' '},
                       {0xA0, 0xA0},
                       {0x1680, 0x1680},
                       {0x2000, 0x200A},
                       {0x2028, 0x2029},
                       {0x202F, 0x202F},
                       {0x205F, 0x205F},
                       {0x3000, 0x3000},
                       {0xFEFF, 0xFEFF}});
}

CharacterSet line_terminator_characters() { return CharacterSet({{'\n', '\n'}, {'\r', '\r'}, {0x2028, 0x2029}}); }

}  // namespace hunch::regexp
