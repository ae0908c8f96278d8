// frontend/regexp/flags.h: the flags that follow a regular expression.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace hunch::regexp {

// In the order in which `RegExp.prototype.flags` lists them.
enum class Flag : uint8_t { HasIndices, Global, IgnoreCase, Multiline, DotAll, Unicode, UnicodeSets, Sticky };
inline constexpr std::u16string_view flag_letters = u"dgimsuvy";

struct Flags {
  uint8_t bits = 0;

  constexpr bool has(Flag flag) const { return (bits >> static_cast<int>(flag) & 1) != 0; }
  constexpr bool reads_code_points() const { return has(Flag::Unicode) || has(Flag::UnicodeSets); }
  constexpr bool operator==(const Flags&) const = default;

  // Empty if a letter is unknown or repeated, or if `u` and `v` are both there.
  static constexpr std::optional<Flags> parse(std::u16string_view letters) {
    Flags flags;
    for (char16_t letter : letters) {
      size_t index = flag_letters.find(letter);
      if (index == std::u16string_view::npos || flags.has(static_cast<Flag>(index))) return std::nullopt;
      flags.bits |= 1 << index;
    }
    if (flags.has(Flag::Unicode) && flags.has(Flag::UnicodeSets)) return std::nullopt;
    return flags;
  }
};

}  // namespace hunch::regexp
