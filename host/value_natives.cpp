// host/value_natives.cpp: what host modules need to know of a value and JavaScript cannot tell them.
#include <unicode/utf8.h>

#include "host/host.h"
#include "reports/excerpt.h"
#include "runtime/async/promise.h"
#include "runtime/builtins/text.h"
#include "runtime/objects/primitive_wrapper.h"
#include "runtime/objects/proxy.h"
#include "runtime/objects/string_object.h"
#include "runtime/objects/unit_search.h"
#include "runtime/operations/conversions.h"
#include "runtime/operations/errors.h"
#include "runtime/operations/internal_methods.h"
#include "runtime/operations/iteration.h"

namespace hunch {
namespace {

const char* kind_name(Object* object) {
  if (object->try_as<PrimitiveWrapper>()) return "Boxed";
  switch (object->kind()) {
    case CellKind::Object: return "Object";
    case CellKind::Array: return "Array";
    case CellKind::Arguments:
    case CellKind::MappedArguments: return "Arguments";
    case CellKind::Error: return "Error";
    case CellKind::RegExp: return "RegExp";
    case CellKind::Date: return "Date";
    case CellKind::Map: return "Map";
    case CellKind::Set: return "Set";
    case CellKind::Promise: return "Promise";
    case CellKind::ArrayBuffer: return "ArrayBuffer";
    case CellKind::DataView: return "DataView";
    case CellKind::TypedArray: return "TypedArray";
    case CellKind::StringObject: return "Boxed";
    case CellKind::ModuleNamespace: return "Module";
    case CellKind::Proxy:
    case CellKind::CallableProxy: return "Proxy";
    default: return object->is_callable() ? "Function" : "Opaque";
  }
}

Completion<Value> kind_of(Realm& realm, const Arguments& arguments) {
  return arguments[0].is_object() ? realm.key(kind_name(arguments[0].as_object())).as_string() : Value::undefined();
}

Completion<Value> unbox(Realm&, const Arguments& arguments) {
  auto* string = arguments[0].try_as<StringObject>();
  return string ? string->string : PrimitiveWrapper::unwrap(arguments[0]);
}

// What lies behind any number of proxies, or null if one is revoked.
Completion<Value> innermost_target(Realm&, const Arguments& arguments) {
  Value value = arguments[0];
  while (auto* proxy = value.try_as<Proxy>()) value = Value::cell_or_null(proxy->target);
  return value;
}

// The own keys that are no indices. It does not list a typed array's elements first.
Completion<Value> named_keys(Realm& realm, const Arguments& arguments) {
  KeyList keys(realm.heap);
  TRY(to_object(realm, arguments[0]))->append_own_keys(keys);
  Array* names = realm.make_array();
  for (PropertyKey key : keys) {
    if (!key.is_index()) names->push(key.to_value(realm.vm));
  }
  return names;
}

// Of a Map's or Set's iterator: [a copy that can be run without moving it, whether it gives entries]. Otherwise
// undefined.
Completion<Value> copy_iterator(Realm& realm, const Arguments& arguments) {
  Object* iterator = TRY(to_object(realm, arguments[0]));
  Object* prototype = iterator->prototype();
  if (prototype != realm.builtin(Builtin::MapIteratorPrototype) &&
      prototype != realm.builtin(Builtin::SetIteratorPrototype))
    return Value::undefined();
  OwnProperty kind = iterator->find_own(private_slot(realm.vm, "#kind"));
  if (!kind || iterator->shape()->mode() != ShapeMode::Shared) return Value::undefined();
  Object* copy = realm.make_object(prototype);
  for (Shape* field : iterator->shape()->fields())
    copy->put_own(field->key(), iterator->field(field->offset()), field->attributes());
  Value pair[] = {copy, Value::boolean(kind.value == Value::int32(static_cast<int32_t>(IterationKind::Entries)))};
  return realm.make_array(pair);
}

// [state, result]
Completion<Value> promise_state(Realm& realm, const Arguments& arguments) {
  auto* promise = arguments[0].try_as<Promise>();
  if (!promise) return throw_type_error(realm, describe_value(arguments[0]) + " is not a promise");
  constexpr const char* names[] = {"pending", "fulfilled", "rejected"};
  Value pair[] = {realm.string(names[static_cast<int>(promise->state())]), promise->result()};
  return realm.make_array(pair);
}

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

}  // namespace

void define_value_natives(Realm& realm, Object* native) {
  define_methods(realm, native,
                 {{"kindOf", 1, kind_of},
                  {"unbox", 1, unbox},
                  {"proxyTarget", 1, innermost_target},
                  {"copyIterator", 1, copy_iterator},
                  {"namedKeys", 1, named_keys},
                  {"promiseState", 1, promise_state},
                  {"encodeUtf8", 1, encode_utf8},
                  {"encodeUtf8Into", 2, encode_utf8_into},
                  {"decodeUtf8", 2, decode_utf8},
                  {"columnWidth", 1, width_in_columns}});
}

}  // namespace hunch
