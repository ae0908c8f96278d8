#include "codegen/lowering/encoding.h"

#include "codegen/lowering/join.h"

namespace hunch::lowered {

Id box_int32(Writer& out, Id integer) { return out.with_constant(Op::Or, with_zeros(out, integer), Value::int32_tag); }
Id box_double(Writer& out, Id number) { return out.with_constant(Op::Add, bits_of(out, number), Value::double_offset); }

Id box(Writer& out, Id unboxed) {
  if (out.kind_of(unboxed) == Kind::Bool) return out.with_constant(Op::Or, with_zeros(out, unboxed), Value::false_bits);
  if (out.kind_of(unboxed) == Kind::Int32) return box_int32(out, unboxed);
  Id whole = out.emit(Op::FloatToInt, Kind::Int32, {unboxed});
  Test is_whole{Condition::Equal, bits_of(out, to_float(out, whole)), bits_of(out, unboxed)};
  Id as_int32 = box_int32(out, whole);
  return out.select(is_whole, as_int32, box_double(out, unboxed));
}

Id unbox_double(Writer& out, Id value) {
  return out.emit(Op::BitsToFloat, Kind::Float64, {out.with_constant(Op::Subtract, value, Value::double_offset)});
}

// By a branch: a selection would make each result wait for the test and for both conversions.
Id unbox_number(Writer& out, Id value) {
  Join join(out);
  join.arrive_if(!is_int32(out, value), Odds::Mostly, unbox_double(out, value));
  return join.finish(to_float(out, low_half(out, value)));
}

Id unbox_number_or_oddball(Writer& out, Id value) {
  Join join(out);
  join.arrive_if(is_number(out, value), Odds::Mostly, value);
  static_assert((Value::null_bits & 1) == 0 && (Value::false_bits & 1) == 0 && (Value::true_bits & 1) == 1);
  Id zero_or_one = out.with_constant(Op::Or, out.with_constant(Op::And, value, 1), Value::int32_tag);
  Id converted = out.select(out.equals(value, Value::undefined_bits), out.word(Value::nan().bits()), zero_or_one);
  return unbox_number(out, join.finish(converted));
}

Id unbox_whole_number(Writer& out, Id value) {
  Join join(out);
  join.arrive_if(is_int32(out, value), Odds::Mostly, low_half(out, value));
  return join.finish(out.emit(Op::FloatToInt, Kind::Int32, {unbox_double(out, value)}));
}

}  // namespace hunch::lowered
