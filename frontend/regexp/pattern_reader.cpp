// frontend/regexp/pattern_reader.cpp: the lexical half of the pattern grammar, with Annex B's leniency.
#include "frontend/regexp/pattern_reader.h"

#include <unicode/utf16.h>

#include <utility>

#include "frontend/regexp/parser.h"

namespace hunch::regexp {
namespace {

bool is_digit(char32_t unit) { return unit >= '0' && unit <= '9'; }
bool is_octal_digit(char32_t unit) { return unit >= '0' && unit <= '7'; }
bool is_letter(char32_t unit) { return (unit | 0x20) >= 'a' && (unit | 0x20) <= 'z'; }
bool is_one_of(char32_t unit, std::u32string_view choices) { return choices.find(unit) != choices.npos; }

int hexadecimal_value(char32_t unit) {
  if (is_digit(unit)) return unit - '0';
  return (unit | 0x20) >= 'a' && (unit | 0x20) <= 'f' ? (unit | 0x20) - 'a' + 10 : -1;
}

void append(std::vector<CharacterRange>& ranges, const CharacterSet& set) {
  ranges.insert(ranges.end(), set.ranges().begin(), set.ranges().end());
}

}  // namespace

void PatternReader::fail(const char* reason) { throw SyntaxError{reason}; }

void PatternReader::check_stack() const {
  if (reinterpret_cast<uintptr_t>(__builtin_frame_address(0)) < stack_limit_) fail("Nested too deeply");
}

void PatternReader::spend(size_t bytes) const {
  if (may_go_on_ && !may_go_on_(spent_bytes_ += bytes)) fail("Regular expression too large");
}

char32_t PatternReader::read_code_point() {
  char32_t character;
  U16_NEXT(pattern_, position_, pattern_.size(), character);
  return character;
}

char32_t PatternReader::read_character() { return is_unicode() ? read_code_point() : char32_t{pattern_[position_++]}; }

std::optional<double> PatternReader::read_decimal() {
  if (!is_digit(peek())) return std::nullopt;
  double value = 0;
  while (is_digit(peek())) value = value * 10 + (pattern_[position_++] - '0');
  return value;
}

CaseRule PatternReader::case_rule() const {
  if (!flags_.has(Flag::IgnoreCase) || purpose_ == Purpose::CheckSyntax) return CaseRule::Exact;
  return is_unicode() ? CaseRule::Fold : CaseRule::Uppercase;
}

CharacterSet PatternReader::apply_case(const CharacterSet& set) const {
  spend(set.ranges().size() * sizeof(CharacterRange));
  return close_over_case(set, case_rule());
}

std::optional<char32_t> PatternReader::read_hexadecimal(int digits) {
  char32_t value = 0;
  for (int index = 0; index < digits; index++) {
    int digit = hexadecimal_value(peek(index));
    if (digit < 0) return std::nullopt;
    value = value * 16 + digit;
  }
  position_ += digits;
  return value;
}

// What follows `\u`, by the rules of the `u` flag.
std::optional<char32_t> PatternReader::read_unicode_escape() {
  if (accept('{')) {
    std::optional<char32_t> value;
    while (std::optional<char32_t> digit = read_hexadecimal(1)) {
      value = value.value_or(0) * 16 + *digit;
      if (*value > max_code_point) return std::nullopt;
    }
    return accept('}') ? value : std::nullopt;
  }
  std::optional<char32_t> lead = read_hexadecimal(4);
  size_t after_lead = position_;
  if (lead && U16_IS_LEAD(*lead) && accept(u"\\u")) {
    std::optional<char32_t> trail = read_hexadecimal(4);
    if (trail && U16_IS_TRAIL(*trail)) return U16_GET_SUPPLEMENTARY(*lead, *trail);
  }
  position_ = after_lead;
  return lead;
}

char32_t PatternReader::read_legacy_octal() {
  char32_t value = 0;
  for (int digits = 0; digits < 3 && value < 040 && is_octal_digit(peek()); digits++) {
    value = value * 8 + (pattern_[position_++] - '0');
  }
  return value;
}

char32_t PatternReader::read_identity_escape() {
  char32_t character = read_character();
  bool allowed = is_unicode() ? is_one_of(character, U"^$\\.*+?()[]{}|/") : character != 'k' || !has_named_groups_;
  if (!allowed) fail("Invalid escape");
  return character;
}

char32_t PatternReader::read_character_escape() {
  if (at_end()) fail("\\ at end of pattern");
  if (size_t index = std::u32string_view(U"tnvfr").find(peek()); index != std::u32string_view::npos) {
    position_++;
    return '\t' + index;
  }
  if (peek() == 'c') {
    if (is_letter(peek(1))) return pattern_[(position_ += 2) - 1] % 32;
    if (is_unicode()) fail("Invalid control escape");
    return '\\';  // The `c` is read again, as itself.
  }
  if (peek() == '0' && !is_digit(peek(1))) return read_legacy_octal();
  if (is_octal_digit(peek()) && !is_unicode()) return read_legacy_octal();
  if (accept('x')) {
    std::optional<char32_t> value = read_hexadecimal(2);
    if (!value && is_unicode()) fail("Invalid escape");
    return value.value_or('x');
  }
  if (accept('u')) {
    std::optional<char32_t> value = is_unicode() ? read_unicode_escape() : read_hexadecimal(4);
    if (!value && is_unicode()) fail("Invalid Unicode escape");
    return value.value_or('u');
  }
  return read_identity_escape();
}

std::string PatternReader::read_property_word() {
  std::string word;
  while (is_letter(peek()) || is_digit(peek()) || peek() == '_') word += static_cast<char>(pattern_[position_++]);
  if (word.empty()) fail("Invalid property name");
  return word;
}

ClassContents PatternReader::read_property() {
  if (!accept('{')) fail("Invalid property name");
  std::string name;
  std::string value = read_property_word();
  if (accept('=')) name = std::exchange(value, read_property_word());
  std::optional<UnicodeProperty> property = UnicodeProperty::find(name, value);
  if (!accept('}') || !property) fail("Invalid property name");
  if (property->has_strings && !flags_.has(Flag::UnicodeSets)) fail("A property of strings needs the v flag");
  if (purpose_ == Purpose::CheckSyntax) return {.may_contain_strings = property->has_strings};
  ClassContents contents = property->load();
  spend(contents.characters.ranges().size() * sizeof(CharacterRange) +
        contents.strings.size() * sizeof(std::u32string));
  return contents;
}

std::optional<ClassContents> PatternReader::read_class_escape() {
  if (!is_one_of(peek(), is_unicode() ? U"dDsSwWpP" : U"dDsSwW")) return std::nullopt;
  char16_t letter = pattern_[position_++];
  ClassContents contents;
  switch (letter | 0x20) {
    case 'd': contents.characters = digit_characters(); break;
    case 's': contents.characters = space_characters(); break;
    case 'w': contents.characters = apply_case(word_characters()); break;
    default: contents = read_property(); break;
  }
  // `v` folds a property before it takes the complement, and `u` does so afterwards.
  bool is_property = (letter | 0x20) == 'p';
  if (is_property && flags_.has(Flag::UnicodeSets)) contents.characters = apply_case(contents.characters);
  if (letter < 'a') {
    if (contents.may_contain_strings) fail("A property of strings cannot be negated");
    contents.characters = contents.characters.complement();
  }
  if (is_property && flags_.has(Flag::Unicode)) contents.characters = apply_case(contents.characters);
  return contents;
}

std::u16string PatternReader::read_group_name() {
  std::u16string name;
  do {
    if (at_end()) fail("Invalid capture group name");
    std::optional<char32_t> character = accept(u"\\u") ? read_unicode_escape() : read_code_point();
    if (!character || !(name.empty() ? can_start_group_name(*character) : can_continue_group_name(*character))) {
      fail("Invalid capture group name");
    }
    if (*character > 0xFFFF) name += U16_LEAD(*character);
    name += *character > 0xFFFF ? U16_TRAIL(*character) : static_cast<char16_t>(*character);
  } while (!accept('>'));
  return name;
}

ClassContents PatternReader::read_class() {
  check_stack();
  bool negated = accept('^');
  ClassContents contents =
      flags_.has(Flag::UnicodeSets) ? read_set_expression() : ClassContents{apply_case(read_class_ranges())};
  if (negated && contents.may_contain_strings) fail("Negated character class may contain strings");
  if (negated) contents.characters = contents.characters.complement();
  return contents;
}

PatternReader::ClassAtom PatternReader::read_class_atom() {
  if (at_end()) fail("Unterminated character class");
  if (!accept('\\')) return {read_character()};
  if (accept('b')) return {'\b'};
  if (accept('-')) return {'-'};
  if (!is_unicode() && peek() == 'c' && (is_digit(peek(1)) || peek(1) == '_')) {
    return {pattern_[(position_ += 2) - 1] % 32};
  }
  if (std::optional<ClassContents> contents = read_class_escape()) return {std::nullopt, std::move(*contents)};
  return {read_character_escape()};
}

CharacterSet PatternReader::read_class_ranges() {
  std::vector<CharacterRange> ranges;
  auto add = [&](const ClassAtom& atom) {
    if (atom.character) ranges.push_back({*atom.character, *atom.character});
    append(ranges, atom.contents.characters);
  };
  while (!accept(']')) {
    ClassAtom first = read_class_atom();
    if (peek(1) == ']' || !accept('-')) {
      add(first);
      continue;
    }
    ClassAtom last = read_class_atom();
    if (first.character && last.character) {
      if (*first.character > *last.character) fail("Range out of order in character class");
      ranges.push_back({*first.character, *last.character});
    } else {
      if (is_unicode()) fail("Invalid character class");
      add(first);
      add({'-'});
      add(last);
    }
  }
  return CharacterSet(std::move(ranges));
}

char32_t PatternReader::read_set_character() {
  if (at_end()) fail("Unterminated character class");
  if (accept('\\')) {
    if (accept('b')) return '\b';
    return is_one_of(peek(), U"&-!#%,:;<=>@`~") ? read_character() : read_character_escape();
  }
  if (is_one_of(peek(), U"()[]{}/-|")) fail("Invalid character in character class");
  if (peek() == peek(1) && is_one_of(peek(), U"&!#$%*+,.:;<=>?@^`~")) fail("Invalid set operation in character class");
  return read_character();
}

// What follows `\q{`.
ClassContents PatternReader::read_set_strings() {
  ClassContents contents;
  std::vector<CharacterRange> ranges;
  do {
    std::u32string string;
    while (peek() != '|' && peek() != '}') string += canonicalize(read_set_character(), case_rule());
    if (string.size() == 1) {
      ranges.push_back({string[0], string[0]});
    } else {
      contents.strings.insert(std::move(string));
    }
  } while (pattern_[position_++] == '|');
  contents.characters = apply_case(CharacterSet(std::move(ranges)));
  contents.may_contain_strings = !contents.strings.empty();
  return contents;
}

PatternReader::ClassAtom PatternReader::read_set_operand() {
  if (accept('[')) return {std::nullopt, read_class()};
  if (accept(u"\\q{")) return {std::nullopt, read_set_strings()};
  if (accept('\\')) {
    if (std::optional<ClassContents> contents = read_class_escape()) return {std::nullopt, std::move(*contents)};
    position_--;
  }
  return {read_set_character()};
}

ClassContents PatternReader::contents_of(ClassAtom atom) const {
  return atom.character ? ClassContents{apply_case(CharacterSet::of(*atom.character))} : std::move(atom.contents);
}

ClassContents PatternReader::read_set_union(ClassAtom atom) {
  ClassContents all;
  std::vector<CharacterRange> ranges;
  for (;; atom = read_set_operand()) {
    if (atom.character) {
      char32_t last = accept('-') ? read_set_character() : *atom.character;
      if (*atom.character > last) fail("Range out of order in character class");
      ranges.push_back({*atom.character, last});
    }
    append(ranges, atom.contents.characters);
    all.strings.merge(atom.contents.strings);
    all.may_contain_strings |= atom.contents.may_contain_strings;
    if (accept(']')) break;
  }
  all.characters = apply_case(CharacterSet(std::move(ranges)));
  return all;
}

ClassContents PatternReader::read_set_expression() {
  if (accept(']')) return {};
  ClassAtom first = read_set_operand();
  if (peek() != peek(1) || !is_one_of(peek(), U"&-")) return read_set_union(std::move(first));
  bool intersects = peek() == '&';
  ClassContents result = contents_of(std::move(first));
  while (!accept(']')) {
    if (!accept(intersects ? u"&&" : u"--") || (intersects && peek() == '&')) {
      fail("Invalid set operation in character class");
    }
    ClassContents operand = contents_of(read_set_operand());
    result.characters = intersects ? result.characters.intersection_with(operand.characters)
                                   : result.characters.without(operand.characters);
    std::erase_if(result.strings, [&](const auto& string) { return operand.strings.contains(string) != intersects; });
    if (intersects) result.may_contain_strings &= operand.may_contain_strings;
  }
  return result;
}

}  // namespace hunch::regexp
