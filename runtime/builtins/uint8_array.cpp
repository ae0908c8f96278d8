// runtime/builtins/uint8_array.cpp: the methods that only Uint8Array has, for base64 and hexadecimal text.
// https://tc39.es/ecma262/#sec-uint8array
#include <algorithm>

#include "runtime/builtins/array_like.h"
#include "runtime/builtins/byte_text.h"
#include "runtime/builtins/set_up.h"
#include "runtime/builtins/text.h"
#include "runtime/builtins/typed_arrays.h"
#include "runtime/limits.h"
#include "runtime/operations/errors.h"
#include "runtime/operations/properties.h"

namespace hunch {
namespace {

enum class Encoding : bool { Base64, Hex };

Completion<TypedArray*> this_bytes(Realm& realm, const Arguments& arguments) {
  auto* array = arguments.receiver.try_as<TypedArray>();
  if (array && array->elements_kind() == ElementsKind::Uint8) return array;
  return throw_incompatible_receiver(realm, arguments, "Uint8Array.prototype");
}

Completion<Value> read_option(Realm& realm, Value options, const char* name) {
  if (options.is_undefined()) return options;
  if (!options.is_object()) return throw_type_error(realm, "The options must be an object");
  return get(realm, options.as_object(), realm.key(name));
}

// `spellings` are in the order of Choice's enumerators. The first is the default.
template <class Choice>
Completion<Choice> read_choice(Realm& realm, Value options, const char* name,
                               std::initializer_list<const char*> spellings) {
  Value value = TRY(read_option(realm, options, name));
  for (uint8_t position = 0; const char* spelling : spellings) {
    if (value.is_undefined() || (value.is_string() && value.as_string()->equals(spelling))) return Choice{position};
    position++;
  }
  return throw_type_error(realm, describe_value(value) + " is not a valid " + name);
}

Completion<Base64Alphabet> read_alphabet(Realm& realm, Value options) {
  return read_choice<Base64Alphabet>(realm, options, "alphabet", {"base64", "base64url"});
}

// No more than fits in `target`, if there is one.
Completion<DecodedBytes> decode(Realm& realm, const Arguments& arguments, Encoding encoding, TypedArray* target) {
  if (!arguments[0].is_string()) return throw_type_error(realm, describe_value(arguments[0]) + " is not a string");
  Value options = encoding == Encoding::Base64 ? arguments[1] : Value::undefined();
  Base64Alphabet alphabet = TRY(read_alphabet(realm, options));
  auto last_chunk =
      TRY(read_choice<LastChunk>(realm, options, "lastChunkHandling", {"loose", "strict", "stop-before-partial"}));
  size_t limit = target ? TRY(validate_typed_array(realm, target))->length : SIZE_MAX;
  TRY(require_memory(realm.vm, sizeof(char16_t) * arguments[0].as_string()->length()));
  std::u16string text = arguments[0].as_string()->to_utf16();
  return encoding == Encoding::Hex ? decode_hex(text, limit) : decode_base64(text, alphabet, last_chunk, limit);
}

Thrown throw_malformed(Realm& realm, Encoding encoding) {
  return throw_syntax_error(
      realm, encoding == Encoding::Hex ? "The text is not valid hexadecimal" : "The text is not valid base64");
}

template <Encoding encoding>
Completion<Value> from_text(Realm& realm, const Arguments& arguments) {
  DecodedBytes decoded = TRY(decode(realm, arguments, encoding, nullptr));
  if (decoded.is_malformed) return throw_malformed(realm, encoding);
  TypedArray* array = TRY(create_typed_array(realm, ElementsKind::Uint8, decoded.bytes.size()));
  std::ranges::copy(decoded.bytes, array->data);
  return array;
}

template <Encoding encoding>
Completion<Value> set_from_text(Realm& realm, const Arguments& arguments) {
  TypedArray* array = TRY(this_bytes(realm, arguments));
  DecodedBytes decoded = TRY(decode(realm, arguments, encoding, array));
  std::ranges::copy(decoded.bytes, array->data);
  if (decoded.is_malformed) return throw_malformed(realm, encoding);
  Object* result = realm.make_object();
  result->put_own(realm.key("read"), index_value(decoded.read));
  result->put_own(realm.key("written"), index_value(decoded.bytes.size()));
  return result;
}

template <Encoding encoding>
Completion<Value> to_text(Realm& realm, const Arguments& arguments) {
  TypedArray* array = TRY(this_bytes(realm, arguments));
  Value options = encoding == Encoding::Base64 ? arguments[0] : Value::undefined();
  Base64Alphabet alphabet = TRY(read_alphabet(realm, options));
  bool is_padded = !to_boolean(TRY(read_option(realm, options, "omitPadding")));
  TRY(validate_typed_array(realm, array));
  std::span<const uint8_t> bytes(array->data, array->length);
  constexpr size_t group = 3;  // Base64 pads any fewer bytes.
  size_t groups = (bytes.size() + group - 1) / group;
  TRY(check_string_length(realm, encoding == Encoding::Hex ? bytes.size() * 2 : groups * 4));
  StringBuilder text(realm.vm);
  TRY(in_pieces(realm.vm, groups, [&](size_t start, size_t count) {
    auto piece = bytes.subspan(start * group, std::min(count * group, bytes.size() - start * group));
    text.append_ascii(encoding == Encoding::Hex ? encode_hex(piece) : encode_base64(piece, alphabet, is_padded));
  }));
  return text.finish(realm);
}

}  // namespace

void set_up_uint8_array(Realm& realm) {
  define_methods(realm, realm.builtin(Builtin::Uint8Array),
                 {{"fromBase64", 1, from_text<Encoding::Base64>}, {"fromHex", 1, from_text<Encoding::Hex>}});
  define_methods(realm, realm.builtin(Builtin::Uint8ArrayPrototype),
                 {{"setFromBase64", 1, set_from_text<Encoding::Base64>},
                  {"setFromHex", 1, set_from_text<Encoding::Hex>},
                  {"toBase64", 0, to_text<Encoding::Base64>},
                  {"toHex", 0, to_text<Encoding::Hex>}});
}

}  // namespace hunch
