#include "optimizer/builder/globals.h"

#include "feedback/property_cache.h"
#include "optimizer/builder/cold_code.h"

namespace hunch::ir {
namespace {

Field untyped_field_of(Emitter& out, PropertyCell& property) {
  Regions region = out.region_for(reinterpret_cast<uintptr_t>(&property));
  return field::pointer("cell", Type::OtherInternal, Layout::cell_value, Type::Value | Type::Hole, region);
}

// For code that assumes that the cell stays as it is.
Field field_of(Emitter& out, PropertyCell& property) {
  Field field = untyped_field_of(out, property);
  Representation representation = property.type().representation;
  field.type = representation == Representation::Number ? Type::Number : Type::Value;
  if (representation == Representation::Int32) field.storage = Storage::Int32;
  return field;
}

Node* load_global_variable(Emitter& out, Activation& frame, GlobalSlot& slot, ConstantIndex name, Helper general) {
  // The cell can be found even if this site has never run.
  PropertyKey key = PropertyKey::from_string(frame.constant_at(name).as_string());
  PropertyCell* property = frame.realm().find_global_lexical(key);
  if (!property) property = frame.realm().global->find_cell(key);
  if (property && !property->value().is_hole() && !property->attributes().is_accessor()) {
    if (Node* value = try_load_cell(out, frame, *property, key)) return value;
  } else if (leave_out_if(out, frame, !slot.cell)) {
    return out.undefined();
  }
  return out.call(general, {out.address(&frame.vector), out.address(&slot), out.constant(frame.constant_at(name))});
}

}  // namespace

bool may_assume_cells(const Assumptions& assumptions) {
  return assumptions.may_assume(BreakReason::GlobalChanged) && assumptions.may_assume(BreakReason::ConstantChanged) &&
         assumptions.may_assume(BreakReason::PrototypeChanged);
}

Node* try_load_cell(Emitter& out, const Activation& frame, PropertyCell& property, PropertyKey name) {
  bool is_trusted = may_assume_cells(out.assumptions);
  if (!is_trusted && !frame.may_bet()) return nullptr;
  if (is_trusted) out.assumptions.assume(property.assumption());
  if (is_trusted && property.is_constant()) return out.constant(property.value());
  Field field = is_trusted ? field_of(out, property) : untyped_field_of(out, property);
  field.key = name;
  return guard_not_hole(out, out.load(out.cell(&property), field), DeoptReason::Uninitialized);
}

bool try_store_cell(Emitter& out, const Activation& frame, PropertyCell& property, Node* value) {
  constexpr DeoptReason reason = DeoptReason::UnexpectedFieldValue;
  if (property.is_constant() || !may_assume_cells(out.assumptions) || !frame.may_bet()) return false;
  out.assumptions.assume(property.assumption());
  Field field = field_of(out, property);
  value = field.storage == Storage::Int32 ? to_int32(out, value, reason) : guard_type(out, value, field.type, reason);
  out.store(out.cell(&property), field, value);
  return true;
}

void build(Builder& builder, Activation& frame, const bytecode::GetGlobal& op) {
  frame.set(op.result, load_global_variable(builder.out, frame, frame.feedback(op), op.name, HELPER(load_global)));
}

void build(Builder& builder, Activation& frame, const bytecode::GetGlobalOrUndefined& op) {
  Helper general = HELPER(load_global_or_undefined);
  frame.set(op.result, load_global_variable(builder.out, frame, frame.feedback(op), op.name, general));
}

void build(Builder& builder, Activation& frame, const bytecode::SetGlobal& op) {
  Emitter& out = builder.out;
  GlobalSlot& slot = frame.feedback(op);
  if (leave_out_if(out, frame, !slot.cell)) return;
  Node* value = frame.get(op.value);
  if (slot.cell && !slot.cell->value().is_hole() && try_store_cell(out, frame, *slot.cell, value)) return;
  Node* name = out.constant(frame.constant_at(op.name));
  out.call(HELPER(store_global), {out.address(&frame.vector), out.address(&slot), name, out.tagged(value)});
}

}  // namespace hunch::ir
