// frontend/regexp/unicode.h: what patterns need from the Unicode database: case equivalence and properties.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "frontend/regexp/character_set.h"

namespace hunch::regexp {

// How the `i` flag compares characters: by upper case, or by simple case folding under `u` and `v`.
enum class CaseRule : uint8_t { Exact, Uppercase, Fold };

// https://tc39.es/ecma262/#sec-runtime-semantics-canonicalize-ch
char32_t canonicalize(char32_t character, CaseRule rule);

// Adds every character that has the same canonical form as a member.
CharacterSet close_over_case(const CharacterSet& set, CaseRule rule);

// What a class matches. Only the `v` flag gives it strings, whose length is never one.
struct ClassContents {
  CharacterSet characters;
  std::set<std::u32string> strings{};
  bool may_contain_strings = false;  // Judged by syntax alone, as the early errors require.
};

// The meaning of a `\p{...}`. Finding one is cheap; loading its members is not.
struct UnicodeProperty {
  int property;  // ICU's numbers.
  int value;
  bool has_strings = false;

  // `name` is empty in the form without `=`.
  static std::optional<UnicodeProperty> find(const std::string& name, const std::string& value);
  ClassContents load() const;
};

bool can_start_group_name(char32_t character);
bool can_continue_group_name(char32_t character);

}  // namespace hunch::regexp
