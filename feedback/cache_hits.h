// feedback/cache_hits.h: runs the handlers that call nothing, inline, so that a hit never leaves the interpreter's
// loop. Each returns the hole, or false, where its handler does not apply; property_cache.h then does the whole job.
#pragma once

#include "feedback/handler.h"
#include "runtime/objects/typed_array.h"
#include "runtime/operations/conversions.h"

namespace hunch {

[[gnu::always_inline]] inline Value try_load(Handler handler, Value receiver) {
  Object* object = receiver.as_object();
  if (handler.is(Handler::Kind::InObjectField)) [[likely]]
    return object->field({handler.offset().bytes, true});
  if (handler.is_object()) {
    const HandlerObject& inherited = *handler.object();
    if (!inherited.is_valid()) return Value::hole();
    if (inherited.kind == HandlerObject::Kind::Cell) [[likely]]
      return inherited.cell->value();
    if (inherited.kind == HandlerObject::Kind::Missing) return Value::undefined();
    if (inherited.kind == HandlerObject::Kind::TypedArrayLength && inherited.cell->is_constant()) {
      return Value::int32(static_cast<int32_t>(receiver.as<TypedArray>()->length));
    }
    return Value::hole();
  }
  if (handler.is(Handler::Kind::OutOfLineField)) return object->field({handler.offset().bytes, false});
  if (handler.is(Handler::Kind::ArrayLength)) return Value::integer(receiver.as<Array>()->length());
  if (handler.is(Handler::Kind::StringLength))
    return Value::int32(static_cast<int32_t>(receiver.as_string()->length()));
  return Value::hole();
}

[[gnu::always_inline]] inline bool try_store(Handler handler, Object* object, Value value) {
  if (handler.is_field()) {
    if (!handler.field_type().admit(value)) return false;
    object->set_field(handler.offset(), value);
    return true;
  }
  if (!handler.is_object()) return false;
  const HandlerObject& transition = *handler.object();
  if (transition.kind != HandlerObject::Kind::Transition || !transition.is_valid()) return false;
  if (!transition.next->field_type().admit(value)) return false;
  object->append_field(transition.next, value);
  return true;
}

// `kind` is before Float16, and `index` is in bounds.
[[gnu::always_inline]] inline Value load_typed_element(ElementsKind kind, const uint8_t* data, uint32_t index) {
  auto at = [&]<class T>(T) { return reinterpret_cast<const T*>(data)[index]; };
  auto real = [](double number) { return number == number ? Value::float64(number) : Value::nan(); };
  if (kind == ElementsKind::Int32) return Value::int32(at(int32_t{}));
  if (kind == ElementsKind::Uint8 || kind == ElementsKind::Uint8Clamped) return Value::int32(at(uint8_t{}));
  if (kind == ElementsKind::Float64) return real(at(double{}));
  if (kind == ElementsKind::Float32) return real(at(float{}));
  if (kind == ElementsKind::Uint32) return Value::integer(at(uint32_t{}));
  if (kind == ElementsKind::Uint16) return Value::int32(at(uint16_t{}));
  return Value::int32(kind == ElementsKind::Int16 ? at(int16_t{}) : at(int8_t{}));
}

[[gnu::always_inline]] inline void store_typed_element(ElementsKind kind, uint8_t* data, uint32_t index, Value number) {
  auto put = [&]<class T>(T value) { reinterpret_cast<T*>(data)[index] = value; };
  if (kind == ElementsKind::Float64) return put(number.as_number());
  if (kind == ElementsKind::Float32) return put(static_cast<float>(number.as_number()));
  if (kind == ElementsKind::Uint8Clamped) return put(double_to_uint8_clamped(number.as_number()));
  int32_t integer = number.is_int32() ? number.as_int32() : double_to_int32(number.as_double());
  if (kind >= ElementsKind::Int32) return put(integer);
  if (kind >= ElementsKind::Int16) return put(static_cast<int16_t>(integer));
  put(static_cast<int8_t>(integer));
}

[[gnu::always_inline]] inline Value try_load_element(Handler handler, Value receiver, uint32_t index) {
  if (handler.is_dense_element()) [[likely]] {
    ValueArray* elements = receiver.as_object()->dense_elements();
    return index < elements->capacity() ? elements->at(index) : Value::hole();
  }
  if (handler.is(Handler::Kind::TypedElement)) {
    auto* array = receiver.as<TypedArray>();
    return index < array->length ? load_typed_element(handler.elements_kind(), array->data, index) : Value::hole();
  }
  return Value::hole();
}

// Only overwrites: filling a hole depends on the prototypes.
[[gnu::always_inline]] inline bool try_store_element(Handler handler, Object* object, uint32_t index, Value value) {
  if (handler.is_dense_element()) [[likely]] {
    ValueArray* elements = object->dense_elements();
    if (index >= elements->capacity() || elements->at(index).is_hole()) return false;
    if (!admit_element(handler.elements_kind(), value)) return false;
    elements->set(index, value);
    return true;
  }
  if (!handler.is(Handler::Kind::TypedElement)) return false;
  auto* array = static_cast<TypedArray*>(object);
  if (index >= array->length || !value.is_number()) return false;
  store_typed_element(handler.elements_kind(), array->data, index, value);
  return true;
}

}  // namespace hunch
