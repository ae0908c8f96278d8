// The getters and setters of DataView, as loads and stores of its buffer's bytes.
#include "optimizer/builder/builtins/builtins.h"
#include "optimizer/builder/comparisons.h"
#include "optimizer/builder/typed_arrays.h"

namespace hunch::ir {
namespace {

constexpr Field view_buffer = field::pointer("buffer", Type::DataView, offsetof(DataView, buffer), Type::OtherObject);
constexpr Field view_start = field::word("offset", Type::DataView, offsetof(DataView, byte_offset));
constexpr Field view_length = field::integer("length", Type::DataView, offsetof(DataView, declared_length));
constexpr Field buffer_length = field::word("length", Type::OtherObject, Layout::buffer_length, region::engine);
constexpr Field buffer_bytes = field::word("bytes", Type::OtherObject, Layout::buffer_data, region::engine);

// At how many offsets a number of that kind fits. A view that tracks its buffer's length has a declared length of 0,
// and a detached buffer has no bytes.
Node* count_offsets(Emitter& out, Node* view, ElementsKind kind) {
  Node* length = out.load(view, view_length);
  Node* end = out.emit(Op::IntAdd, {out.load(view, view_start), out.emit(Op::Int32ToWord, {length})});
  Node* is_within_buffer = out.emit(Op::LessEqual, {end, out.load(out.load(view, view_buffer), buffer_length)});
  Node* offsets = out.emit(Op::IntSubtract, {length, out.int32(static_cast<int32_t>(element_size(kind)) - 1)});
  return out.emit(Op::Select, {is_within_buffer, out.emit(Op::IntMax, {offsets, out.int32(0)}), out.int32(0)});
}

}  // namespace

Node* try_data_view_access(Emitter& out, const Activation& frame, NativeFunction& native, const CallArguments& call) {
  auto kind = static_cast<ElementsKind>(native.data.get().as_int32());
  bool stores = native.known == KnownFunction::DataViewSet;
  size_t operands = stores ? 2 : 1;
  if (frame.caution() > 0 || kind == ElementsKind::Float16 || holds_bigints(kind) || call.values.size() < operands)
    return nullptr;
  Node* view = try_guard_likely_shapes(out, call.receiver, Type::DataView);
  if (!view) return nullptr;
  Node* index = to_int32(out, call.values[0]);
  Node* value = stores ? admit_to_typed_elements(out, frame, {kind}, call.values[1]) : nullptr;
  index = guard_bounds(out, index, count_offsets(out, view, kind));
  Node* all_bytes = out.emit(Op::LoadBytes, {out.load(view, view_buffer)}, &buffer_bytes);
  Node* bytes = out.emit(Op::IntAdd, {all_bytes, out.load(view, view_start)});

  Label done;
  auto access = [&](TypedAccess::Mode mode) {
    if (!out.is_reachable()) return;
    if (stores) out.write(Op::StoreTyped, {bytes, value, index}, TypedAccess{kind, mode});
    out.jump(done, {stores ? out.undefined() : load_typed(out, {kind, mode}, bytes, index)});
  };
  bool names_order = call.values.size() > operands;
  Path big_endian = out.split(names_order ? is_truthy(out, frame, call.values[operands]) : out.boolean(false), 0.5);
  access(TypedAccess::Mode::LittleEndian);
  out.resume(std::move(big_endian));
  access(TypedAccess::Mode::BigEndian);
  return out.bind_value(done);
}

}  // namespace hunch::ir
