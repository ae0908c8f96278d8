// The handlers that access a property by a computed key. A cache hit is served here; feedback/ does the rest.
#include "feedback/property_cache.h"
#include "interpreter/probe.h"

namespace hunch {
namespace {

enum class KeyedForm : uint8_t {
  Cached = 1,  // Whatever the slot's entries say.
  Character,
  Filling,   // A store that fills a hole or appends.
  Elements,  // Plus the elements kind, of a monomorphic site. A load takes all dense kinds as one.
};

constexpr uint32_t form_for(ElementsKind kind) { return raw(KeyedForm::Elements) + raw(kind); }
constexpr bool has_form(ElementsKind kind) {
  return is_dense(kind) || (is_typed(kind) && kind < ElementsKind::Float16);
}

void pick_form(const uint8_t* pc, const PropertySlot& slot) {
  Handler handler = slot.first.handler;
  if (is_store(slot.access) && slot.has_seen(PropertySlot::absent_element) &&
      !slot.has_seen(PropertySlot::other_receiver)) {
    return set_form(pc, KeyedForm::Filling);
  }
  if (slot.state != CacheState::Monomorphic || slot.key) return set_form(pc, KeyedForm::Cached);
  if (handler.is(Handler::Kind::StringElement)) return set_form(pc, KeyedForm::Character);
  bool has_elements = handler.is(Handler::Kind::ArrayElement) || handler.is(Handler::Kind::ObjectElement) ||
                      handler.is(Handler::Kind::TypedElement);
  ElementsKind kind = handler.elements_kind();
  if (!has_elements || !has_form(kind)) return set_form(pc, KeyedForm::Cached);
  set_form(pc, form_for(is_dense(kind) && !is_store(slot.access) ? ElementsKind::HoleyAny : kind));
}

// The name that `key` is without conversion, or none.
[[gnu::always_inline]] inline PropertyKey as_name(Value key) {
  if (has_kind(key, CellKind::Symbol)) return key.as_symbol();
  if (!has_kind(key, CellKind::String) || !key.as_string()->is_interned()) return {};
  return PropertyKey::from_bits(key.bits());  // One that spells an index is in no cache.
}

[[gnu::always_inline]] inline Value load_by_key(FeedbackVector& vector, PropertySlot& slot, Value object, Value key) {
  if (CacheEntry* entry = probe(slot, object)) [[likely]] {
    if (key.is_int32()) [[likely]]
      return try_load_element(entry->handler, object, key.as_int32());
    return key.bits() == slot.key.bits() ? try_load(entry->handler, object) : Value::hole();
  }
  PropertyKey name = as_name(key);
  if (!name || slot.state != CacheState::Megamorphic || !slot.has_seen(PropertySlot::name_key)) return Value::hole();
  const Handler* handler = probe_stub_cache(vector, slot, object, name, slot.access);
  return handler ? try_load(*handler, object) : Value::hole();
}

LOCAL_HANDLER(load_cached) {
  OPERANDS(GetKeyed);
  Value value = load_by_key(vector, vector[op.slot], REGISTER(object), REGISTER(key));
  EXPECT_OR(handle_GetKeyed, !value.is_hole());
  REGISTER(result) = value;
  NEXT();
}

LOCAL_HANDLER(store_cached) {
  OPERANDS(SetKeyed);
  PropertySlot& slot = vector[op.slot];
  Object* object = REGISTER(object).as_object();
  Value key = REGISTER(key);
  CacheEntry* entry = probe(slot, REGISTER(object));
  EXPECT_OR(handle_SetKeyed, entry);
  if (key.is_int32()) {
    EXPECT_OR(handle_SetKeyed, try_store_element(entry->handler, object, key.as_int32(), REGISTER(value)));
  } else {
    EXPECT_OR(handle_SetKeyed, key.bits() == slot.key.bits() && try_store(entry->handler, object, REGISTER(value)));
  }
  NEXT();
}

// Declares `slot`, `object` and `index`, and counts the hit.
#define EXPECT_INDEX(miss, ...)                                                                \
  PropertySlot& slot = vector[op.slot];                                                        \
  Value object = REGISTER(object);                                                             \
  EXPECT_OR(miss, has_first_shape(slot, object) && REGISTER(key).is_int32() && (__VA_ARGS__)); \
  auto index = static_cast<uint32_t>(REGISTER(key).as_int32());                                \
  slot.first.hits++

LOCAL_HANDLER(load_dense) {
  OPERANDS(GetKeyed);
  EXPECT_INDEX(handle_GetKeyed, slot.first.handler.is_dense_element());
  ValueArray* elements = object.as_object()->dense_elements();
  EXPECT_OR(handle_GetKeyed, index < elements->capacity() && !elements->at(index).is_hole());
  REGISTER(result) = elements->at(index);
  NEXT();
}

template <ElementsKind kind>
LOCAL_HANDLER(load_typed) {
  OPERANDS(GetKeyed);
  EXPECT_INDEX(handle_GetKeyed, slot.first.handler == Handler::element(Handler::Kind::TypedElement, kind));
  EXPECT_OR(handle_GetKeyed, index < object.as<TypedArray>()->length);
  REGISTER(result) = load_typed_element(kind, object.as<TypedArray>()->data, index);
  NEXT();
}

LOCAL_HANDLER(load_character) {
  OPERANDS(GetKeyed);
  EXPECT_INDEX(handle_GetKeyed, slot.first.handler.is(Handler::Kind::StringElement));
  String* string = object.as_string();
  EXPECT_OR(handle_GetKeyed, index < string->length() && !string->is_rope() && string->at(index) <= 0xFF);
  REGISTER(result) = vm.latin1_strings[string->at(index)];
  NEXT();
}

template <ElementsKind kind>
LOCAL_HANDLER(store_element) {
  OPERANDS(SetKeyed);
  constexpr Handler::Kind handler = is_typed(kind) ? Handler::Kind::TypedElement : Handler::Kind::ArrayElement;
  EXPECT_INDEX(handle_SetKeyed,
               slot.first.handler.elements_kind() == kind &&
                   (is_typed(kind) ? slot.first.handler.is(handler) : slot.first.handler.is_dense_element()));
  EXPECT_OR(handle_SetKeyed,
            try_store_element(Handler::element(handler, kind), object.as_object(), index, REGISTER(value)));
  NEXT();
}

LOCAL_HANDLER(store_filling) {
  OPERANDS(SetKeyed);
  auto* array = REGISTER(object).as<Array>();
  Value value = REGISTER(value);
  auto index = static_cast<uint32_t>(REGISTER(key).as_int32());
  CacheEntry* entry = probe(vector[op.slot], REGISTER(object));
  EXPECT_OR(handle_SetKeyed, entry && REGISTER(key).is_int32() && entry->handler.is(Handler::Kind::ArrayElement) &&
                                 vector.realm.is_plain_array(array));
  ValueArray* elements = array->dense_elements();
  EXPECT_OR(handle_SetKeyed, index <= array->length() && index < elements->capacity() &&
                                 admit_element(entry->handler.elements_kind(), value) &&
                                 vector.realm.untouched_array_iteration());
  array->set_dense_length(std::max(array->length(), index + 1));
  elements->set(index, value);
  NEXT();
}

}  // namespace

HANDLER(GetKeyed) {
  OPERANDS(GetKeyed);
  REGISTER(result) = CHECKED(load_keyed(vector, vector[op.slot], REGISTER(object), REGISTER(key)));
  pick_form(pc, vector[op.slot]);
  NEXT();
}

HANDLER(SetKeyed) {
  OPERANDS(SetKeyed);
  CHECKED(store_keyed(vector, vector[op.slot], REGISTER(object), REGISTER(key), REGISTER(value)));
  pick_form(pc, vector[op.slot]);
  NEXT();
}

SAME_HANDLER(GetPrivate, GetKeyed)
SAME_HANDLER(DefineKeyed, SetKeyed)
SAME_HANDLER(SetPrivate, SetKeyed)
SAME_HANDLER(DefinePrivate, SetKeyed)

HANDLER(HasKeyed) {
  OPERANDS(HasKeyed);
  Value object = REGISTER(object);
  Value key = REGISTER(key);
  CacheEntry* entry = probe(vector[op.slot], object);
  bool is_present = entry && key.is_int32() && entry->handler.is_dense_element() &&
                    !try_load_element(entry->handler, object, key.as_int32()).is_hole();
  REGISTER(result) = is_present ? Value::boolean(true) : CHECKED(has_keyed(vector, vector[op.slot], object, key));
  NEXT();
}

HANDLER(ArrayNext) {
  OPERANDS(ArrayNext);
  auto* array = REGISTER(array).as<Array>();
  Value index = REGISTER(index);
  int64_t position = index.is_int32() ? index.as_int32() : static_cast<int64_t>(index.as_double());
  if (position >= array->length()) JUMP();
  CacheEntry* entry = probe(vector[op.slot], array);
  Value value = Value::hole();
  if (entry && entry->handler.is(Handler::Kind::ArrayElement)) [[likely]]
    value = array->dense_elements()->at(position);
  if (value.is_hole()) [[unlikely]]
    value = CHECKED(load_keyed(vector, vector[op.slot], array, index));
  REGISTER(index) = Value::integer(position + 1);
  REGISTER(result) = value;
  NEXT();
}

void add_element_forms(HandlerTable& table) {
  for (Opcode load : {Opcode::GetKeyed, Opcode::GetPrivate}) table.add(load, KeyedForm::Cached, load_cached);
  for (Opcode store : {Opcode::SetKeyed, Opcode::DefineKeyed, Opcode::SetPrivate, Opcode::DefinePrivate}) {
    table.add(store, KeyedForm::Cached, store_cached);
  }
  table.add(Opcode::GetKeyed, KeyedForm::Character, load_character);
  table.add(Opcode::GetKeyed, form_for(ElementsKind::HoleyAny), load_dense);
  for (Opcode store : {Opcode::SetKeyed, Opcode::DefineKeyed}) table.add(store, KeyedForm::Filling, store_filling);
  for_each_constant<raw(ElementsKind::Float16)>([&]<size_t i> {
    constexpr ElementsKind kind{i};
    if constexpr (is_typed(kind)) table.add(Opcode::GetKeyed, form_for(kind), load_typed<kind>);
    if constexpr (has_form(kind)) {
      for (Opcode store : {Opcode::SetKeyed, Opcode::DefineKeyed})
        table.add(store, form_for(kind), store_element<kind>);
    }
  });
}

}  // namespace hunch
