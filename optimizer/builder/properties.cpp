// Named properties. One shape: a guard, then the access. A few: a chain of tests. Too many: a call, and no bet.
#include <algorithm>

#include "feedback/property_cache.h"
#include "feedback/stub_cache.h"
#include "optimizer/builder/builder.h"
#include "optimizer/builder/helpers.h"

namespace hunch::ir {

using ObjectKind = HandlerObject::Kind;

static bool is_object_handler(Handler handler, ObjectKind kind) {
  return handler.is_object() && handler.object()->kind == kind;
}

// What the slot has seen, narrowed by what is known of this object; or that knowledge alone, if the slot is no help.
std::vector<CacheEntry> Builder::shapes_to_expect(PropertySlot& slot, Node* object, PropertyKey key) {
  std::vector<CacheEntry> seen;
  slot.sort_by_hits();
  for (size_t i = 0; i < slot.count && slot.key == key && may_bet(); i++) seen.push_back(slot.entry(i));
  std::optional<ShapeSet> known = caution() == 0 ? likely_shapes(object) : known_shapes(object);
  if (!known) return seen;
  std::erase_if(seen, [&](const CacheEntry& entry) { return !std::ranges::binary_search(*known, entry.shape); });
  if (seen.empty()) {
    for (ShapeId shape : *known) seen.push_back({shape, 1, {}});
  }
  return seen;
}

bool Builder::is_supported(const Arm& arm, Access access) {
  Handler handler = arm.handler;
  if (handler.is(Handler::Kind::Generic) || is_object_handler(handler, ObjectKind::Dictionary)) return false;
  if (handler.is_object() && !may_assume(BreakReason::PrototypeChanged)) return false;
  if (access == Access::Has) return true;
  if (handler.is(Handler::Kind::FieldAccessor)) return false;
  if (!handler.is_object() || !handler.object()->cell) return true;
  PropertyCell& property = *handler.object()->cell;
  if (!may_assume(BreakReason::ConstantChanged) || !may_assume(BreakReason::GlobalChanged)) return false;
  if (!property.attributes().is_accessor()) return !is_store(access) || (!property.is_constant() && may_bet());
  Accessor& accessor = *property.value().as<Accessor>();
  Value function = is_store(access) ? accessor.setter : accessor.getter;
  return property.is_constant() && (function.is(CellKind::Closure) || function.is(CellKind::NativeFunction));
}

// Gives no arms if any shape needs the general path. Shapes that load in the same way share an arm.
Builder::Arms Builder::plan_named_access(PropertySlot& slot, Node* object, PropertyKey key) {
  Arms arms;
  for (const CacheEntry& entry : shapes_to_expect(slot, object, key)) {
    Arm arm{{entry.shape}, compute_named_handler(realm(), entry.shape, key, slot.access), uint64_t{entry.hits} + 1, {}};
    if (arm.handler.is_object()) cell(arm.handler.object());
    if (!is_supported(arm, slot.access)) return {};
    if (arm.handler.is_object() && arm.handler.object()->validity) assume(arm.handler.object()->validity);
    if (arm.handler.is_object() && arm.handler.object()->cell) assume(arm.handler.object()->cell->assumption());
    if (arm.handler.is_field()) arm.field_type = arm.handler.field_type();

    auto same = std::ranges::find_if(arms, [&](const Arm& other) {
      if (other.shapes[0] < ShapeId::String || entry.shape < ShapeId::String) return false;
      if (arm.handler.is_field() && other.handler.is_field() && !is_store(slot.access))
        return arm.handler.offset() == other.handler.offset();
      if (!arm.handler.is_object() || !other.handler.is_object()) return arm.handler == other.handler;
      const HandlerObject& mine = *arm.handler.object();
      const HandlerObject& theirs = *other.handler.object();
      return mine.kind == theirs.kind && mine.cell == theirs.cell && mine.next == theirs.next;
    });
    if (same == arms.end()) {
      arms.push_back(arm);
      continue;
    }
    same->shapes.push_back(entry.shape);
    same->hits += arm.hits;
    if (same->field_type != arm.field_type) same->field_type = {Representation::Any};
  }
  return arms;
}

// `value` is null for a load. Gives null if the access needs the general path.
Node* Builder::try_named_access(PropertySlot& slot, Node* object, PropertyKey key, Node* receiver, Node* value) {
  Arms arms = plan_named_access(slot, object, key);
  if (arms.empty()) return nullptr;
  MethodDispatch methods{object, {}};
  Node* result = dispatch(object, arms, [&](const Arm& arm) {
    if (value) return store_property(arm, object, key, value);
    if (slot.access == Access::Has) return graph_.boolean(!is_object_handler(arm.handler, ObjectKind::Missing));
    Node* loaded = load_property(arm, object, key, receiver);
    if (loaded->is_constant() && is(loaded->type, Type::Callable)) methods.targets.emplace_back(loaded, arm);
    return loaded;
  });
  if (result->op == Op::Phi && methods.targets.size() == arms.size()) method_dispatches_[result] = std::move(methods);
  return result;
}

Node* Builder::field_base(Node* object, FieldOffset offset) {
  return offset.is_in_object ? object
                             : load(object, Layout::slots, Rep::Tagged, Type::Internal, region::slot_pointers, "slots");
}

Node* Builder::load_field(const Arm& arm, Node* object, PropertyKey key) {
  FieldOffset offset = arm.handler.offset();
  Shape& first = *vm_.shapes[arm.shapes[0]]->find_field(key);
  Object* known = constant_object(object);
  if (known && known->shape_id() == arm.shapes[0] && first.is_field_constant() &&
      may_assume(BreakReason::ConstantChanged) && assume_stable(known->shape_id())) {
    assume(first.field_constant_assumption());
    return constant(known->field(offset));
  }

  auto stored = first_field_values_.find({object, &first});
  if (stored != first_field_values_.end() && arm.shapes.size() == 1 && first.is_field_constant() &&
      may_assume(BreakReason::ConstantChanged)) {
    assume(first.field_constant_assumption());
    return unboxed(stored->second);
  }

  FieldType type = may_assume(BreakReason::FieldTypeChanged) ? arm.field_type : FieldType{Representation::Any};
  for (ShapeId shape : arm.shapes) {
    if (type.representation != Representation::Any) assume(vm_.shapes[shape]->find_field(key)->field_type_assumption());
  }
  static constexpr Type types[] = {Type::Value, Type::Int32, Type::Double, Type::Number, Type::Object, Type::Value};
  Type static_type = type.shape != ShapeId::None ? type_of_kind(vm_.shapes[type.shape]->object_kind())
                                                 : types[raw(type.representation)];
  Node* value = load(field_base(object, offset), offset.bytes, Rep::Tagged, static_type, region_for(key.bits()));
  value->name = key;
  if (type.shape != ShapeId::None && assume_stable(type.shape)) learn_shapes(value, {type.shape});
  return unbox_if_known(value);
}

Node* Builder::array_length(Node* array) {
  return load(array, Layout::array_length, Rep::Int32, Type::Int32, region::array_lengths, "length");
}

Node* Builder::load_property(const Arm& arm, Node* object, PropertyKey key, Node* receiver) {
  Handler handler = arm.handler;
  if (handler.is_field()) return load_field(arm, object, key);
  if (handler.is(Handler::Kind::StringLength)) return element_count(arm, object);
  if (handler.is(Handler::Kind::ArrayLength)) {
    bool is_small =
        std::ranges::all_of(arm.shapes, [this](ShapeId id) { return is_dense(vm_.shapes[id]->elements_kind()); });
    return is_small ? array_length(object) : emit(Op::Uint32ToFloat64, Rep::Float64, {array_length(object)});
  }
  const HandlerObject& found = *handler.object();
  if (found.kind == ObjectKind::Missing) return undefined();
  if (found.kind == ObjectKind::Cell) return load_cell(*found.cell, key);
  if (found.kind == ObjectKind::TypedArrayLength && receiver == object) return typed_array_length(object);
  return build_call(constant(found.cell->value().as<Accessor>()->getter), {receiver}, nullptr);
}

// Guards that the field can take `value` as it is typed now, and gives the value in the field's encoding.
Node* Builder::admit_to_field(Shape& field, Node* value) {
  constexpr DeoptReason reason = DeoptReason::UnexpectedFieldValue;
  FieldType type = field.field_type();
  // A stale type would only be stricter, so this is not for safety: it replaces code that would keep failing.
  if (type.representation != Representation::Any && may_assume(BreakReason::FieldTypeChanged))
    assume(field.field_type_assumption());
  switch (type.representation) {
    case Representation::None: deoptimize(reason); break;
    case Representation::Int32: return tagged(to_int32(value, reason));
    case Representation::Double: return graph_.tagged_double(to_float64(value, reason));
    case Representation::Number:
      if (value->rep == Rep::Float64 && value->op != Op::Uint32ToFloat64) return graph_.tagged_double(value);
      guard_type(value, Type::Number, reason);
      break;
    case Representation::Object:
      if (type.shape == ShapeId::None) guard_type(value, Type::Object, reason);
      if (type.shape != ShapeId::None) guard_shapes(value, {type.shape}, reason);
      break;
    case Representation::Any: break;
  }
  return tagged(value);
}

// As long as the field stays constant, later loads give this value, with all that is known about it.
void Builder::note_first_value(Node* object, Shape& field, Node* value) {
  if (object->op == Op::Allocate && object->block == block_) first_field_values_.try_emplace({object, &field}, value);
}

void Builder::add_field(Node* object, ShapeId from, Shape& next, Node* value) {
  value = admit_to_field(next, value);
  FieldOffset offset = next.offset();
  if (!offset.is_in_object && next.out_of_line_count() == 1) {
    store(object, Layout::slots, allocate_values(3, {}, region::none), region::slot_pointers, "slots");
  } else if (!offset.is_in_object) {
    Label ready;
    Node* needed = graph_.int32(static_cast<int32_t>(next.out_of_line_count()));
    Node* capacity =
        load(field_base(object, offset), Layout::capacity, Rep::Int32, Type::Int32, region::none, "capacity");
    jump_unless(test(Op::Less, capacity, needed), ready, 0.2);
    call_leaf(HELPER(helpers::grow_slots), Rep::None, Type::None, {object, needed}, region::slot_pointers);
    jump(ready);
    bind(ready);
  }
  Node* stored = store(field_base(object, offset), offset.bytes, value, region_for(next.key().bits()));
  stored->name = next.key();
  stored->initializes = true;
  note_first_value(object, next, value);
  cell(&next);
  store(object, Layout::shape_id, graph_.int32(static_cast<int32_t>(next.id())), region_of_shape(from), "shape");
  note_side_effect(region_of_shape(from), object);
  learn_shapes(object, {next.id()});
}

Node* Builder::store_property(const Arm& arm, Node* object, PropertyKey key, Node* value) {
  if (arm.handler.is_field()) {
    Node* admitted = admit_to_field(*vm_.shapes[arm.shapes[0]]->find_field(key), value);
    store(field_base(object, arm.handler.offset()), arm.handler.offset().bytes, admitted, region_for(key.bits()))
        ->name = key;
    return undefined();
  }
  const HandlerObject& handler = *arm.handler.object();
  if (handler.kind == ObjectKind::Transition) {
    add_field(object, arm.shapes[0], *handler.next, value);
  } else if (handler.kind == ObjectKind::Cell) {
    HUNCH_CHECK(try_store_cell(*handler.cell, value));
  } else {
    build_call(constant(handler.cell->value().as<Accessor>()->setter), {object, {value}}, nullptr);
  }
  return undefined();
}

static bool has_never_run(const PropertySlot& slot) {
  return slot.state == CacheState::Uninitialized && slot.events == 0;
}

// Jumps to `done` with the value if there is a hit. The probe is long, so only a frequent site gets one.
void Builder::probe_stub_cache(Node* object, Node* key, Label& done) {
  constexpr double lowest_frequency = 0.3;
  if (graph_.code.effort == Effort::Quick || block_->frequency < lowest_frequency) return;
  Node* probe =
      graph_.create(Op::ProbeStubCache, Rep::Tagged, Type::Value | Type::Hole, Values{tagged(object), tagged(key)});
  probe->immediate = reinterpret_cast<uintptr_t>(frame_->vector.stub_cache.entries());
  probe->reads = region::all;
  jump_unless(has_type(append(probe), Type::Hole), done, 0.05, {probe});
}

Node* Builder::build_named(PropertySlot& slot, Node* object, Node* value) {
  if (leave_out_if(has_never_run(slot))) return undefined();
  if (Node* result = value && !may_bet() ? nullptr : try_named_access(slot, object, slot.key, object, value))
    return result;
  bool only_probes = slot.state == CacheState::Megamorphic;
  if (only_probes && FeedbackClient::of(vm_).observes_megamorphic_sites) {
    if (!value)
      return call(HELPER(helpers::load_megamorphic_observed), {vector_address(), address(&slot), tagged(object)});
    return call(HELPER(helpers::store_megamorphic_observed),
                {vector_address(), address(&slot), tagged(object), tagged(value)});
  }
  if (value) {
    return call(only_probes ? HELPER(helpers::store_megamorphic) : HELPER(store_named),
                {vector_address(), address(&slot), tagged(object), tagged(value)});
  }
  Label done;
  if (only_probes) probe_stub_cache(object, cell(slot.key.as_cell()), done);
  jump(done, {call(only_probes ? HELPER(helpers::load_megamorphic) : HELPER(load_named),
                   {vector_address(), address(&slot), tagged(object)})});
  return bind_value(done);
}

Node* Builder::build_keyed(PropertySlot& slot, Node* object, Node* key, Node* value) {
  if (leave_out_if(has_never_run(slot))) return undefined();
  PropertyKey name;
  if (auto* symbol = constant_as<Symbol>(key)) name = symbol;
  if (auto* string = constant_as<String>(key)) name = PropertyKey::from_string(string);
  Node* result = nullptr;
  if (!may_bet()) {
    result = nullptr;
  } else if (name && !name.is_index()) {
    cell(name.as_cell());
    result = try_named_access(slot, object, name, object, value);
  } else if (slot.key && slot.count != 0 && !slot.has_seen(PropertySlot::uncached) && key->rep == Rep::Tagged) {
    guard_value(key, slot.key.as_cell(), DeoptReason::UnexpectedKey);
    result = try_named_access(slot, object, slot.key, object, value);
  } else if (!slot.has_seen(PropertySlot::name_key) || key->rep == Rep::Int32) {
    result = try_element_access(slot, object, key, value);
  }
  if (result) return result;
  if (value)
    return call(HELPER(store_keyed), {vector_address(), address(&slot), tagged(object), tagged(key), tagged(value)});
  Label done;
  if (slot.access == Access::Load) try_load_listed(object, key, done);
  // The stub cache serves a site that has only picked among the names of objects with shapes.
  bool only_probes = slot.state == CacheState::Megamorphic && slot.access == Access::Load &&
                     slot.events == PropertySlot::name_key && !FeedbackClient::of(vm_).observes_megamorphic_sites;
  if (only_probes) probe_stub_cache(object, key, done);
  Helper general = slot.access == Access::Has ? HELPER(has_keyed) : HELPER(load_keyed);
  jump(done, {call(only_probes ? HELPER(helpers::load_keyed_megamorphic) : general,
                   {vector_address(), address(&slot), tagged(object), tagged(key)})});
  return bind_value(done);
}

void Builder::visit(const bytecode::GetProperty& op) {
  set(op.result, build_named(feedback(op), get(op.object), nullptr));
}
void Builder::visit(const bytecode::SetProperty& op) { build_named(feedback(op), get(op.object), get(op.value)); }
void Builder::visit(const bytecode::DefineProperty& op) { build_named(feedback(op), get(op.object), get(op.value)); }

#define KEYED_LOAD(name)                                                             \
  void Builder::visit(const bytecode::name& op) {                                    \
    set(op.result, build_keyed(feedback(op), get(op.object), get(op.key), nullptr)); \
  }
#define KEYED_STORE(name)                                                  \
  void Builder::visit(const bytecode::name& op) {                          \
    build_keyed(feedback(op), get(op.object), get(op.key), get(op.value)); \
  }
KEYED_LOAD(GetKeyed)
KEYED_LOAD(HasKeyed)
KEYED_LOAD(GetPrivate)
KEYED_STORE(SetKeyed)
KEYED_STORE(DefineKeyed)
KEYED_STORE(SetPrivate)
KEYED_STORE(DefinePrivate)

void Builder::visit(const bytecode::GetSuperProperty& op) {
  PropertySlot& slot = feedback(op);
  if (leave_out_if(has_never_run(slot))) return;
  Node* value = try_named_access(slot, get(op.object), slot.key, get(op.receiver), nullptr);
  if (!value)
    value =
        call(HELPER(load_super), {vector_address(), address(&slot), tagged(get(op.object)), tagged(get(op.receiver))});
  set(op.result, value);
}

void Builder::visit(const bytecode::GetPrototype& op) {
  Node* object = tagged(get(op.object));
  Object* known = constant_object(object);
  if (known && assume_stable(known->shape_id()))
    return set(op.result, constant(Value::cell_or_null(known->prototype())));
  set(op.result, call_leaf(HELPER(helpers::prototype_of), Rep::Tagged, Type::Object | Type::Null, {object}));
}

}  // namespace hunch::ir
