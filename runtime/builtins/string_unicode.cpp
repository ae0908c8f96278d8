// runtime/builtins/string_unicode.cpp: the String methods that need Unicode's rules. There is one locale, ICU's root.
#include <unicode/ucol.h>
#include <unicode/unorm2.h>
#include <unicode/ustring.h>

#include <algorithm>

#include "runtime/builtins/text.h"
#include "runtime/limits.h"
#include "runtime/operations/conversions.h"
#include "runtime/operations/errors.h"
#include "runtime/operations/properties.h"

namespace hunch {
namespace {

enum class Case : bool { Lower, Upper };

bool is_ascii(String* string) {
  if (string->is_wide()) return false;
  Latin1 all = 0;
  for (Latin1 unit : string->latin1()) all |= unit;
  return all < 0x80;
}

// Runs an ICU function of the form `length = convert(text, length, output, capacity, status)`.
template <class Convert>
Completion<String*> transform(Realm& realm, String* string, Convert convert) {
  TRY(require_memory(realm.vm, 2 * sizeof(char16_t) * string->length()));
  std::u16string text = string->to_utf16();
  std::u16string output(text.size(), 0);
  UErrorCode status = U_ZERO_ERROR;
  int32_t length = convert(text.data(), text.size(), output.data(), output.size(), &status);
  if (status == U_BUFFER_OVERFLOW_ERROR) {
    TRY(check_string_length(realm, length));
    output.resize(length);
    status = U_ZERO_ERROR;
    convert(text.data(), text.size(), output.data(), output.size(), &status);
  }
  if (U_FAILURE(status)) return throw_range_error(realm, "Invalid string length");
  return String::create(realm.vm, std::span<const char16_t>(output.data(), length));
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

template <Case wanted>
Completion<Value> string_to_case(Realm& realm, const Arguments& arguments) {
  String* string = TRY(receiver_to_string(realm, arguments));
  if (is_ascii(string)) return change_ascii_case<wanted>(realm.vm, string);
  return transform(realm, string, [](const UChar* text, int length, UChar* output, int capacity, UErrorCode* status) {
    return (wanted == Case::Upper ? u_strToUpper : u_strToLower)(output, capacity, text, length, "", status);
  });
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
  return transform(realm, string, [&](const UChar* text, int length, UChar* output, int capacity, UErrorCode* status) {
    return unorm2_normalize(instance(status), text, length, output, capacity, status);
  });
}

struct Collation : CustomCell {
  Collation() {
    UErrorCode status = U_ZERO_ERROR;
    collator = ucol_open("", &status);
    ucol_setAttribute(collator, UCOL_NORMALIZATION_MODE, UCOL_ON, &status);
    HUNCH_CHECK(U_SUCCESS(status));
  }
  ~Collation() { ucol_close(collator); }

  UCollator* collator;
};

// Of Intl's options, these two are common enough that ignoring them would sort wrongly.
Completion<UCollator*> collator_for(Realm& realm, Value options) {
  bool is_numeric = false;
  std::string sensitivity;
  if (options.is_object()) {
    is_numeric = to_boolean(TRY(get(realm, options.as_object(), realm.key("numeric"))));
    Value value = TRY(get(realm, options.as_object(), realm.key("sensitivity")));
    sensitivity = TRY(to_string(realm, value))->to_utf8();
  }
  UCollator* collator = realm.vm.state<Collation>().collator;
  UErrorCode status = U_ZERO_ERROR;
  bool ignores_accents = sensitivity == "base" || sensitivity == "case";
  ucol_setStrength(collator, ignores_accents ? UCOL_PRIMARY : sensitivity == "accent" ? UCOL_SECONDARY : UCOL_TERTIARY);
  ucol_setAttribute(collator, UCOL_CASE_LEVEL, sensitivity == "case" ? UCOL_ON : UCOL_OFF, &status);
  ucol_setAttribute(collator, UCOL_NUMERIC_COLLATION, is_numeric ? UCOL_ON : UCOL_OFF, &status);
  return collator;
}

Completion<Value> string_locale_compare(Realm& realm, const Arguments& arguments) {
  String* left = TRY(receiver_to_string(realm, arguments));
  String* right = TRY(to_string(realm, arguments[0]));
  UCollator* collator = TRY(collator_for(realm, arguments[2]));
  if (is_ascii(left) && is_ascii(right)) {
    UErrorCode status = U_ZERO_ERROR;
    auto bytes = [](String* string) { return reinterpret_cast<const char*>(string->latin1().data()); };
    return Value::int32(
        ucol_strcollUTF8(collator, bytes(left), left->length(), bytes(right), right->length(), &status));
  }
  return Value::int32(
      ucol_strcoll(collator, left->to_utf16().data(), left->length(), right->to_utf16().data(), right->length()));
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

void define_string_unicode_methods(Realm& realm, Object* prototype) {
  define_methods(realm, prototype,
                 {{"isWellFormed", 0, string_is_well_formed},
                  {"localeCompare", 1, string_locale_compare},
                  {"normalize", 0, string_normalize},
                  {"toLocaleLowerCase", 0, string_to_case<Case::Lower>},
                  {"toLocaleUpperCase", 0, string_to_case<Case::Upper>},
                  {"toLowerCase", 0, string_to_case<Case::Lower>},
                  {"toUpperCase", 0, string_to_case<Case::Upper>},
                  {"toWellFormed", 0, string_to_well_formed}});
}

}  // namespace hunch
