// codegen/lowering/encoding.h: values as runtime/value.h encodes them.
#pragma once

#include "codegen/lowered/writer.h"

namespace hunch::lowered {

Id box(Writer& out, Id unboxed);  // A whole number becomes an int32.
Id box_int32(Writer& out, Id integer);
Id box_double(Writer& out, Id number);
Id unbox_double(Writer& out, Id value);
Id unbox_number(Writer& out, Id value);
Id unbox_number_or_oddball(Writer& out, Id value);
Id unbox_whole_number(Writer& out, Id value);  // In either encoding.

inline Id low_half(Writer& out, Id word) { return out.emit(Op::Narrow, Kind::Int32, {word}); }
inline Id with_zeros(Writer& out, Id narrow) { return out.emit(Op::ZeroExtend, Kind::Int64, {narrow}); }
inline Id bits_of(Writer& out, Id number) { return out.emit(Op::FloatToBits, Kind::Int64, {number}); }
inline Id to_float(Writer& out, Id integer) { return out.emit(Op::IntToFloat, Kind::Float64, {integer}); }

inline Test is_int32(Writer& out, Id value) { return out.test(Condition::NotBelow, value, Value::int32_tag); }
inline Test is_number(Writer& out, Id value) { return out.test(Condition::NotBelow, value, Value::double_offset); }
inline Test is_cell_or_hole(Writer& out, Id value) {
  return out.test(Condition::NotSharesBits, value, Value::not_cell_mask);
}
inline Test is_hole(Writer& out, Id value) { return out.equals(value, Value::hole_bits); }

}  // namespace hunch::lowered
