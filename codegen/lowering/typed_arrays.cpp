// The numbers in a buffer's bytes, as typed arrays and DataViews read and write them.
#include "codegen/lowering/context.h"

namespace hunch::lowered {
namespace {

using Mode = ir::TypedAccess::Mode;

Width width_of(ElementsKind kind) {
  switch (kind) {
    case ElementsKind::Int8: return Width::Int8;
    case ElementsKind::Uint8:
    case ElementsKind::Uint8Clamped: return Width::Uint8;
    case ElementsKind::Int16: return Width::Int16;
    case ElementsKind::Uint16: return Width::Uint16;
    case ElementsKind::Int32:
    case ElementsKind::Uint32: return Width::Int32;
    case ElementsKind::Float32: return Width::Float32;
    case ElementsKind::Float64: return Width::Float64;
    default: unreachable();
  }
}

Width integer_of_same_size(Width width) {
  if (width == Width::Float32) return Width::Int32;
  return width == Width::Float64 ? Width::Int64 : width;
}

// Two bytes end up in the upper half, from where they are shifted back.
Id reverse_bytes(Writer& out, Id bits, Width width) {
  constexpr int half = 16;
  Id swapped = out.unary(Op::SwapBytes, bits);
  if (width == Width::Int16) return out.with_constant(Op::ShiftRight, swapped, half);
  return width == Width::Uint16 ? out.with_constant(Op::ShiftRightUnsigned, swapped, half) : swapped;
}

}  // namespace

Id lower_typed_access(Context& context, const ir::Node& node) {
  Writer& out = context.out;
  ir::TypedAccess typed = node.typed_access();
  auto size = static_cast<uint8_t>(element_size(typed.kind));
  bool is_reversed = typed.mode == Mode::BigEndian && size > 1;
  Width width = is_reversed ? integer_of_same_size(width_of(typed.kind)) : width_of(typed.kind);
  Access access = access_in(*node.block, width);
  access.is_aligned = typed.mode == Mode::Element;
  Address address{context.input(node, 0), 0, context.values.of(node.inputs.back()),
                  access.is_aligned ? size : uint8_t{1}};
  if (node.op == ir::Op::LoadTyped) {
    Id value = out.load(access, address);
    if (is_reversed) value = reverse_bytes(out, value, width);
    return is_reversed && typed.is_float() ? out.emit(Op::BitsToFloat, Kind::Float64, {value}) : value;
  }
  Id value = context.input(node, 1);
  if (is_reversed && typed.is_float()) value = out.emit(Op::FloatToBits, kind_of(width), {value});
  out.store(access, address, is_reversed ? reverse_bytes(out, value, width) : value);
  return Id::None;
}

}  // namespace hunch::lowered
