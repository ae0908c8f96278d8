// runtime/builtins/string_unicode.cpp: the String methods that need Unicode's rules.
#include <unicode/uchar.h>
#include <unicode/unorm2.h>
#include <unicode/ustring.h>

#include <algorithm>

#include "runtime/builtins/text.h"
#include "runtime/intl/intl.h"
#include "runtime/limits.h"
#include "runtime/operations/conversions.h"
#include "runtime/operations/errors.h"

namespace hunch {
namespace {

enum class Case : bool { Lower, Upper };

bool is_ascii(String* string) {
  if (string->is_wide()) return false;
  Latin1 all = 0;
  for (Latin1 unit : string->latin1()) all |= unit;
  return all < 0x80;
}

// Runs an ICU function of the form `length = convert(text, length, output, capacity, status)`. A long string goes
// through it in pieces, each ending between two characters of which `may_split` says that neither affects the other.
template <class MaySplit, class Convert>
Completion<String*> transform(Realm& realm, String* string, MaySplit may_split, Convert convert) {
  constexpr uint32_t piece_length = 1 << 14;
  auto may_split_at = [&](uint32_t position) {
    char16_t before = string->at(position - 1);
    if (U16_IS_LEAD(before) && U16_IS_TRAIL(string->at(position))) return false;
    bool follows_pair = position > 1 && U16_IS_TRAIL(before) && U16_IS_LEAD(string->at(position - 2));
    return may_split(code_point_at(string, position - 1 - follows_pair), code_point_at(string, position));
  };
  StringBuilder result(realm.vm);
  std::u16string text;
  std::u16string output;
  for (uint32_t start = 0, end; start < string->length() && !result.has_overflowed(); start = end) {
    for (end = std::min(start + piece_length, string->length());; end++) {
      TRY(realm.vm.poll_interrupts());
      if (end == string->length() || may_split_at(end)) break;
    }
    TRY(require_memory(realm.vm, 2 * sizeof(char16_t) * (end - start)));
    string->visit([&](auto units) { text.assign(units.begin() + start, units.begin() + end); });
    for (size_t length = text.size(), capacity = 0; length > capacity;) {
      output.resize(capacity = length);
      UErrorCode status = U_ZERO_ERROR;
      length = convert(text.data(), text.size(), output.data(), capacity, &status);
      if (U_SUCCESS(status)) result.append(std::span<const char16_t>(output.data(), length));
      if (U_FAILURE(status) && status != U_BUFFER_OVERFLOW_ERROR)
        return throw_range_error(realm, "Invalid string length");
    }
  }
  return result.finish(realm);
}

// Only a sigma's lower case depends on its neighbours, and it looks past those that have no case of their own.
bool is_context_free(char32_t character) {
  return character != U'Σ' && !u_hasBinaryProperty(character, UCHAR_CASE_IGNORABLE);
}

template <Case wanted>
String* change_ascii_case(Vm& vm, String* string) {
  auto changes = [](Latin1 unit) { return static_cast<Latin1>(unit - (wanted == Case::Upper ? 'a' : 'A')) < 26; };
  std::span<const Latin1> units = string->latin1();
  if (std::ranges::none_of(units, changes)) return string;
  if (units.size() == 1) return String::from_code_unit(vm, units[0] ^ 0x20);
  Latin1* characters;
  String* result = String::uninitialized(vm, units.size(), characters);
  std::ranges::transform(units, characters, [&](Latin1 unit) { return changes(unit) ? unit ^ 0x20 : unit; });
  return result;
}

// `language` is "" unless it has rules of its own, most of which look at the neighbouring accents.
template <Case wanted>
Completion<Value> change_case(Realm& realm, String* string, const char* language) {
  bool is_usual = *language == '\0';
  if (is_usual && is_ascii(string)) return change_ascii_case<wanted>(realm.vm, string);
  auto may_split = [&](char32_t before, char32_t after) {
    if (is_usual && wanted == Case::Upper) return true;
    bool is_in_greek_word = !is_usual && ublock_getCode(before) == UBLOCK_GREEK;
    return !is_in_greek_word && is_context_free(before) && is_context_free(after);
  };
  return transform(
      realm, string, may_split, [&](const UChar* text, int length, UChar* output, int capacity, UErrorCode* status) {
        return (wanted == Case::Upper ? u_strToUpper : u_strToLower)(output, capacity, text, length, language, status);
      });
}

template <Case wanted>
Completion<Value> string_to_case(Realm& realm, const Arguments& arguments) {
  return change_case<wanted>(realm, TRY(receiver_to_string(realm, arguments)), "");
}

template <Case wanted>
Completion<Value> string_to_locale_case(Realm& realm, const Arguments& arguments) {
  String* string = TRY(receiver_to_string(realm, arguments));
  return change_case<wanted>(realm, string, TRY(intl::language_for_case(realm, arguments[0])));
}

Completion<Value> string_normalize(Realm& realm, const Arguments& arguments) {
  String* string = TRY(receiver_to_string(realm, arguments));
  std::string form = arguments[0].is_undefined() ? "NFC" : TRY(to_string(realm, arguments[0]))->to_utf8();
  auto* instance = form == "NFC"    ? unorm2_getNFCInstance
                   : form == "NFD"  ? unorm2_getNFDInstance
                   : form == "NFKC" ? unorm2_getNFKCInstance
                   : form == "NFKD" ? unorm2_getNFKDInstance
                                    : nullptr;
  if (!instance) return throw_range_error(realm, "The normalization form should be one of NFC, NFD, NFKC, NFKD.");
  if (is_ascii(string)) return string;
  TRY(check_combining_marks(realm, string));
  UErrorCode loading = U_ZERO_ERROR;
  const UNormalizer2* normalizer = instance(&loading);
  HUNCH_CHECK(U_SUCCESS(loading));
  auto may_split = [&](char32_t, char32_t after) -> bool { return unorm2_hasBoundaryBefore(normalizer, after); };
  return transform(realm, string, may_split,
                   [&](const UChar* text, int length, UChar* output, int capacity, UErrorCode* status) {
                     return unorm2_normalize(normalizer, text, length, output, capacity, status);
                   });
}

Completion<Value> string_locale_compare(Realm& realm, const Arguments& arguments) {
  String* left = TRY(receiver_to_string(realm, arguments));
  String* right = TRY(to_string(realm, arguments[0]));
  return Value::int32(TRY(intl::locale_compare(realm, left, right, arguments[1], arguments[2])));
}

Completion<Value> string_is_well_formed(Realm& realm, const Arguments& arguments) {
  String* string = TRY(receiver_to_string(realm, arguments));
  for (uint32_t position = 0; string->is_wide() && position < string->length();) {
    char32_t character = code_point_at(string, position);
    if (is_surrogate(character)) return Value::boolean(false);
    position += code_unit_count(character);
  }
  return Value::boolean(true);
}

Completion<Value> string_to_well_formed(Realm& realm, const Arguments& arguments) {
  String* string = TRY(receiver_to_string(realm, arguments));
  if (!string->is_wide()) return string;
  StringBuilder text(realm.vm);
  while (text.length() < string->length()) {
    char32_t character = code_point_at(string, text.length());
    text.append_code_point(is_surrogate(character) ? 0xFFFD : character);
  }
  return text.finish(realm);
}

}  // namespace

Completion<> check_combining_marks(Realm& realm, String* string) {
  constexpr uint32_t longest_run = 1000;
  if (!string->is_wide() || string->length() <= longest_run) return {};
  UErrorCode status = U_ZERO_ERROR;
  const UNormalizer2* normalizer = unorm2_getNFKDInstance(&status);
  for (uint32_t position = 0, run = 0; position < string->length();) {
    TRY(realm.vm.poll_interrupts());
    char32_t character = code_point_at(string, position);
    position += code_unit_count(character);
    run = unorm2_hasBoundaryBefore(normalizer, character) ? 0 : run + 1;
    if (run > longest_run) return throw_range_error(realm, "More than 1000 combining marks follow one character");
  }
  return {};
}

void define_string_unicode_methods(Realm& realm, Object* prototype) {
  define_methods(realm, prototype,
                 {{"isWellFormed", 0, string_is_well_formed},
                  {"localeCompare", 1, string_locale_compare},
                  {"normalize", 0, string_normalize},
                  {"toLocaleLowerCase", 0, string_to_locale_case<Case::Lower>},
                  {"toLocaleUpperCase", 0, string_to_locale_case<Case::Upper>},
                  {"toLowerCase", 0, string_to_case<Case::Lower>},
                  {"toUpperCase", 0, string_to_case<Case::Upper>},
                  {"toWellFormed", 0, string_to_well_formed}});
}

}  // namespace hunch
