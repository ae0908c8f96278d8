// frontend/regexp/unicode.cpp: answers from ICU, narrowed to the names and rules that ECMAScript allows.
#include "frontend/regexp/unicode.h"

#include <unicode/uchar.h>
#include <unicode/uniset.h>
#include <unicode/uscript.h>
#include <unicode/usetiter.h>
#include <unicode/ustring.h>

#include <algorithm>
#include <map>

#include "frontend/support/check.h"

namespace hunch::regexp {
namespace {

constexpr char32_t long_s = 0x17F;
constexpr char32_t kelvin_sign = 0x212A;

// Groups of two or more characters that share a canonical form.
using CaseGroups = std::vector<std::u32string>;

CaseGroups build_case_groups(CaseRule rule) {
  UErrorCode status = U_ZERO_ERROR;
  const USet* cased = u_getBinaryPropertySet(UCHAR_CASE_SENSITIVE, &status);
  HUNCH_CHECK(U_SUCCESS(status));
  std::map<char32_t, std::u32string> by_canonical_form;
  for (icu::UnicodeSetIterator next(*icu::UnicodeSet::fromUSet(cased)); next.next();) {
    char32_t character = next.getCodepoint();
    by_canonical_form[canonicalize(character, rule)] += character;
  }
  CaseGroups groups;
  for (auto& [canonical, group] : by_canonical_form) {
    if (group.size() > 1) groups.push_back(std::move(group));
  }
  return groups;
}

const CaseGroups& case_groups(CaseRule rule) {
  if (rule == CaseRule::Fold) {
    static const CaseGroups folded = build_case_groups(CaseRule::Fold);
    return folded;
  }
  static const CaseGroups uppercase = build_case_groups(CaseRule::Uppercase);
  return uppercase;
}

// Right for a set that has all or none of the characters beyond ASCII, which spares most patterns the tables.
CharacterSet close_over_ascii_case(const CharacterSet& set, CaseRule rule) {
  std::vector<CharacterRange> ranges = set.ranges();
  for (char32_t upper = 'A'; upper <= 'Z'; upper++) {
    char32_t lower = upper | 0x20;
    char32_t third = upper;
    if (rule == CaseRule::Fold && upper == 'K') third = kelvin_sign;
    if (rule == CaseRule::Fold && upper == 'S') third = long_s;
    if (!set.contains(upper) && !set.contains(lower) && !set.contains(third)) continue;
    ranges.insert(ranges.end(), {{upper, upper}, {lower, lower}, {third, third}});
  }
  return CharacterSet(std::move(ranges));
}

// https://tc39.es/ecma262/#table-binary-unicode-properties, but for the three that Unicode does not define.
constexpr UProperty binary_properties[] = {UCHAR_ASCII_HEX_DIGIT,
                                           UCHAR_ALPHABETIC,
                                           UCHAR_BIDI_CONTROL,
                                           UCHAR_BIDI_MIRRORED,
                                           UCHAR_CASE_IGNORABLE,
                                           UCHAR_CASED,
                                           UCHAR_CHANGES_WHEN_CASEFOLDED,
                                           UCHAR_CHANGES_WHEN_CASEMAPPED,
                                           UCHAR_CHANGES_WHEN_LOWERCASED,
                                           UCHAR_CHANGES_WHEN_NFKC_CASEFOLDED,
                                           UCHAR_CHANGES_WHEN_TITLECASED,
                                           UCHAR_CHANGES_WHEN_UPPERCASED,
                                           UCHAR_DASH,
                                           UCHAR_DEFAULT_IGNORABLE_CODE_POINT,
                                           UCHAR_DEPRECATED,
                                           UCHAR_DIACRITIC,
                                           UCHAR_EMOJI,
                                           UCHAR_EMOJI_COMPONENT,
                                           UCHAR_EMOJI_MODIFIER,
                                           UCHAR_EMOJI_MODIFIER_BASE,
                                           UCHAR_EMOJI_PRESENTATION,
                                           UCHAR_EXTENDED_PICTOGRAPHIC,
                                           UCHAR_EXTENDER,
                                           UCHAR_GRAPHEME_BASE,
                                           UCHAR_GRAPHEME_EXTEND,
                                           UCHAR_HEX_DIGIT,
                                           UCHAR_IDS_BINARY_OPERATOR,
                                           UCHAR_IDS_TRINARY_OPERATOR,
                                           UCHAR_ID_CONTINUE,
                                           UCHAR_ID_START,
                                           UCHAR_IDEOGRAPHIC,
                                           UCHAR_JOIN_CONTROL,
                                           UCHAR_LOGICAL_ORDER_EXCEPTION,
                                           UCHAR_LOWERCASE,
                                           UCHAR_MATH,
                                           UCHAR_NONCHARACTER_CODE_POINT,
                                           UCHAR_PATTERN_SYNTAX,
                                           UCHAR_PATTERN_WHITE_SPACE,
                                           UCHAR_QUOTATION_MARK,
                                           UCHAR_RADICAL,
                                           UCHAR_REGIONAL_INDICATOR,
                                           UCHAR_S_TERM,
                                           UCHAR_SOFT_DOTTED,
                                           UCHAR_TERMINAL_PUNCTUATION,
                                           UCHAR_UNIFIED_IDEOGRAPH,
                                           UCHAR_UPPERCASE,
                                           UCHAR_VARIATION_SELECTOR,
                                           UCHAR_WHITE_SPACE,
                                           UCHAR_XID_CONTINUE,
                                           UCHAR_XID_START};

// ICU ignores case and underscores in names, and ECMAScript does not.
template <typename Aliases>
bool is_exact_alias(const std::string& text, Aliases alias_at) {
  for (int choice = 0; choice < 4; choice++) {
    const char* alias = alias_at(static_cast<UPropertyNameChoice>(choice));
    if (alias != nullptr && text == alias) return true;
  }
  return false;
}

UProperty find_property(const std::string& name) {
  UProperty property = u_getPropertyEnum(name.c_str());
  auto alias_at = [&](UPropertyNameChoice choice) { return u_getPropertyName(property, choice); };
  return is_exact_alias(name, alias_at) ? property : UCHAR_INVALID_CODE;
}

std::optional<UnicodeProperty> find_value(UProperty property, const std::string& text) {
  UProperty named_by = property == UCHAR_SCRIPT_EXTENSIONS ? UCHAR_SCRIPT : property;
  int value = u_getPropertyValueEnum(named_by, text.c_str());
  auto alias_at = [&](UPropertyNameChoice choice) { return u_getPropertyValueName(named_by, value, choice); };
  if (value == UCHAR_INVALID_CODE || !is_exact_alias(text, alias_at)) return std::nullopt;
  // ICU also knows scripts that Unicode does not encode; they have no sample character.
  bool is_encoded = named_by != UCHAR_SCRIPT || value == USCRIPT_COMMON || value == USCRIPT_INHERITED ||
                    value == USCRIPT_UNKNOWN ||
                    uscript_hasScript(uscript_getSampleUnicodeString(static_cast<UScriptCode>(value)).char32At(0),
                                      static_cast<UScriptCode>(value));
  if (!is_encoded) return std::nullopt;
  return UnicodeProperty{property, value};
}

std::optional<UnicodeProperty> find_lone_name(const std::string& name) {
  constexpr int every_category = (1 << U_CHAR_CATEGORY_COUNT) - 1;
  if (name == "Any") return UnicodeProperty{UCHAR_GENERAL_CATEGORY_MASK, every_category};
  if (name == "Assigned") return UnicodeProperty{UCHAR_GENERAL_CATEGORY_MASK, every_category & ~U_GC_CN_MASK};
  if (name == "ASCII") return UnicodeProperty{UCHAR_BLOCK, UBLOCK_BASIC_LATIN};
  if (auto category = find_value(UCHAR_GENERAL_CATEGORY_MASK, name)) return category;
  UProperty property = find_property(name);
  if (property >= UCHAR_BASIC_EMOJI && property <= UCHAR_RGI_EMOJI) return UnicodeProperty{property, 1, true};
  if (std::ranges::count(binary_properties, property) == 0) return std::nullopt;
  return UnicodeProperty{property, 1};
}

}  // namespace

char32_t canonicalize(char32_t character, CaseRule rule) {
  if (rule == CaseRule::Exact) return character;
  if (rule == CaseRule::Fold) return u_foldCase(character, U_FOLD_CASE_DEFAULT);
  if (character < 0x80) return character >= 'a' && character <= 'z' ? character - 0x20 : character;
  if (character > 0xFFFF) return character;
  char16_t unit = static_cast<char16_t>(character);
  char16_t upper[4];
  UErrorCode status = U_ZERO_ERROR;
  int length = u_strToUpper(upper, std::size(upper), &unit, 1, "", &status);
  return length == 1 && upper[0] >= 0x80 ? upper[0] : unit;
}

CharacterSet close_over_case(const CharacterSet& set, CaseRule rule) {
  if (rule == CaseRule::Exact || set.ranges().empty()) return set;
  CharacterRange highest = set.ranges().back();
  if (highest.last < 0x80 || (highest.first <= 0x80 && highest.last == max_code_point)) {
    return close_over_ascii_case(set, rule);
  }
  std::vector<CharacterRange> ranges = set.ranges();
  for (const std::u32string& group : case_groups(rule)) {
    if (std::ranges::none_of(group, [&](char32_t member) { return set.contains(member); })) continue;
    for (char32_t member : group) ranges.push_back({member, member});
  }
  return CharacterSet(std::move(ranges));
}

std::optional<UnicodeProperty> UnicodeProperty::find(const std::string& name, const std::string& value) {
  if (name.empty()) return find_lone_name(value);
  UProperty property = find_property(name);
  if (property == UCHAR_GENERAL_CATEGORY) return find_value(UCHAR_GENERAL_CATEGORY_MASK, value);
  if (property == UCHAR_SCRIPT || property == UCHAR_SCRIPT_EXTENSIONS) return find_value(property, value);
  return std::nullopt;
}

ClassContents UnicodeProperty::load() const {
  UErrorCode status = U_ZERO_ERROR;
  icu::UnicodeSet members;
  members.applyIntPropertyValue(static_cast<UProperty>(property), value, status);
  HUNCH_CHECK(U_SUCCESS(status));
  ClassContents contents{.may_contain_strings = has_strings};
  std::vector<CharacterRange> ranges;
  for (icu::UnicodeSetIterator next(members); next.nextRange();) {
    if (!next.isString()) {
      ranges.push_back({static_cast<char32_t>(next.getCodepoint()), static_cast<char32_t>(next.getCodepointEnd())});
      continue;
    }
    const icu::UnicodeString& text = next.getString();
    std::u32string string;
    for (int index = 0; index < text.length(); index = text.moveIndex32(index, 1)) string += text.char32At(index);
    contents.strings.insert(std::move(string));
  }
  contents.characters = CharacterSet(std::move(ranges));
  return contents;
}

bool can_start_group_name(char32_t character) {
  return character == '$' || character == '_' || u_hasBinaryProperty(character, UCHAR_ID_START);
}

bool can_continue_group_name(char32_t character) {
  return character == '$' || character == 0x200C || character == 0x200D ||
         u_hasBinaryProperty(character, UCHAR_ID_CONTINUE);
}

}  // namespace hunch::regexp
