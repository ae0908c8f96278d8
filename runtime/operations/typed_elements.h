// runtime/operations/typed_elements.h: numbers to the bytes of a typed array's elements, and back.
#pragma once

#include "runtime/objects/array_buffer.h"
#include "runtime/objects/float16.h"
#include "runtime/operations/conversions.h"

namespace hunch {

// The bytes of a Uint8ClampedArray, which differ from a Uint8Array's only in how a number becomes one.
enum class ClampedByte : uint8_t {};

// Calls `visitor` with a zero of the C++ type of one element.
template <class Visitor>
decltype(auto) visit_element_type(ElementsKind kind, Visitor&& visitor) {
  switch (kind) {
    case ElementsKind::Int8: return visitor(int8_t{});
    case ElementsKind::Uint8: return visitor(uint8_t{});
    case ElementsKind::Uint8Clamped: return visitor(ClampedByte{});
    case ElementsKind::Int16: return visitor(int16_t{});
    case ElementsKind::Uint16: return visitor(uint16_t{});
    case ElementsKind::Int32: return visitor(int32_t{});
    case ElementsKind::Uint32: return visitor(uint32_t{});
    case ElementsKind::Float16: return visitor(Float16{});
    case ElementsKind::Float32: return visitor(float{});
    case ElementsKind::Float64: return visitor(double{});
    case ElementsKind::BigInt64: return visitor(int64_t{});
    case ElementsKind::BigUint64: return visitor(uint64_t{});
    default: unreachable();
  }
}

template <class Element>
double element_to_double(Element element) {
  if constexpr (__is_same(Element, Float16)) {
    return element.to_double();
  } else {
    return static_cast<double>(element);
  }
}

template <class Element>
Element element_from_double(double number) {
  if constexpr (__is_same(Element, Float16)) {
    return Float16::from_double(number);
  } else if constexpr (__is_same(Element, ClampedByte)) {
    return ClampedByte{double_to_uint8_clamped(number)};
  } else if constexpr (__is_floating_point(Element)) {
    return static_cast<Element>(number);
  } else {
    return static_cast<Element>(double_to_int32(number));
  }
}

// ToNumber or ToBigInt, as the kind requires.
Completion<Value> to_element_value(Realm& realm, ElementsKind kind, Value value);
// `bytes` need not be aligned. What is written comes from `to_element_value`.
Value read_element(Vm& vm, ElementsKind kind, const uint8_t* bytes);
void write_element(ElementsKind kind, uint8_t* bytes, Value numeric);

inline uint8_t* element_address(const TypedArray* array, size_t index) {
  return array->data + index * element_size(array->elements_kind());
}
// Out of bounds, the first gives undefined and the second only converts the value.
Value get_typed_element(TypedArray* array, uint64_t index);
Completion<> set_typed_element(Realm& realm, TypedArray* array, uint64_t index, Value value);

}  // namespace hunch
