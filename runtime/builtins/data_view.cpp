// runtime/builtins/data_view.cpp: DataView.
// https://tc39.es/ecma262/#sec-dataview-objects
#include <algorithm>
#include <cstring>

#include "runtime/builtins/array_like.h"
#include "runtime/builtins/set_up.h"
#include "runtime/builtins/typed_arrays.h"
#include "runtime/operations/errors.h"

namespace hunch {
namespace {

Completion<> check_range(Realm& realm, ArrayBuffer* buffer, uint64_t offset, uint64_t length) {
  TRY(require_attached(realm, buffer));
  if (offset > buffer->byte_length()) {
    return throw_range_error(realm, "Start offset " + std::to_string(offset) + " is outside the bounds of the buffer");
  }
  if (offset + length > buffer->byte_length())
    return throw_range_error(realm, "Invalid DataView length " + std::to_string(length));
  return {};
}

Completion<Value> data_view_constructor(Realm& realm, const Arguments& arguments) {
  if (arguments.new_target.is_undefined()) return throw_requires_new(realm, arguments);
  auto* buffer = arguments[0].try_as<ArrayBuffer>();
  if (!buffer) return throw_type_error(realm, "First argument to DataView constructor must be an ArrayBuffer");
  uint64_t offset = TRY(to_index(realm, arguments[1]));
  TRY(check_range(realm, buffer, offset, 0));
  uint64_t available = buffer->byte_length() - offset;
  bool tracks_length = arguments[2].is_undefined() && buffer->is_resizable;
  uint64_t length = tracks_length ? 0 : arguments[2].is_undefined() ? available : TRY(to_index(realm, arguments[2]));
  if (length > available) return throw_range_error(realm, "Invalid DataView length " + std::to_string(length));
  Object* prototype = TRY(prototype_for_new(realm, arguments, Builtin::DataViewPrototype));
  TRY(check_range(realm, buffer, offset, length));
  return realm.make<DataView>(prototype, buffer, offset, length, tracks_length);
}

Completion<DataView*> this_view(Realm& realm, const Arguments& arguments) {
  return receiver_as<DataView>(realm, arguments, "DataView.prototype");
}

Completion<DataView*> require_in_bounds(Realm& realm, DataView* view) {
  if (!view->is_out_of_bounds()) return view;
  TRY(require_attached(realm, view->buffer));
  return throw_type_error(realm, "The DataView is outside the bounds of its buffer");
}

Completion<Value> get_buffer(Realm& realm, const Arguments& arguments) {
  return TRY(this_view(realm, arguments))->buffer;
}
Completion<Value> get_byte_length(Realm& realm, const Arguments& arguments) {
  return index_value(TRY(require_in_bounds(realm, TRY(this_view(realm, arguments))))->byte_length());
}
Completion<Value> get_byte_offset(Realm& realm, const Arguments& arguments) {
  return index_value(TRY(require_in_bounds(realm, TRY(this_view(realm, arguments))))->byte_offset);
}

Completion<uint64_t> to_offset(Realm& realm, Value value) {
  if (value.is_int32() && value.as_int32() >= 0) return static_cast<uint64_t>(value.as_int32());
  return to_index(realm, value);
}

Completion<uint8_t*> locate(Realm& realm, DataView* view, uint64_t offset, size_t size) {
  if (offset + size > TRY(require_in_bounds(realm, view))->byte_length()) {
    return throw_range_error(realm, "Offset is outside the bounds of the DataView");
  }
  return view->buffer->data() + view->byte_offset + offset;
}

template <size_t size>
void copy_in_order(uint8_t* to, const uint8_t* from, Value is_little_endian) {
  if (!is_little_endian.is_undefined() && to_boolean(is_little_endian)) {
    std::memcpy(to, from, size);
  } else {
    std::reverse_copy(from, from + size, to);
  }
}

template <ElementsKind kind>
Completion<Value> get_number(Realm& realm, const Arguments& arguments) {
  DataView* view = TRY(this_view(realm, arguments));
  uint64_t offset = TRY(to_offset(realm, arguments[0]));
  uint8_t bytes[element_size(kind)];
  copy_in_order<sizeof(bytes)>(bytes, TRY(locate(realm, view, offset, sizeof(bytes))), arguments[1]);
  return read_element(realm.vm, kind, bytes);
}

template <ElementsKind kind>
Completion<Value> set_number(Realm& realm, const Arguments& arguments) {
  DataView* view = TRY(this_view(realm, arguments));
  uint64_t offset = TRY(to_offset(realm, arguments[0]));
  uint8_t bytes[element_size(kind)];
  write_element(kind, bytes, TRY(to_element_value(realm, kind, arguments[1])));
  copy_in_order<sizeof(bytes)>(TRY(locate(realm, view, offset, sizeof(bytes))), bytes, arguments[2]);
  return Value::undefined();
}

template <ElementsKind kind>
void define_access(Realm& realm, Object* prototype, const char* getter, const char* setter) {
  if constexpr (kind != ElementsKind::Uint8Clamped) {
    for (const NativeMethod& method : {NativeMethod{getter, 1, get_number<kind>, KnownFunction::DataViewGet},
                                       NativeMethod{setter, 2, set_number<kind>, KnownFunction::DataViewSet}}) {
      NativeFunction* function = define_method(realm, prototype, method);
      function->data.set(function, Value::int32(static_cast<int32_t>(kind)));
    }
  }
}

}  // namespace

void set_up_data_view(Realm& realm) {
  Object* prototype = create_prototype(realm, Builtin::DataViewPrototype);
  define_constructor(realm, "DataView", 1, data_view_constructor, prototype);
  define_getter(realm, prototype, "buffer", get_buffer);
  define_getter(realm, prototype, "byteLength", get_byte_length);
  define_getter(realm, prototype, "byteOffset", get_byte_offset);
#define HUNCH_DEFINE(name, type) define_access<ElementsKind::name>(realm, prototype, "get" #name, "set" #name);
  HUNCH_TYPED_ARRAYS(HUNCH_DEFINE)
#undef HUNCH_DEFINE
  define_to_string_tag(realm, prototype, "DataView");
}

}  // namespace hunch
