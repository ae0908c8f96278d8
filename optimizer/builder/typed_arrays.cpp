#include "optimizer/builder/typed_arrays.h"

namespace hunch::ir {

// The length and the bytes of a constant typed array are constants too, until some buffer is detached or resized.
static TypedArray* assume_settled(Emitter& out, Node* array) {
  auto* known = constant_as<TypedArray>(array);
  if (!known || !out.vm.buffers_unchanged->holds()) return nullptr;
  out.assumptions.assume(out.vm.buffers_unchanged);
  return known;
}

Node* typed_array_length(Emitter& out, Node* array) {
  if (TypedArray* known = assume_settled(out, array)) return out.int32(known->length);
  return out.load(array, field::typed_length);
}

Node* typed_array_bytes(Emitter& out, Node* array, const ShapeIds& shapes) {
  TypedArray* known = assume_settled(out, array);
  if (known && known->elements_kind() == out.vm.shapes[shapes[0]]->elements_kind()) return out.address(known->data);
  Field bytes = field::word("bytes", Type::TypedArray, Layout::typed_data, region::engine);
  return out.emit(Op::LoadBytes, {array}, out.graph.keep(field::part_of(out.assumptions.shapes(shapes), bytes)));
}

Node* load_typed(Emitter& out, TypedAccess access, Node* bytes, Node* index_in_bounds) {
  Node* number = out.emit(Op::LoadTyped, {bytes, index_in_bounds}, access);
  return access.kind == ElementsKind::Uint32 ? out.emit(Op::Uint32ToFloat64, {number}) : number;
}

static bool is_checked_rounding(const Node& value) {
  if (value.op != Op::CheckedToInt32 || value.minus_zero() != MinusZero::Fails) return false;
  Op op = value.input(0)->op;
  return op == Op::FloatFloor || op == Op::FloatCeil || op == Op::FloatTrunc || op == Op::FloatRound;
}

Node* admit_to_typed_elements(Emitter& out, const Activation& frame, TypedAccess access, Node* value) {
  value = unboxed(value);
  // The store converts anyway, so a rounded number need not be an int32.
  if (is_checked_rounding(*value)) {
    release(value);
    value = value->input(0);
  }
  value = to_float64(out, value, value->rep == Rep::Bool || frame.caution() > 0 ? Oddballs::Convert : Oddballs::Fail);
  if (access.is_float()) return value;
  return out.emit(access.kind == ElementsKind::Uint8Clamped ? Op::ClampToByte : Op::Truncate, {value});
}

}  // namespace hunch::ir
