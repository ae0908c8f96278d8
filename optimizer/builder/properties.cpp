#include "optimizer/builder/properties.h"

#include "feedback/property_cache.h"
#include "feedback/stub_cache.h"
#include "optimizer/builder/cold_code.h"
#include "optimizer/builder/elements.h"
#include "optimizer/builder/for_in.h"
#include "optimizer/builder/named_access.h"
#include "optimizer/helpers/helpers.h"

namespace hunch::ir {
namespace {

bool has_never_run(const PropertySlot& slot) { return slot.state == CacheState::Uninitialized && slot.events == 0; }
// Jumps to `done` with the value if there is a hit. The probe is long, so only a frequent site gets one.
void probe_stub_cache(Emitter& out, const Activation& frame, Node* object, Node* key, Label& done) {
  constexpr double lowest_frequency = 0.3;
  if (out.block()->frequency < lowest_frequency) return;
  Node* cache = out.address(frame.vector.stub_cache.entries());
  Node* found = out.emit(Op::ProbeStubCache, {out.tagged(object), out.tagged(key), cache});
  out.jump_unless(has_type(out, found, Type::Hole), done, 0.05, {found});
}

Node* load_named_property(Builder& builder, PropertySlot& slot, Node* object) {
  Emitter& out = builder.out;
  Activation& frame = builder.frame();
  if (leave_out_if(out, frame, has_never_run(slot))) return out.undefined();
  if (Node* result = try_named_access(builder, {slot, object, slot.key})) return result;
  Label done;
  Helper general = HELPER(load_named);
  if (slot.state == CacheState::Megamorphic) {
    general = HELPER(helpers::load_megamorphic);
    probe_stub_cache(out, frame, object, out.cell(slot.key.as_cell()), done);
  }
  out.jump(done, {out.call(general, {out.address(&frame.vector), out.address(&slot), out.tagged(object)})});
  return out.bind_value(done);
}

void store_named_property(Builder& builder, PropertySlot& slot, Node* object, Node* value) {
  Emitter& out = builder.out;
  Activation& frame = builder.frame();
  if (leave_out_if(out, frame, has_never_run(slot))) return;
  if (frame.may_bet() && try_named_access(builder, {slot, object, slot.key, value})) return;
  Helper general = HELPER(store_named);
  if (slot.state == CacheState::Megamorphic) general = HELPER(helpers::store_megamorphic);
  out.call(general, {out.address(&frame.vector), out.address(&slot), out.tagged(object), out.tagged(value)});
}

// Gives null if it needs the general path.
Node* try_keyed_access(Builder& builder, PropertySlot& slot, Node* object, Node* key, Node* value) {
  Emitter& out = builder.out;
  PropertyKey name;
  if (auto* symbol = constant_as<Symbol>(key)) name = symbol;
  if (auto* string = constant_as<String>(key)) name = PropertyKey::from_string(string);
  if (name && !name.is_index()) {
    out.cell(name.as_cell());
    return try_named_access(builder, {slot, object, name, value});
  }
  if (slot.key && slot.count != 0 && !slot.has_seen(PropertySlot::uncached) && key->rep == Rep::Tagged) {
    guard_value(out, key, slot.key.as_cell(), DeoptReason::UnexpectedKey);
    return try_named_access(builder, {slot, object, slot.key, value});
  }
  bool expects_index = !slot.has_seen(PropertySlot::name_key) || key->rep == Rep::Int32;
  return expects_index ? try_element_access(out, builder.frame(), slot, object, key, value) : nullptr;
}

Node* load_keyed_generally(Emitter& out, Activation& frame, PropertySlot& slot, Node* object, Node* key) {
  Label done;
  Helper general = slot.access == Access::Has ? HELPER(has_keyed) : HELPER(load_keyed);
  if (slot.access == Access::Load) {
    try_load_listed(out, object, key, done);
    // The stub cache serves a site that has only picked among the names of objects with shapes.
    if (slot.state == CacheState::Megamorphic && slot.events == PropertySlot::name_key) {
      probe_stub_cache(out, frame, object, key, done);
      general = HELPER(helpers::load_keyed_megamorphic);
    }
  }
  Node* vector = out.address(&frame.vector);
  out.jump(done, {out.call(general, {vector, out.address(&slot), out.tagged(object), out.tagged(key)})});
  return out.bind_value(done);
}

}  // namespace

Node* build_keyed(Builder& builder, PropertySlot& slot, Node* object, Node* key, Node* value) {
  Emitter& out = builder.out;
  Activation& frame = builder.frame();
  if (leave_out_if(out, frame, has_never_run(slot))) return out.undefined();
  if (Node* result = frame.may_bet() ? try_keyed_access(builder, slot, object, key, value) : nullptr) return result;
  if (!value) return load_keyed_generally(out, frame, slot, object, key);
  return out.call(HELPER(store_keyed), {out.address(&frame.vector), out.address(&slot), out.tagged(object),
                                        out.tagged(key), out.tagged(value)});
}

void build(Builder& builder, Activation& frame, const bytecode::GetProperty& op) {
  frame.set(op.result, load_named_property(builder, frame.feedback(op), frame.get(op.object)));
}

void build(Builder& builder, Activation& frame, const bytecode::SetProperty& op) {
  store_named_property(builder, frame.feedback(op), frame.get(op.object), frame.get(op.value));
}

void build(Builder& builder, Activation& frame, const bytecode::DefineProperty& op) {
  store_named_property(builder, frame.feedback(op), frame.get(op.object), frame.get(op.value));
}

#define KEYED_LOAD(name)                                                                                              \
  void build(Builder& builder, Activation& frame, const bytecode::name& op) {                                         \
    frame.set(op.result, build_keyed(builder, frame.feedback(op), frame.get(op.object), frame.get(op.key), nullptr)); \
  }
#define KEYED_STORE(name)                                                                                   \
  void build(Builder& builder, Activation& frame, const bytecode::name& op) {                               \
    build_keyed(builder, frame.feedback(op), frame.get(op.object), frame.get(op.key), frame.get(op.value)); \
  }
KEYED_LOAD(GetKeyed)
KEYED_LOAD(HasKeyed)
KEYED_LOAD(GetPrivate)
KEYED_STORE(SetKeyed)
KEYED_STORE(DefineKeyed)
KEYED_STORE(SetPrivate)
KEYED_STORE(DefinePrivate)

void build(Builder& builder, Activation& frame, const bytecode::GetSuperProperty& op) {
  Emitter& out = builder.out;
  PropertySlot& slot = frame.feedback(op);
  if (leave_out_if(out, frame, has_never_run(slot))) return;
  Node* object = frame.get(op.object);
  Node* receiver = frame.get(op.receiver);
  Node* value = try_named_access(builder, {.slot = slot, .object = object, .key = slot.key, .receiver = receiver});
  if (!value) {
    value = out.call(HELPER(load_super),
                     {out.address(&frame.vector), out.address(&slot), out.tagged(object), out.tagged(receiver)});
  }
  frame.set(op.result, value);
}

void build(Builder& builder, Activation& frame, const bytecode::GetPrototype& op) {
  Emitter& out = builder.out;
  Node* object = out.tagged(frame.get(op.object));
  Object* known = constant_object(object);
  if (known && builder.assumptions.assume_stable(known->shape_id()))
    return frame.set(op.result, out.constant(Value::cell_or_null(known->prototype())));
  frame.set(op.result, out.call_leaf(HELPER(helpers::prototype_of), {object}, Type::Object | Type::Null));
}

}  // namespace hunch::ir
