// The handlers that access a property by name. A cache hit is served here; feedback/ does the rest.
#include "feedback/call_cache.h"
#include "feedback/property_cache.h"
#include "interpreter/direct_call.h"
#include "interpreter/probe.h"

namespace hunch {
namespace {

enum class NamedForm : uint8_t {
  Cached = 1,  // Whatever the slot's entries say.
  Megamorphic,
  // The rest are for monomorphic sites.
  InObjectField,
  OutOfLineField,
  ArrayLength,
  StringLength,
  Cell,
  Overwrite,                                              // Plus the field's representation.
  Transition = Overwrite + raw(Representation::Any) + 1,  // Likewise.
};

constexpr uint32_t form_for(NamedForm store, Representation representation) { return raw(store) + raw(representation); }

bool has_object(Handler handler, HandlerObject::Kind kind) {
  return handler.is_object() && handler.object()->kind == kind;
}

void pick_form(const uint8_t* pc, const PropertySlot& slot) {
  set_form(pc, slot.state == CacheState::Megamorphic ? NamedForm::Megamorphic : NamedForm::Cached);
  if (slot.state != CacheState::Monomorphic || slot.count == 0) return;
  Handler handler = slot.first.handler;
  if (is_store(slot.access)) {
    if (handler.is_field()) set_form(pc, form_for(NamedForm::Overwrite, handler.field_type().representation));
    if (has_object(handler, HandlerObject::Kind::Transition)) {
      set_form(pc, form_for(NamedForm::Transition, handler.object()->next->field_type().representation));
    }
    return;
  }
  if (handler.is(Handler::Kind::InObjectField)) set_form(pc, NamedForm::InObjectField);
  if (handler.is(Handler::Kind::OutOfLineField)) set_form(pc, NamedForm::OutOfLineField);
  if (handler.is(Handler::Kind::ArrayLength)) set_form(pc, NamedForm::ArrayLength);
  if (handler.is(Handler::Kind::StringLength)) set_form(pc, NamedForm::StringLength);
  if (has_object(handler, HandlerObject::Kind::Cell)) set_form(pc, NamedForm::Cell);
}

// An accessor may come back to its site before the first access has returned to pick a form.
void pick_form_if_reentered(const uint8_t* pc, uint8_t form, const PropertySlot& slot) {
  if (form == 0 && slot.count != 0) pick_form(pc, slot);
}

// The getter or setter that `handler` stands for, if it is written in JavaScript.
[[gnu::always_inline]] inline Closure* find_accessor(Handler handler, Value object, const Value Accessor::* half) {
  Value accessor = Value::hole();
  if (handler.is(Handler::Kind::FieldAccessor)) accessor = object.as_object()->field(handler.offset());
  if (has_object(handler, HandlerObject::Kind::CellAccessor) && handler.object()->is_valid()) {
    accessor = handler.object()->cell->value();
  }
  return accessor.is_hole() ? nullptr : as_closure(accessor.as<Accessor>()->*half);
}

// Declares `slot`, `object` and `handler`, from the slot's entries or from the stub cache.
#define EXPECT_HANDLER(miss, access)                                                 \
  PropertySlot& slot = vector[op.slot];                                              \
  Value object = REGISTER(object);                                                   \
  Handler handler;                                                                   \
  if constexpr (is_megamorphic) {                                                    \
    const Handler* found = probe_stub_cache(vector, slot, object, slot.key, access); \
    EXPECT_OR(miss, found);                                                          \
    handler = *found;                                                                \
  } else {                                                                           \
    CacheEntry* entry = probe(slot, object);                                         \
    EXPECT_OR(miss, entry);                                                          \
    handler = entry->handler;                                                        \
  }

template <bool is_megamorphic>
LOCAL_HANDLER(load_cached) {
  OPERANDS(GetProperty);
  EXPECT_HANDLER(handle_GetProperty, Access::Load)
  if (Value value = try_load(handler, object); !value.is_hole()) [[likely]] {
    REGISTER(result) = value;
    NEXT();
  }
  if (has_object(handler, HandlerObject::Kind::Dictionary)) {
    Dictionary::Entry* entry = object.as_object()->dictionary()->find(slot.key);
    EXPECT_OR(handle_GetProperty, entry && !entry->attributes.is_accessor());
    REGISTER(result) = entry->value;
    NEXT();
  }
  if (Closure* getter = find_accessor(handler, object, &Accessor::getter)) {
    TRY_DIRECT_CALL(RETURN_HERE(Value), getter, object, Value::undefined(), 0, stored_arguments(nullptr))
  }
  CONTINUE_WITH(handle_GetProperty);
}

template <bool is_megamorphic>
LOCAL_HANDLER(store_cached) {
  OPERANDS(SetProperty);
  EXPECT_HANDLER(handle_SetProperty, slot.access)
  if (try_store(handler, object.as_object(), REGISTER(value))) [[likely]]
    NEXT();
  if (Closure* setter = find_accessor(handler, object, &Accessor::setter)) {
    ReturnTo return_to{pc + sizeof(op), {}, ReturnKind::Discarded};
    TRY_DIRECT_CALL(return_to, setter, object, Value::undefined(), 1, stored_arguments(&REGISTER(value)))
  }
  CONTINUE_WITH(handle_SetProperty);
}

// Declares `object` and `handler`, and counts the hit.
#define EXPECT_FIRST_SHAPE(miss)                  \
  PropertySlot& slot = vector[op.slot];           \
  Value object = REGISTER(object);                \
  Handler handler = slot.first.handler;           \
  EXPECT_OR(miss, has_first_shape(slot, object)); \
  slot.first.hits++

template <Handler::Kind kind>
LOCAL_HANDLER(load_own) {
  OPERANDS(GetProperty);
  EXPECT_FIRST_SHAPE(handle_GetProperty);
  EXPECT_OR(handle_GetProperty, handler.is(kind));
  constexpr bool is_field = kind == Handler::Kind::InObjectField || kind == Handler::Kind::OutOfLineField;
  FieldOffset offset{handler.offset().bytes, kind == Handler::Kind::InObjectField};
  REGISTER(result) = is_field ? object.as_object()->field(offset) : try_load(kind, object);
  NEXT();
}

LOCAL_HANDLER(load_cell) {
  OPERANDS(GetProperty);
  EXPECT_FIRST_SHAPE(handle_GetProperty);
  EXPECT_OR(handle_GetProperty, has_object(handler, HandlerObject::Kind::Cell) && handler.object()->is_valid());
  Value value = handler.object()->cell->value();
  EXPECT_OR(handle_GetProperty, !value.is_hole());
  REGISTER(result) = value;
  NEXT();
}

template <Representation representation>
[[gnu::always_inline]] inline bool admit_as(FieldType type, Value& value) {
  return type.representation == representation && FieldType{representation, type.shape}.admit(value);
}

template <Representation representation>
LOCAL_HANDLER(overwrite_field) {
  OPERANDS(SetProperty);
  EXPECT_FIRST_SHAPE(handle_SetProperty);
  Value value = REGISTER(value);
  EXPECT_OR(handle_SetProperty, handler.is_field() && admit_as<representation>(handler.field_type(), value));
  object.as_object()->set_field(handler.offset(), value);
  NEXT();
}

template <Representation representation>
LOCAL_HANDLER(add_field) {
  OPERANDS(SetProperty);
  EXPECT_FIRST_SHAPE(handle_SetProperty);
  Value value = REGISTER(value);
  EXPECT_OR(handle_SetProperty, has_object(handler, HandlerObject::Kind::Transition) && handler.object()->is_valid());
  Shape* next = handler.object()->next;
  EXPECT_OR(handle_SetProperty, admit_as<representation>(next->field_type(), value));
  object.as_object()->append_field(next, value);
  NEXT();
}

}  // namespace

HANDLER(GetProperty) {
  OPERANDS(GetProperty);
  pick_form_if_reentered(pc, op.form, vector[op.slot]);
  REGISTER(result) = CHECKED(load_named(vector, vector[op.slot], REGISTER(object)));
  pick_form(pc, vector[op.slot]);
  NEXT();
}

HANDLER(SetProperty) {
  OPERANDS(SetProperty);
  pick_form_if_reentered(pc, op.form, vector[op.slot]);
  CHECKED(store_named(vector, vector[op.slot], REGISTER(object), REGISTER(value)));
  pick_form(pc, vector[op.slot]);
  NEXT();
}
SAME_HANDLER(DefineProperty, SetProperty)

HANDLER(GetSuperProperty) {
  OPERANDS(GetSuperProperty);
  CacheEntry* entry = probe(vector[op.slot], REGISTER(object));
  bool is_data = entry && has_object(entry->handler, HandlerObject::Kind::Cell);
  Value value = is_data ? try_load(entry->handler, REGISTER(object)) : Value::hole();
  if (value.is_hole()) value = CHECKED(load_super(vector, vector[op.slot], REGISTER(object), REGISTER(receiver)));
  REGISTER(result) = value;
  NEXT();
}

HANDLER(GetPrototype) {
  OPERANDS(GetPrototype);
  REGISTER(result) = Value::cell_or_null(REGISTER(object).as_object()->prototype());
  NEXT();
}

HANDLER(InstanceOf) {
  OPERANDS(InstanceOf);
  REGISTER(result) = CHECKED(instance_of(vector, vector[op.slot], REGISTER(value), REGISTER(constructor)));
  NEXT();
}

void add_property_forms(HandlerTable& table) {
  table.add(Opcode::GetProperty, NamedForm::Cached, load_cached<false>);
  table.add(Opcode::GetProperty, NamedForm::Megamorphic, load_cached<true>);
  table.add(Opcode::GetProperty, NamedForm::InObjectField, load_own<Handler::Kind::InObjectField>);
  table.add(Opcode::GetProperty, NamedForm::OutOfLineField, load_own<Handler::Kind::OutOfLineField>);
  table.add(Opcode::GetProperty, NamedForm::ArrayLength, load_own<Handler::Kind::ArrayLength>);
  table.add(Opcode::GetProperty, NamedForm::StringLength, load_own<Handler::Kind::StringLength>);
  table.add(Opcode::GetProperty, NamedForm::Cell, load_cell);
  for (Opcode store : {Opcode::SetProperty, Opcode::DefineProperty}) {
    table.add(store, NamedForm::Cached, store_cached<false>);
    table.add(store, NamedForm::Megamorphic, store_cached<true>);
    for_each_constant<raw(Representation::Any) + 1>([&]<size_t i> {
      constexpr Representation representation{i};
      table.add(store, form_for(NamedForm::Overwrite, representation), overwrite_field<representation>);
      table.add(store, form_for(NamedForm::Transition, representation), add_field<representation>);
    });
  }
}

}  // namespace hunch
