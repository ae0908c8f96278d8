#include "optimizer/builder/named_access.h"

#include "optimizer/builder/calls.h"
#include "optimizer/builder/dispatch.h"
#include "optimizer/builder/elements.h"
#include "optimizer/builder/fields.h"
#include "optimizer/builder/globals.h"
#include "optimizer/builder/strings.h"
#include "optimizer/builder/typed_arrays.h"

namespace hunch::ir {
namespace {

using ObjectKind = HandlerObject::Kind;

bool is_object_handler(Handler handler, ObjectKind kind) {
  return handler.is_object() && handler.object()->kind == kind;
}

bool is_supported(const Assumptions& assumptions, const Activation& frame, Handler handler, Access access) {
  if (handler.is(Handler::Kind::Generic) || is_object_handler(handler, ObjectKind::Dictionary)) return false;
  if (handler.is_object() && !assumptions.may_assume(BreakReason::PrototypeChanged)) return false;
  if (access == Access::Has) return true;
  if (handler.is(Handler::Kind::FieldAccessor)) return false;
  if (!handler.is_object() || !handler.object()->cell) return true;
  if (!may_assume_cells(assumptions)) return false;
  PropertyCell& property = *handler.object()->cell;
  if (!property.attributes().is_accessor()) return !is_store(access) || (!property.is_constant() && frame.may_bet());
  Accessor& accessor = *property.value().as<Accessor>();
  Value function = is_store(access) ? accessor.setter : accessor.getter;
  return property.is_constant() && (function.is(CellKind::Closure) || function.is(CellKind::NativeFunction));
}

bool can_share(const Arm& one, const Arm& other, Access access) {
  if (one.shapes[0] < ShapeId::String || other.shapes[0] < ShapeId::String) return false;
  if (one.handler.is_field() && other.handler.is_field() && !is_store(access))
    return one.handler.offset() == other.handler.offset();
  if (!one.handler.is_object() || !other.handler.is_object()) return one.handler == other.handler;
  const HandlerObject& mine = *one.handler.object();
  const HandlerObject& theirs = *other.handler.object();
  return mine.kind == theirs.kind && mine.cell == theirs.cell && mine.next == theirs.next;
}

// Gives no arms if any shape needs the general path.
Arms plan(Emitter& out, const Activation& frame, const NamedAccess& access) {
  Arms arms;
  for (const CacheEntry& entry : shapes_to_expect(out, frame, access.slot, access.object, access.key)) {
    Handler handler = compute_named_handler(frame.realm(), entry.shape, access.key, access.slot.access);
    if (!is_supported(out.assumptions, frame, handler, access.slot.access)) return {};
    if (HandlerObject* found = handler.is_object() ? handler.object() : nullptr) {
      out.cell(found);
      if (found->validity) out.assumptions.assume(found->validity);
      if (found->cell) out.assumptions.assume(found->cell->assumption());
    }
    Arm arm{{entry.shape}, handler, uint64_t{entry.hits} + 1};
    auto same = std::ranges::find_if(arms, [&](const Arm& other) { return can_share(arm, other, access.slot.access); });
    if (same == arms.end()) {
      arms.push_back(arm);
    } else {
      same->shapes.push_back(entry.shape);
      same->hits += arm.hits;
    }
  }
  return arms;
}

Node* load_property(Builder& builder, const Arm& arm, Node* object, const NamedAccess& access) {
  Emitter& out = builder.out;
  if (arm.handler.is_field()) return load_field(out, object, arm.shapes, access.key);
  if (arm.handler.is(Handler::Kind::StringLength)) return string_length(out, object);
  if (arm.handler.is(Handler::Kind::ArrayLength)) {
    Node* length = out.load(object, field::array_length);
    return are_dense(out.vm, arm.shapes) ? length : out.emit(Op::Uint32ToFloat64, {length});
  }
  const HandlerObject& found = *arm.handler.object();
  if (found.kind == ObjectKind::Missing) return out.undefined();
  if (found.kind == ObjectKind::Cell) return try_load_cell(out, builder.frame(), *found.cell, access.key);
  if (found.kind == ObjectKind::TypedArrayLength && !access.receiver) return typed_array_length(out, object);
  Node* getter = out.constant(found.cell->value().as<Accessor>()->getter);
  return build_call(builder, getter, {access.receiver ? access.receiver : object}, nullptr);
}

void store_property(Builder& builder, const Arm& arm, Node* object, const NamedAccess& access) {
  Emitter& out = builder.out;
  if (arm.handler.is_field()) return store_field(out, object, arm.shapes, access.key, access.value);
  const HandlerObject& found = *arm.handler.object();
  if (found.kind == ObjectKind::Transition) {
    add_field(out, object, arm.shapes, *found.next, access.value);
  } else if (found.kind == ObjectKind::Cell) {
    bool is_stored = try_store_cell(out, builder.frame(), *found.cell, access.value);
    HUNCH_CHECK(is_stored);
  } else {
    build_call(builder, out.constant(found.cell->value().as<Accessor>()->setter), {object, {access.value}}, nullptr);
  }
}

}  // namespace

Node* try_named_access(Builder& builder, const NamedAccess& access) {
  Emitter& out = builder.out;
  Arms arms = plan(out, builder.frame(), access);
  if (arms.empty()) return nullptr;
  return dispatch(out, access.object, arms, [&](const Arm& arm, Node* object) {
    if (access.slot.access == Access::Has) return out.boolean(!is_object_handler(arm.handler, ObjectKind::Missing));
    if (!access.value) return load_property(builder, arm, object, access);
    store_property(builder, arm, object, access);
    return out.undefined();
  });
}

}  // namespace hunch::ir
