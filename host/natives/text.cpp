// host/natives/text.cpp: text to bytes and back, searches in bytes, and international domain names.
#include "runtime/builtins/text.h"

#include <unicode/ucnv.h>
#include <unicode/ucnv_cb.h>
#include <unicode/uidna.h>
#include <unicode/utf8.h>

#include "host/natives/natives.h"
#include "reports/excerpt.h"
#include "runtime/objects/unit_search.h"
#include "runtime/operations/conversions.h"

namespace hunch {
namespace {

using Converter = std::unique_ptr<UConverter, ReleaseWith<ucnv_close>>;

Completion<Value> encode_utf8(Realm& realm, const Arguments& arguments) {
  return make_bytes(realm, TRY(to_utf8_text(realm, arguments[0])));
}

// (text, bytes): [units read, bytes written]. It writes only whole characters.
Completion<Value> encode_utf8_into(Realm& realm, const Arguments& arguments) {
  String* text = TRY(to_string(realm, arguments[0]));
  std::span<uint8_t> room = TRY(bytes_of(realm, arguments[1]));
  size_t read = 0;
  if (!text->is_wide()) {
    read = count_leading_ascii(text->latin1().first(std::min<size_t>(text->length(), room.size())));
    std::copy_n(text->latin1().data(), read, room.data());
  }
  size_t written = read;
  while (read < text->length()) {
    char32_t character = code_point_at(text, read);
    char32_t encoded = is_surrogate(character) ? U'\uFFFD' : character;
    if (written + U8_LENGTH(encoded) > room.size()) break;
    U8_APPEND_UNSAFE(room, written, encoded);
    read += code_unit_count(character);
  }
  Value counts[] = {Value::integer(static_cast<int64_t>(read)), Value::integer(static_cast<int64_t>(written))};
  return realm.make_array(counts);
}

// (bytes, is strict): null if it is strict and they are not UTF-8.
Completion<Value> decode_utf8(Realm& realm, const Arguments& arguments) {
  std::span<uint8_t> bytes = TRY(bytes_of(realm, arguments[0]));
  for (size_t position = 0; arguments[1].is_true() && position < bytes.size();) {
    UChar32 character;
    U8_NEXT(bytes, position, bytes.size(), character);
    if (character < 0) return Value::null();
  }
  // A copy, because making the string may collect the buffer.
  return make_text(realm, std::string(bytes.begin(), bytes.end()));
}

Completion<Value> width_in_columns(Realm& realm, const Arguments& arguments) {
  return Value::int32(column_width(TRY(to_int32(realm, arguments[0]))));
}

Completion<Value> utf8_length(Realm& realm, const Arguments& arguments) {
  String* text = TRY(to_string(realm, arguments[0]));
  size_t index = text->is_wide() ? 0 : count_leading_ascii(text->latin1());
  size_t length = index;
  while (index < text->length()) {
    char32_t character = code_point_at(text, index);
    length += U8_LENGTH(is_surrogate(character) ? U'\uFFFD' : character);
    index += code_unit_count(character);
  }
  return Value::integer(length);
}

Completion<Value> decode_latin1(Realm& realm, const Arguments& arguments) {
  std::span<uint8_t> bytes = TRY(bytes_of(realm, arguments[0]));
  TRY(check_string_length(realm, bytes.size()));
  return String::create(realm.vm, std::span<const Latin1>(bytes));
}

// (bytes, bytes): -1, 0 or 1.
Completion<Value> compare_bytes(Realm& realm, const Arguments& arguments) {
  std::string_view left = TRY(characters_of(realm, arguments[0]));
  int order = left.compare(TRY(characters_of(realm, arguments[1])));
  return Value::int32(std::clamp(order, -1, 1));
}

// (bytes, part, start, is forward): the position, or -1.
Completion<Value> find_bytes(Realm& realm, const Arguments& arguments) {
  size_t start = TRY(to_index(realm, arguments[2]));
  std::string_view whole = TRY(characters_of(realm, arguments[0]));
  std::string_view part = TRY(characters_of(realm, arguments[1]));
  if (!arguments[3].is_true()) return Value::integer(static_cast<int64_t>(whole.rfind(part, start)));
  if (start > whole.size()) return Value::int32(-1);
  const void* found = memmem(whole.data() + start, whole.size() - start, part.data(), part.size());
  return Value::integer(found ? static_cast<const char*>(found) - whole.data() : -1);
}

void write_replacement(const void*, UConverterToUnicodeArgs* state, const char*, int32_t,
                       UConverterCallbackReason reason, UErrorCode* status) {
  if (reason > UCNV_IRREGULAR) return;  // It is no fault in the input.
  *status = U_ZERO_ERROR;
  ucnv_cbToUWriteUChars(state, u"\uFFFD", 1, 0, status);
}

// (ICU's name for an encoding, is strict). Undefined if ICU does not have it.
Completion<Value> create_converter(Realm& realm, const Arguments& arguments) {
  UErrorCode status = U_ZERO_ERROR;
  Converter converter(ucnv_open(TRY(to_utf8_text(realm, arguments[0])).c_str(), &status));
  if (U_FAILURE(status)) return Value::undefined();
  UConverterToUCallback on_fault = arguments[1].is_true() ? UCNV_TO_U_CALLBACK_STOP : write_replacement;
  ucnv_setToUCallBack(converter.get(), on_fault, nullptr, nullptr, nullptr, &status);
  return Wrapper<Converter>::create(realm, std::move(converter));
}

// (converter, bytes, is the end): the text, or null if the converter is strict and the bytes are bad.
Completion<Value> convert(Realm& realm, const Arguments& arguments) {
  constexpr size_t room_for_held_bytes = 16;
  UConverter* converter = TRY(Wrapper<Converter>::unwrap(realm, arguments[0]))->get();
  std::string_view bytes = TRY(characters_of(realm, arguments[1]));
  TRY(check_string_length(realm, bytes.size() / 2));
  std::u16string text(bytes.size() + room_for_held_bytes, u'\0');
  const char* source = bytes.empty() ? "" : bytes.data();
  char16_t* target = text.data();
  UErrorCode status = U_ZERO_ERROR;
  bool is_end = arguments[2].is_true();
  ucnv_toUnicode(converter, &target, target + text.size(), &source, source + bytes.size(), nullptr, is_end, &status);
  if (is_end || U_FAILURE(status)) ucnv_reset(converter);
  if (U_FAILURE(status)) return Value::null();
  TRY(check_string_length(realm, target - text.data()));
  return String::from_utf16(realm.vm, {text.data(), target});
}

// (domain). Null if it is not valid. https://url.spec.whatwg.org/#idna
template <auto convert_name>
Completion<Value> convert_domain(Realm& realm, const Arguments& arguments) {
  constexpr uint32_t options =
      UIDNA_CHECK_BIDI | UIDNA_CHECK_CONTEXTJ | UIDNA_NONTRANSITIONAL_TO_ASCII | UIDNA_NONTRANSITIONAL_TO_UNICODE;
  constexpr uint32_t tolerated = UIDNA_ERROR_EMPTY_LABEL | UIDNA_ERROR_LABEL_TOO_LONG |
                                 UIDNA_ERROR_DOMAIN_NAME_TOO_LONG | UIDNA_ERROR_LEADING_HYPHEN |
                                 UIDNA_ERROR_TRAILING_HYPHEN | UIDNA_ERROR_HYPHEN_3_4;
  std::u16string domain = TRY(to_string(realm, arguments[0]))->to_utf16();
  UErrorCode status = U_ZERO_ERROR;
  std::unique_ptr<UIDNA, ReleaseWith<uidna_close>> rules(uidna_openUTS46(options, &status));
  UIDNAInfo info = UIDNA_INFO_INITIALIZER;
  std::u16string result;
  auto attempt = [&] {
    status = U_ZERO_ERROR;
    result.resize(
        convert_name(rules.get(), domain.data(), domain.size(), result.data(), result.size(), &info, &status));
  };
  attempt();  // To learn the length.
  attempt();
  if (U_FAILURE(status) || (info.errors & ~tolerated) != 0) return Value::null();
  return String::from_utf16(realm.vm, result);
}

}  // namespace

void define_text_natives(Realm& realm, Object* native) {
  define_methods(realm, native,
                 {{"encodeUtf8", 1, encode_utf8},
                  {"encodeUtf8Into", 2, encode_utf8_into},
                  {"decodeUtf8", 2, decode_utf8},
                  {"utf8Length", 1, utf8_length},
                  {"decodeLatin1", 1, decode_latin1},
                  {"compareBytes", 2, compare_bytes},
                  {"findBytes", 4, find_bytes},
                  {"createConverter", 2, create_converter},
                  {"convert", 3, convert},
                  {"domainToAscii", 1, convert_domain<uidna_nameToASCII>},
                  {"domainToUnicode", 1, convert_domain<uidna_nameToUnicode>},
                  {"columnWidth", 1, width_in_columns}});
}

}  // namespace hunch
