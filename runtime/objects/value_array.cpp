#include "runtime/objects/value_array.h"

namespace hunch {

// A trimmed array's header lies where a dropped value was, and its last two bytes make it read as an integer to the
// collector. The slot before it is the real header if one value was dropped, and otherwise points to the real header.
constexpr uint8_t trimmed_once = 0xFE;
constexpr uint8_t trimmed_often = 0xFF;

ValueArray* ValueArray::base() {
  if (kind() == CellKind::ValueArray) return this;
  return flags_ == trimmed_once ? this - 1 : reinterpret_cast<ValueArray**>(this)[-1];
}

ValueArray* ValueArray::drop_first() {
  ValueArray* real = base();
  auto* rest = new (this + 1) ValueArray(capacity() - 1);
  rest->kind_ = CellKind::TrimmedValueArray;
  rest->gc_state_ = GcState::Old;  // So that every store asks the real header.
  rest->flags_ = real == this ? trimmed_once : trimmed_often;
  rest->extra_ = 0xFF;
  if (real != this) *reinterpret_cast<ValueArray**>(this) = real;
  return rest;
}

}  // namespace hunch
