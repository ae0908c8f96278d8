// An embedder's functions of numbers, and the data members of its objects.
#include "optimizer/builder/builtins/builtins.h"
#include "optimizer/builder/typed_arrays.h"
#include "runtime/objects/host_object.h"

namespace hunch::ir {
namespace {

Node* admit_boolean(Emitter& out, Node* value) {
  return to_float64(out, guard_type(out, value, Type::Boolean), Oddballs::Convert);
}

Node* try_call(Emitter& out, HostFunction& function, const CallArguments& call) {
  const DirectCall& direct = function.call;
  if (call.values.size() < direct.parameters.size()) return nullptr;
  Values operands{out.address(direct.context), out.cell(&function), out.tagged(call.receiver)};
  for (size_t i = 0; i < direct.parameters.size(); i++) {
    bool is_boolean = direct.parameters[i] == DirectCall::Parameter::Boolean;
    operands.push_back(is_boolean ? admit_boolean(out, call.values[i]) : to_float64(out, call.values[i]));
  }
  Helper entry(reinterpret_cast<intptr_t>(direct.entry), "host");
  entry.result = Rep::Tagged;
  return out.call(entry, operands);
}

// Empty unless it is the same for all of them.
std::optional<ptrdiff_t> offset_for(Vm& vm, const DirectMember& member, const ShapeIds& shapes) {
  std::optional<ptrdiff_t> common;
  for (ShapeId shape : shapes) {
    uint16_t host_class = shape < ShapeId::FirstObject ? 0 : vm.shapes[shape]->traits().host_class;
    std::optional<ptrdiff_t> offset = host_class == 0 ? std::nullopt : member.offset_in(host_class);
    if (!offset || (common && offset != common)) return std::nullopt;
    common = offset;
  }
  return common;
}

// The member is treated as a typed array of one element. It may well be in one, as the host can share any memory.
struct Place {
  Node* bytes;
  Node* index;
};

std::optional<Place> try_locate(Emitter& out, const DirectMember& member, Node* receiver) {
  const Shapes* shapes = likely_shapes(out, receiver);
  std::optional<ptrdiff_t> offset = shapes ? offset_for(out.vm, member, shapes->ids) : std::nullopt;
  if (!offset) return std::nullopt;
  Node* object = guard_shapes(out, receiver, shapes->ids);
  Field address = field::word("address", Type::Object, offsetof(HostObject, address));
  Node* start = out.emit(Op::LoadBytes, {object}, out.graph.keep(field::part_of(shapes, address)));
  return Place{out.emit(Op::IntAdd, {start, out.graph.word(*offset)}), guard_bounds(out, out.int32(0), out.int32(1))};
}

Node* try_load(Emitter& out, const DirectMember& member, const CallArguments& call) {
  std::optional<Place> place = try_locate(out, member, call.receiver);
  if (!place) return nullptr;
  Node* number = load_typed(out, {member.kind}, place->bytes, place->index);
  return member.is_boolean ? out.negate(out.emit(Op::Equal, {number, out.int32(0)})) : number;
}

// Unlike a typed array, a member refuses a number that does not fit.
Node* admit_to_member(Emitter& out, const DirectMember& member, Node* value) {
  if (member.is_boolean) return out.emit(Op::Truncate, {admit_boolean(out, value)});
  return member.kind == ElementsKind::Int32 ? to_int32(out, value) : to_float64(out, value);
}

Node* try_store(Emitter& out, const DirectMember& member, const CallArguments& call) {
  TypedAccess access{member.kind};
  bool can_admit = member.is_boolean || member.kind == ElementsKind::Int32 || access.is_float();
  if (!can_admit || call.values.empty()) return nullptr;
  std::optional<Place> place = try_locate(out, member, call.receiver);
  if (!place) return nullptr;
  out.write(Op::StoreTyped, {place->bytes, admit_to_member(out, member, call.values[0]), place->index}, access);
  return out.undefined();
}

}  // namespace

Node* try_host_function(Emitter& out, const Activation& frame, NativeFunction& native, const CallArguments& call) {
  if (frame.caution() > 0) return nullptr;
  auto& function = static_cast<HostFunction&>(*native.data.get().as_cell());
  if (native.known == KnownFunction::HostLoad) return try_load(out, function.member, call);
  if (native.known == KnownFunction::HostStore) return try_store(out, function.member, call);
  return try_call(out, function, call);
}

}  // namespace hunch::ir
