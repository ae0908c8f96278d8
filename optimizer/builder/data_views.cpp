// The getters and setters of DataView, as loads and stores of its buffer's bytes.
#include "optimizer/builder/builder.h"
#include "runtime/objects/array_buffer.h"

namespace hunch::ir {

Node* Builder::try_data_view_access(NativeFunction& native, const CallArguments& call) {
  auto kind = static_cast<ElementsKind>(native.data.get().as_int32());
  size_t operands = native.known == KnownFunction::DataViewSet ? 2 : 1;
  Node* view = call.receiver;
  if (caution() > 0 || kind >= ElementsKind::Float16 || call.values.size() < operands ||
      !guard_kind(view, CellKind::DataView))
    return nullptr;
  view = tagged(view);
  Node* index = to_int32(call.values[0]);
  Node* value = operands == 2 ? admit_to_typed_elements(kind, call.values[1]) : nullptr;

  // A view that tracks its buffer's length has a declared length of 0, and a detached buffer has no bytes.
  Node* buffer = load(view, offsetof(DataView, buffer), Rep::Tagged, Type::OtherObject, region::none, "buffer");
  Node* start = load(view, offsetof(DataView, byte_offset), Rep::Word, Type::None, region::none, "offset");
  Node* length = load(view, offsetof(DataView, declared_length), Rep::Int32, Type::Int32, region::none, "length");
  Node* end = emit(Op::IntAdd, Rep::Word, {start, emit(Op::Int32ToWord, Rep::Word, {length})});
  Node* available = load(buffer, Layout::buffer_length, Rep::Word, Type::None, region::engine, "length");
  guard(test(Op::LessEqual, end, available), DeoptReason::OutOfBounds);
  Node* starts =
      emit(Op::IntSubtract, Rep::Int32, {length, graph_.int32(static_cast<int32_t>(element_size(kind)) - 1)});
  index = guard_bounds(index, emit(Op::IntMax, Rep::Int32, {starts, graph_.int32(0)}));
  Node* data = emit(Op::IntAdd, Rep::Word, {bytes_of(buffer, Layout::buffer_data), start});

  Label done;
  auto access = [&](TypedAccess mode) {
    if (is_reachable()) jump(done, {access_typed_element(kind, mode, data, index, value)});
  };
  Path big_endian =
      split(call.values.size() > operands ? to_boolean(call.values[operands]) : graph_.boolean(false), 0.5);
  access(TypedAccess::LittleEndian);
  resume(std::move(big_endian));
  access(TypedAccess::BigEndian);
  return bind_value(done);
}

}  // namespace hunch::ir
