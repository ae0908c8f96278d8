// frontend/regexp/pattern_reader.h: reads the characters, escapes and classes of a pattern: all that does not group.
// A mistake is thrown as a SyntaxError, which `parse` catches.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "frontend/regexp/flags.h"
#include "frontend/regexp/parser.h"
#include "frontend/regexp/unicode.h"

namespace hunch::regexp {

// Checking syntax skips the costly work of filling in sets.
enum class Purpose : uint8_t { CheckSyntax, BuildTree };

class PatternReader {
 protected:
  static constexpr char32_t end_of_pattern = 0xFFFFFFFF;

  PatternReader(std::u16string_view pattern, Flags flags, Purpose purpose, uintptr_t stack_limit,
                const MayGoOn& may_go_on)
      : pattern_(pattern), flags_(flags), purpose_(purpose), stack_limit_(stack_limit), may_go_on_(may_go_on) {}

  [[noreturn]] static void fail(const char* reason);
  void check_stack() const;
  void spend(size_t bytes) const;

  bool at_end() const { return position_ >= pattern_.size(); }
  char32_t peek(size_t ahead = 0) const {
    return position_ + ahead < pattern_.size() ? char32_t{pattern_[position_ + ahead]} : end_of_pattern;
  }
  bool accept(char32_t unit) {
    if (peek() != unit) return false;
    position_++;
    return true;
  }
  bool accept(std::u16string_view text) {
    if (peek() != char32_t{text.front()} || !pattern_.substr(position_).starts_with(text)) return false;
    position_ += text.size();
    return true;
  }
  // A code point under `u` or `v`, otherwise a code unit.
  char32_t read_character();
  std::optional<double> read_decimal();

  bool is_unicode() const { return flags_.reads_code_points(); }
  CaseRule case_rule() const;
  CharacterSet apply_case(const CharacterSet& set) const;

  // These start after the backslash, the `<` and the `[`.
  char32_t read_character_escape();
  std::optional<ClassContents> read_class_escape();
  std::u16string read_group_name();
  ClassContents read_class();

  std::u16string_view pattern_;
  size_t position_ = 0;
  Flags flags_;  // As changed by the enclosing modifier groups.
  Purpose purpose_;
  bool has_named_groups_ = false;

 private:
  // A single character, which may bound a range, or else a set.
  struct ClassAtom {
    std::optional<char32_t> character;
    ClassContents contents{};
  };

  char32_t read_code_point();
  std::optional<char32_t> read_hexadecimal(int digits);
  std::optional<char32_t> read_unicode_escape();
  char32_t read_legacy_octal();
  char32_t read_identity_escape();
  ClassContents read_property();
  std::string read_property_word();

  ClassAtom read_class_atom();
  CharacterSet read_class_ranges();

  char32_t read_set_character();
  ClassAtom read_set_operand();
  ClassContents read_set_strings();
  ClassContents contents_of(ClassAtom atom) const;
  ClassContents read_set_union(ClassAtom atom);
  ClassContents read_set_expression();

  uintptr_t stack_limit_;
  const MayGoOn& may_go_on_;
  mutable size_t spent_bytes_ = 0;
};

}  // namespace hunch::regexp
