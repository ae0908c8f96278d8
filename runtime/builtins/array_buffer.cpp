// runtime/builtins/array_buffer.cpp: ArrayBuffer and SharedArrayBuffer, which differ only in details.
// https://tc39.es/ecma262/#sec-arraybuffer-objects
#include "runtime/objects/array_buffer.h"

#include <algorithm>
#include <cstring>

#include "runtime/builtins/array_like.h"
#include "runtime/builtins/set_up.h"
#include "runtime/builtins/typed_arrays.h"
#include "runtime/operations/call.h"
#include "runtime/operations/conversions.h"
#include "runtime/operations/errors.h"
#include "runtime/operations/properties.h"
#include "runtime/operations/species.h"

namespace hunch {
namespace {

enum class Sharing : bool { Private, Shared };
constexpr uint64_t largest_maximum = uint64_t{1} << 36;

template <Sharing sharing>
Completion<ArrayBuffer*> this_buffer(Realm& realm, const Arguments& arguments) {
  auto* buffer = arguments.receiver.try_as<ArrayBuffer>();
  if (buffer && Sharing{buffer->is_shared} == sharing) return buffer;
  return throw_incompatible_receiver(
      realm, arguments, sharing == Sharing::Shared ? "SharedArrayBuffer.prototype" : "ArrayBuffer.prototype");
}

template <Sharing sharing>
Completion<Value> buffer_constructor(Realm& realm, const Arguments& arguments) {
  if (arguments.new_target.is_undefined()) return throw_requires_new(realm, arguments);
  uint64_t length = TRY(to_index(realm, arguments[0]));
  Value option = arguments[1].is_object() ? TRY(get_value(realm, arguments[1], realm.key("maxByteLength"))) : Value();
  uint64_t maximum = option.is_undefined() ? length : TRY(to_index(realm, option));
  if (length > maximum) return throw_range_error(realm, "Invalid array buffer max length");
  Builtin fallback = sharing == Sharing::Shared ? Builtin::SharedArrayBufferPrototype : Builtin::ArrayBufferPrototype;
  Object* prototype = TRY(prototype_for_new(realm, arguments, fallback));
  if (maximum > largest_maximum) return throw_range_error(realm, "Array buffer allocation failed");
  ArrayBuffer* buffer = TRY(ArrayBuffer::create(realm, length, prototype));
  buffer->is_shared = sharing == Sharing::Shared;
  buffer->is_resizable = !option.is_undefined();
  buffer->max_byte_length = maximum;
  return buffer;
}

Completion<Value> is_view(Realm&, const Arguments& arguments) {
  return Value::boolean(arguments[0].is(CellKind::TypedArray) || arguments[0].is(CellKind::DataView));
}

template <Sharing sharing>
Completion<Value> byte_length(Realm& realm, const Arguments& arguments) {
  return index_value(TRY(this_buffer<sharing>(realm, arguments))->byte_length());
}

template <Sharing sharing>
Completion<Value> max_byte_length(Realm& realm, const Arguments& arguments) {
  ArrayBuffer* buffer = TRY(this_buffer<sharing>(realm, arguments));
  return index_value(buffer->is_resizable ? buffer->max_byte_length : buffer->byte_length());
}

template <Sharing sharing>
Completion<Value> resizable(Realm& realm, const Arguments& arguments) {
  return Value::boolean(TRY(this_buffer<sharing>(realm, arguments))->is_resizable);
}

Completion<Value> detached(Realm& realm, const Arguments& arguments) {
  return Value::boolean(TRY(this_buffer<Sharing::Private>(realm, arguments))->is_detached());
}

template <Sharing sharing>
Completion<Value> resize(Realm& realm, const Arguments& arguments) {
  ArrayBuffer* buffer = TRY(this_buffer<sharing>(realm, arguments));
  if (!buffer->is_resizable) return throw_type_error(realm, "Cannot change the length of a fixed-length buffer");
  uint64_t length = TRY(to_index(realm, arguments[0]));
  TRY(require_attached(realm, buffer));
  if (length > buffer->max_byte_length || (buffer->is_shared && length < buffer->byte_length())) {
    return throw_range_error(realm, "Invalid length for this buffer: " + std::to_string(length));
  }
  TRY(buffer->resize(realm, length));
  return Value::undefined();
}

template <Sharing sharing>
Completion<Value> slice(Realm& realm, const Arguments& arguments) {
  ArrayBuffer* buffer = TRY(this_buffer<sharing>(realm, arguments));
  TRY(require_attached(realm, buffer));
  size_t length = buffer->byte_length();
  uint64_t start = TRY(to_relative_index(realm, arguments[0], length, 0));
  uint64_t count = std::max(TRY(to_relative_index(realm, arguments[1], length, length)), start) - start;
  Object* species =
      TRY(species_constructor(realm, buffer, buffer->is_shared ? Builtin::SharedArrayBuffer : Builtin::ArrayBuffer));
  auto* result = TRY(construct(realm, species, {index_value(count)}))->template try_as<ArrayBuffer>();
  if (!result || result->is_shared != buffer->is_shared || result == buffer) {
    return throw_type_error(realm, "The species constructor did not return a new buffer of the same kind");
  }
  TRY(require_attached(realm, result));
  if (result->byte_length() < count)
    return throw_type_error(realm, "The species constructor returned too short a buffer");
  TRY(require_attached(realm, buffer));
  if (start < buffer->byte_length()) {
    std::memcpy(result->data(), buffer->data() + start, std::min(count, buffer->byte_length() - start));
  }
  return result;
}

template <bool stays_resizable>
Completion<Value> transfer(Realm& realm, const Arguments& arguments) {
  ArrayBuffer* buffer = TRY(this_buffer<Sharing::Private>(realm, arguments));
  uint64_t length = arguments[0].is_undefined() ? buffer->byte_length() : TRY(to_index(realm, arguments[0]));
  TRY(require_attached(realm, buffer));
  bool is_resizable = stays_resizable && buffer->is_resizable;
  uint64_t maximum = buffer->max_byte_length;
  if (is_resizable && length > maximum) return throw_range_error(realm, "Invalid array buffer length");
  ArrayBuffer* result = TRY(buffer->transfer(realm, length));
  result->is_resizable = is_resizable;
  result->max_byte_length = maximum;
  return result;
}

template <Sharing sharing>
Object* define_buffer(Realm& realm, const char* name, Builtin which, Builtin which_prototype) {
  constexpr bool is_shared = sharing == Sharing::Shared;
  Object* prototype = create_prototype(realm, which_prototype);
  Object* constructor = define_constructor(realm, name, 1, buffer_constructor<sharing>, prototype);
  realm.set_builtin(which, constructor);
  define_species(realm, constructor);
  define_getter(realm, prototype, "byteLength", byte_length<sharing>);
  define_getter(realm, prototype, "maxByteLength", max_byte_length<sharing>);
  define_getter(realm, prototype, is_shared ? "growable" : "resizable", resizable<sharing>);
  define_methods(realm, prototype, {{"slice", 2, slice<sharing>}, {is_shared ? "grow" : "resize", 1, resize<sharing>}});
  define_to_string_tag(realm, prototype, name);
  return prototype;
}

}  // namespace

Completion<> require_attached(Realm& realm, ArrayBuffer* buffer) {
  if (buffer->is_detached()) return throw_type_error(realm, "Cannot perform this operation on a detached ArrayBuffer");
  return {};
}

void set_up_array_buffer(Realm& realm) {
  Object* prototype =
      define_buffer<Sharing::Private>(realm, "ArrayBuffer", Builtin::ArrayBuffer, Builtin::ArrayBufferPrototype);
  define_method(realm, realm.builtin(Builtin::ArrayBuffer), {"isView", 1, is_view});
  define_getter(realm, prototype, "detached", detached);
  define_methods(realm, prototype, {{"transfer", 0, transfer<true>}, {"transferToFixedLength", 0, transfer<false>}});
  define_buffer<Sharing::Shared>(realm, "SharedArrayBuffer", Builtin::SharedArrayBuffer,
                                 Builtin::SharedArrayBufferPrototype);
}

}  // namespace hunch
