// runtime/objects/elements_kind.h: how an object keeps its indexed properties, and what is known about them.
//
// Dense elements are boxed values in a ValueArray. Their kind only widens: int32, double, any; and packed, holey.
// In a double kind every number is encoded as a double. Dense elements are enumerable, and as writable and
// configurable as their object's Integrity says.
#pragma once

#include "runtime/value.h"

namespace hunch {

// Name, C++ type of one element.
#define HUNCH_TYPED_ARRAYS(TYPE) \
  TYPE(Int8, int8_t)             \
  TYPE(Uint8, uint8_t)           \
  TYPE(Uint8Clamped, uint8_t)    \
  TYPE(Int16, int16_t)           \
  TYPE(Uint16, uint16_t)         \
  TYPE(Int32, int32_t)           \
  TYPE(Uint32, uint32_t)         \
  TYPE(Float32, float)           \
  TYPE(Float64, double)          \
  TYPE(Float16, _Float16)        \
  TYPE(BigInt64, int64_t)        \
  TYPE(BigUint64, uint64_t)

enum class ElementsKind : uint8_t {
  PackedInt32,
  HoleyInt32,
  PackedDouble,
  HoleyDouble,
  PackedAny,
  HoleyAny,  // The only dense kind of an object that is no array.
  Sparse,    // In a Dictionary.
  None,
#define HUNCH_ENUMERATOR(name, type) name,
  HUNCH_TYPED_ARRAYS(HUNCH_ENUMERATOR)
#undef HUNCH_ENUMERATOR
};
const char* name_of(ElementsKind kind);

constexpr bool is_dense(ElementsKind kind) { return kind <= ElementsKind::HoleyAny; }
constexpr bool is_packed(ElementsKind kind) { return is_dense(kind) && (static_cast<int>(kind) & 1) == 0; }
constexpr bool holds_int32(ElementsKind kind) { return kind <= ElementsKind::HoleyInt32; }
constexpr bool holds_doubles(ElementsKind kind) {
  return kind == ElementsKind::PackedDouble || kind == ElementsKind::HoleyDouble;
}
constexpr bool is_typed(ElementsKind kind) { return kind > ElementsKind::None; }
constexpr bool holds_bigints(ElementsKind kind) { return kind >= ElementsKind::BigInt64; }

constexpr ElementsKind with_holes(ElementsKind kind) { return static_cast<ElementsKind>(static_cast<int>(kind) | 1); }
constexpr ElementsKind without_holes(ElementsKind kind) {
  return static_cast<ElementsKind>(static_cast<int>(kind) & ~1);
}
// The narrowest dense kind that includes both.
constexpr ElementsKind join(ElementsKind a, ElementsKind b) {
  ElementsKind wider = a > b ? a : b;
  return is_packed(a) && is_packed(b) ? wider : with_holes(wider);
}
constexpr ElementsKind elements_kind_for(Value value) {
  if (value.is_int32()) return ElementsKind::PackedInt32;
  if (value.is_hole()) return ElementsKind::HoleyInt32;
  return value.is_number() ? ElementsKind::PackedDouble : ElementsKind::PackedAny;
}
// Whether a dense kind can take `value`, which is no hole. Converts the value to the kind's encoding.
constexpr bool admit_element(ElementsKind kind, Value& value) {
  if (kind >= ElementsKind::PackedAny) return true;
  if (holds_int32(kind)) return value.is_int32();
  if (value.is_int32()) value = Value::float64(value.as_int32());
  return value.is_number();
}

constexpr size_t element_size(ElementsKind typed_kind) {
#define HUNCH_SIZE(name, type) sizeof(type),
  constexpr uint8_t sizes[] = {HUNCH_TYPED_ARRAYS(HUNCH_SIZE)};
#undef HUNCH_SIZE
  return sizes[static_cast<int>(typed_kind) - static_cast<int>(ElementsKind::Int8)];
}

}  // namespace hunch
