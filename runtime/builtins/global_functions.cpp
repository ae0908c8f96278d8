// runtime/builtins/global_functions.cpp: the global functions that read numbers and escape text.
// https://tc39.es/ecma262/#sec-function-properties-of-the-global-object
#include <unicode/utf8.h>

#include <bit>
#include <cmath>

#include "runtime/builtins/set_up.h"
#include "runtime/builtins/text.h"
#include "runtime/number_text.h"
#include "runtime/operations/conversions.h"
#include "runtime/operations/errors.h"

namespace hunch {
namespace {

constexpr const char* capital_digits = "0123456789ABCDEF";

// A whole URI keeps the characters that separate its components.
enum class UriPart : bool { Whole, Component };

Completion<Value> global_is_finite(Realm& realm, const Arguments& arguments) {
  return Value::boolean(std::isfinite(TRY(to_number(realm, arguments[0]))));
}

Completion<Value> global_is_nan(Realm& realm, const Arguments& arguments) {
  return Value::boolean(std::isnan(TRY(to_number(realm, arguments[0]))));
}

Completion<Value> global_parse_float(Realm& realm, const Arguments& arguments) {
  if (arguments[0].is_number()) return arguments[0].as_number() == 0 ? Value::int32(0) : arguments[0];
  return Value::purified(parse_float(TRY(to_string(realm, arguments[0]))));
}

Completion<Value> global_parse_int(Realm& realm, const Arguments& arguments) {
  if (arguments[0].is_number() && (arguments[1].is_undefined() || arguments[1] == Value::int32(10))) {
    double magnitude = std::fabs(arguments[0].as_number());
    if (magnitude == 0) return Value::int32(0);
    if (magnitude >= 1e-6 && magnitude < 1e21) return Value::number(std::trunc(arguments[0].as_number()));
  }
  String* text = TRY(to_string(realm, arguments[0]));
  return Value::purified(parse_integer(text, TRY(to_int32(realm, arguments[1]))));
}

bool is_one_of(char32_t character, std::string_view ascii) {
  return character < 0x80 && ascii.find(static_cast<char>(character)) != ascii.npos;
}
bool is_alphanumeric(char32_t character) {
  return character < 0x80 && digit_value(static_cast<char16_t>(character)) < 36;
}
bool is_kept_separator(char32_t character, UriPart part) {
  return part == UriPart::Whole && is_one_of(character, ";/?:@&=+$,#");
}

Thrown throw_malformed(Realm& realm) {
  return realm.vm.throw_value(make_error(realm, Builtin::URIErrorPrototype, "URI malformed"));
}

// The value of the digits that follow `prefix` at `position`, or -1 if the text there is not of that form.
int32_t read_escape(String* text, uint32_t position, std::string_view prefix, uint32_t digits) {
  if (position + prefix.size() + digits > text->length()) return -1;
  for (char expected : prefix) {
    if (text->at(position++) != expected) return -1;
  }
  int32_t value = 0;
  while (digits-- > 0) {
    int digit = digit_value(text->at(position++));
    if (digit >= 16) return -1;
    value = value * 16 + digit;
  }
  return value;
}

template <UriPart part>
Completion<Value> global_encode(Realm& realm, const Arguments& arguments) {
  String* text = TRY(to_string(realm, arguments[0]));
  StringBuilder result(realm.vm);
  for (uint32_t position = 0; position < text->length();) {
    TRY(realm.vm.poll_interrupts());
    char32_t character = code_point_at(text, position);
    position += code_unit_count(character);
    if (is_alphanumeric(character) || is_one_of(character, "-_.!~*'()") || is_kept_separator(character, part)) {
      result.append_code_point(character);
      continue;
    }
    if (is_surrogate(character)) return throw_malformed(realm);
    uint8_t bytes[U8_MAX_LENGTH];
    size_t count = 0;
    U8_APPEND_UNSAFE(bytes, count, character);
    for (uint8_t byte : std::span(bytes, count)) {
      result.append('%');
      append_hexadecimal(result, byte, 2, capital_digits);
    }
  }
  return result.finish(realm);
}

// Reads the escaped bytes of one character. Negative if they are not UTF-8.
int32_t read_escaped_character(String* text, uint32_t& position) {
  uint8_t bytes[U8_MAX_LENGTH];
  int count = 0;
  do {
    int32_t byte = read_escape(text, position, "%", 2);
    if (byte < 0) return -1;
    bytes[count++] = byte;
    position += 3;
  } while (count < std::min(std::countl_one(bytes[0]), U8_MAX_LENGTH));
  int used = 0;
  int32_t character;
  U8_NEXT(bytes, used, count, character);
  return character;
}

template <UriPart part>
Completion<Value> global_decode(Realm& realm, const Arguments& arguments) {
  String* text = TRY(to_string(realm, arguments[0]));
  StringBuilder result(realm.vm);
  for (uint32_t position = 0; position < text->length();) {
    TRY(realm.vm.poll_interrupts());
    if (text->at(position) != '%') {
      result.append(text->at(position++));
      continue;
    }
    int32_t character = read_escaped_character(text, position);
    if (character < 0) return throw_malformed(realm);
    is_kept_separator(character, part) ? result.append(text, position - 3, position)
                                       : result.append_code_point(character);
  }
  return result.finish(realm);
}

Completion<Value> global_escape(Realm& realm, const Arguments& arguments) {
  String* text = TRY(to_string(realm, arguments[0]));
  StringBuilder result(realm.vm);
  for (uint32_t position = 0; position < text->length(); position++) {
    TRY(realm.vm.poll_interrupts());
    char16_t unit = text->at(position);
    if (is_alphanumeric(unit) || is_one_of(unit, "@*_+-./")) {
      result.append(unit);
    } else {
      result.append_ascii(unit <= 0xFF ? "%" : "%u");
      append_hexadecimal(result, unit, unit <= 0xFF ? 2 : 4, capital_digits);
    }
  }
  return result.finish(realm);
}

Completion<Value> global_unescape(Realm& realm, const Arguments& arguments) {
  String* text = TRY(to_string(realm, arguments[0]));
  StringBuilder result(realm.vm);
  for (uint32_t position = 0; position < text->length();) {
    TRY(realm.vm.poll_interrupts());
    int32_t wide = read_escape(text, position, "%u", 4);
    int32_t narrow = read_escape(text, position, "%", 2);
    result.append(wide >= 0 ? wide : narrow >= 0 ? narrow : text->at(position));
    position += wide >= 0 ? 6 : narrow >= 0 ? 3 : 1;
  }
  return result.finish(realm);
}

}  // namespace

void set_up_global_functions(Realm& realm) {
  realm.set_builtin(Builtin::ParseFloat, define_method(realm, realm.global, {"parseFloat", 1, global_parse_float}));
  realm.set_builtin(Builtin::ParseInt, define_method(realm, realm.global, {"parseInt", 2, global_parse_int}));
  define_methods(realm, realm.global,
                 {{"isFinite", 1, global_is_finite},
                  {"isNaN", 1, global_is_nan, KnownFunction::IsNaN},
                  {"decodeURI", 1, global_decode<UriPart::Whole>},
                  {"decodeURIComponent", 1, global_decode<UriPart::Component>},
                  {"encodeURI", 1, global_encode<UriPart::Whole>},
                  {"encodeURIComponent", 1, global_encode<UriPart::Component>},
                  {"escape", 1, global_escape},
                  {"unescape", 1, global_unescape}});
}

}  // namespace hunch
