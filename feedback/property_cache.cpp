// Accesses by name and by index. Each tries its cached handler, and failing that computes and caches a new one.
#include "feedback/property_cache.h"

#include "feedback/cache_hits.h"
#include "feedback/cache_state.h"
#include "runtime/operations/call.h"
#include "runtime/operations/errors.h"
#include "runtime/operations/properties.h"

namespace hunch {
namespace {

using ObjectKind = HandlerObject::Kind;

Completion<Value> read_property(Realm& realm, OwnProperty property, Value receiver) {
  Accessor* accessor = property.accessor();
  if (!accessor) return property.value;
  return accessor->getter.is_undefined() ? Value::undefined() : call(realm, accessor->getter, receiver);
}

// What a handler that involves a cell or a hash table finds. Empty if it has gone stale.
std::optional<OwnProperty> find_with_handler(const HandlerObject& handler, Object* object, PropertyKey key) {
  if (handler.kind == ObjectKind::Dictionary) {
    if (Dictionary::Entry* entry = object->dictionary()->find(key)) return OwnProperty{entry->value, entry->attributes};
  }
  if (!handler.is_valid()) return {};
  if (!handler.cell) return OwnProperty{};
  if (handler.cell->value().is_hole()) return {};
  return OwnProperty{handler.cell->value(), handler.cell->attributes()};
}

Completion<Value> load_uncached(Realm& realm, Value object, PropertyKey key, Value receiver) {
  if (!key.is_private()) {
    return object.is_object() ? get(realm, object.as_object(), key, receiver) : get_value(realm, object, key);
  }
  OwnProperty property = object.is_object() ? object.as_object()->find_own(key) : OwnProperty{};
  if (property) return property.value;
  return throw_type_error(
      realm, "Cannot read private member " + key.to_utf8() + " from an object whose class did not declare it");
}

// Gives the hole if the handler has gone stale.
[[gnu::always_inline]] inline Completion<Value> run_load_handler(Realm& realm, Handler handler, Value object,
                                                                 PropertyKey key, Value receiver) {
  if (handler.is_object() && handler.object()->kind != ObjectKind::Cell) {
    std::optional<OwnProperty> found = find_with_handler(*handler.object(), object.as_object(), key);
    if (!found) return Value::hole();
    return *found ? read_property(realm, *found, receiver) : Value::undefined();
  }
  if (handler.is(Handler::Kind::FieldAccessor)) {
    return read_property(realm, {object.as_object()->field(handler.offset()), {Attributes::accessor}}, receiver);
  }
  return handler.is(Handler::Kind::Generic) ? load_uncached(realm, object, key, receiver) : try_load(handler, object);
}

[[gnu::noinline]] Handler handle_load_miss(FeedbackVector& vector, PropertySlot& slot, Value object, PropertyKey key) {
  Handler handler = compute_named_handler(vector.realm, shape_id_of(object), key, slot.access);
  update_cache(vector, slot, shape_id_of(object), key, handler);
  return handler;
}

[[gnu::always_inline]] inline Completion<Value> load_name(FeedbackVector& vector, PropertySlot& slot, Value object,
                                                          PropertyKey key, Value receiver) {
  const Handler* cached = find_named_handler(vector, slot, shape_id_of(object), key);
  Handler handler = cached ? *cached : handle_load_miss(vector, slot, object, key);
  while (true) {
    Value value = run_load_handler(vector.realm, handler, object, key, receiver).value();
    if (!value.is_hole()) [[likely]]
      return value;
    handler = handle_load_miss(vector, slot, object, key);
  }
}

Completion<> store_uncached(FeedbackVector& vector, Access access, Value object, PropertyKey key, Value value) {
  Realm& realm = vector.realm;
  if (access == Access::Store) return put_value(realm, object, key, value, Strictness{vector.is_strict});
  if (access == Access::Define) return create_data_property_or_throw(realm, object.as_object(), key, value);
  bool is_present = object.is_object() && object.as_object()->find_own(key);
  if (access == Access::DefinePrivate && is_present) {
    return throw_type_error(realm, "Cannot initialize " + key.to_utf8() + " twice on the same object");
  }
  if (access == Access::StorePrivate && !is_present) {
    return throw_type_error(
        realm, "Cannot write private member " + key.to_utf8() + " to an object whose class did not declare it");
  }
  object.as_object()->put_own(key, value);
  return {};
}

// Gives false if the handler does not apply.
Completion<bool> run_store_handler(Realm& realm, Handler handler, Object* object, PropertyKey key, Value value) {
  if (try_store(handler, object, value)) return true;
  OwnProperty found;
  if (handler.is(Handler::Kind::FieldAccessor)) {
    found = {object->field(handler.offset()), {Attributes::accessor}};
  } else if (handler.is_object() && handler.object()->kind != ObjectKind::Transition) {
    const HandlerObject& cached = *handler.object();
    Dictionary::Entry* entry = cached.kind == ObjectKind::Dictionary ? object->dictionary()->find(key) : nullptr;
    if (entry && entry->attributes == Attributes::all()) {
      object->dictionary()->set(*entry, value);
      return true;
    }
    std::optional<OwnProperty> property = find_with_handler(cached, object, key);
    if (!property) return false;
    found = *property;
    if (cached.kind == ObjectKind::Cell) {
      cached.cell->set(value);
      return true;
    }
    if (cached.kind == ObjectKind::Dictionary && !found) {
      object->put_own(key, value);
      return true;
    }
  }
  if (!handler.is(Handler::Kind::FieldAccessor) &&
      !(handler.is_object() && handler.object()->kind == ObjectKind::CellAccessor)) {
    return false;
  }
  if (found.accessor()->setter.is_undefined()) return false;
  TRY(call(realm, found.accessor()->setter, object, {value}));
  return true;
}

// Whether assigning to `key` would just make or overwrite a plain data property of `object`.
bool is_plain_assignment(Object* object, PropertyKey key) {
  Shape* shape = object->shape();
  if (shape->mode() == ShapeMode::Watched || !shape->is_extensible()) return false;
  if (OwnProperty own = object->find_own(key)) return own.attributes == Attributes::all();
  for (Object* prototype = shape->prototype(); prototype; prototype = prototype->prototype()) {
    if (prototype->kind() != CellKind::Object || prototype->find_cell(key)) return false;
  }
  return true;
}

// Returns false unless this is a `length` that cuts a plain array short.
bool try_shorten_array(Realm& realm, Value object, PropertyKey key, Value length) {
  if (key != realm.names.length || !object.is_cell() || !realm.is_plain_array(object.as_cell())) return false;
  auto* array = object.as<Array>();
  bool is_shorter =
      length.is_int32() && length.as_int32() >= 0 && std::cmp_less_equal(length.as_int32(), array->length());
  return is_shorter && array->set_length(length.as_int32());
}

Completion<Value> store_name(FeedbackVector& vector, PropertySlot& slot, Value object, PropertyKey key, Value value) {
  Realm& realm = vector.realm;
  ShapeId id = shape_id_of(object);
  const Handler* cached = find_named_handler(vector, slot, id, key);
  if (cached && TRY(run_store_handler(realm, *cached, object.as_object(), key, value))) return Value::undefined();
  if (cached && slot.access == Access::Store && try_shorten_array(realm, object, key, value)) return Value::undefined();

  // The store comes first, as it makes the transition, widens the field and ends its constness.
  Shape* volatile before = realm.vm.shapes[id];  // Kept alive, so that its id keeps its meaning.
  bool is_computed = slot.has_seen(PropertySlot::name_key) && slot.state == CacheState::Megamorphic;
  Completion<> stored;
  if (is_computed && slot.access == Access::Store && object.is(CellKind::Object) &&
      is_plain_assignment(object.as_object(), key)) {
    object.as_object()->put_own(key, value, Attributes::all(), KeyOrigin::Computed);
    if (before->mode() == ShapeMode::Dictionary) return Value::undefined();
  } else {
    stored = store_uncached(vector, slot.access, object, key, value);
  }
  update_cache(vector, slot, id, key, compute_named_handler(realm, before ? before->id() : id, key, slot.access));
  TRY(stored);
  return Value::undefined();
}

// Records an access by index, and gives its handler.
Handler element_handler(FeedbackVector& vector, PropertySlot& slot, Value object) {
  ShapeId shape = shape_id_of(object);
  slot.events |= PropertySlot::index_key;
  if (!object.is_cell() || !vector.realm.is_plain_array(object.as_cell())) slot.events |= PropertySlot::other_receiver;
  if (CacheEntry* entry = slot.key || shape == ShapeId::None ? nullptr : slot.find(shape)) return entry->handler;
  Handler handler = compute_element_handler(vector.realm.vm, shape, slot.access);
  if (slot.state == CacheState::Megamorphic) note_megamorphic_access(vector, slot, shape);
  update_cache(vector, slot, shape, {}, handler);
  return handler;
}

bool inherits_no_elements(Realm& realm, Object* object) {
  if (realm.is_plain_array(object) && realm.untouched_array_iteration()) return true;

  return !object->prototype() || object->prototype()->chain_has_no_elements();
}

// Null unless it is a plain data property of an ordinary object.
Dictionary::Entry* find_sparse_element(Value object, uint32_t index) {
  bool is_ordinary = object.is(CellKind::Object) || object.is(CellKind::Array);
  if (!is_ordinary || object.as_object()->elements_kind() != ElementsKind::Sparse) return nullptr;
  Dictionary::Entry* entry = object.as_object()->sparse_elements()->find(PropertyKey::from_index(index));
  return entry && entry->attributes == Attributes::all() ? entry : nullptr;
}

Completion<Value> load_index(FeedbackVector& vector, PropertySlot& slot, Value object, uint32_t index) {
  Handler handler = element_handler(vector, slot, object);
  if (handler.is(Handler::Kind::StringElement) && index < object.as_string()->length()) {
    return String::from_code_unit(vector.realm.vm, object.as_string()->at(index));
  }
  Value value = try_load_element(handler, object, index);
  if (!value.is_hole()) return value;
  slot.events |= PropertySlot::absent_element;
  if (Dictionary::Entry* entry = find_sparse_element(object, index)) return entry->value;
  if (handler.is_dense_element() && inherits_no_elements(vector.realm, object.as_object())) return Value::undefined();
  return get_value(vector.realm, object, PropertyKey::from_index(index));
}

Completion<Value> store_index(FeedbackVector& vector, PropertySlot& slot, Value base, uint32_t index, Value value) {
  Handler handler = element_handler(vector, slot, base);
  Object* object = base.as_object();
  if (try_store_element(handler, object, index, value)) return Value::undefined();
  PropertyKey key = PropertyKey::from_index(index);
  bool is_absent = handler.is_dense_element() && try_load_element(handler, base, index).is_hole();
  bool may_put = handler.is_dense_element() && (!is_absent || object->shape()->is_extensible());
  if (may_put && (slot.access == Access::Define || inherits_no_elements(vector.realm, object))) {
    ShapeId before = object->shape_id();
    if (is_absent) slot.events |= PropertySlot::absent_element;
    object->put_element(index, value);
    if (object->shape_id() != before) slot.events |= PropertySlot::widened_elements;
    return Value::undefined();
  }
  if (Dictionary::Entry* entry = find_sparse_element(base, index)) {
    slot.events |= PropertySlot::uncached;
    object->sparse_elements()->set(*entry, value);
    return Value::undefined();
  }
  bool is_out_of_bounds = handler.is(Handler::Kind::TypedElement) && value.is_number();
  slot.events |= is_out_of_bounds ? PropertySlot::absent_element : PropertySlot::uncached;
  TRY(store_uncached(vector, slot.access, base, key, value));
  return Value::undefined();
}

// Converts a key, and records what it was. Reports a bad base first, as the specification does.
[[gnu::always_inline]] inline Completion<PropertyKey> resolve_key(Realm& realm, PropertySlot& slot, Value object,
                                                                  Value key) {
  if (key.is_int32() && key.as_int32() >= 0) [[likely]]
    return PropertyKey::from_index(key.as_int32());
  PropertyKey result;
  if (key.is_string()) {
    result = PropertyKey::from_string(key.as_string());
  } else {
    result = object.is_nullish() && key.is_object() ? realm.key(describe_value(key)) : TRY(to_property_key(realm, key));
  }
  if (result.is_index() && key.is_double() && result.as_index() <= INT32_MAX) {
    slot.events |= PropertySlot::double_key;
  } else if (result.is_index() || Value(result.as_cell()) != key) {
    slot.events |= PropertySlot::uncached;  // The optimizer would not recognize this key by its bits.
  }
  if (!result.is_index()) slot.events |= PropertySlot::name_key;
  return result;
}

}  // namespace

Completion<Value> load_named(FeedbackVector& vector, PropertySlot& slot, Value object) {
  return load_name(vector, slot, object, slot.key, object);
}

Completion<Value> load_super(FeedbackVector& vector, PropertySlot& slot, Value object, Value receiver) {
  return load_name(vector, slot, object, slot.key, receiver);
}

Completion<Value> store_named(FeedbackVector& vector, PropertySlot& slot, Value object, Value value) {
  return store_name(vector, slot, object, slot.key, value);
}

Completion<Value> load_keyed(FeedbackVector& vector, PropertySlot& slot, Value object, Value key_value) {
  PropertyKey key = TRY(resolve_key(vector.realm, slot, object, key_value));
  if (key.is_index()) return load_index(vector, slot, object, key.as_index());
  // A hash table is searched at once: its many keys would only flood the stub cache.
  if (slot.state == CacheState::Megamorphic && object.is(CellKind::Object)) {
    Shape* shape = vector.realm.vm.shapes[object.as_cell()->shape_id()];
    if (shape->mode() == ShapeMode::Dictionary) {
      slot.events |= PropertySlot::hash_table;
      note_megamorphic_access(vector, slot, shape->id());
      Dictionary::Entry* entry = object.as_object()->dictionary()->find(key);
      if (entry && !entry->attributes.is_accessor()) return entry->value;
      return load_uncached(vector.realm, object, key, object);
    }
  }
  return load_name(vector, slot, object, key, object);
}

Completion<Value> has_keyed(FeedbackVector& vector, PropertySlot& slot, Value object, Value key_value) {
  Realm& realm = vector.realm;
  if (!object.is_object()) {
    slot.events |= PropertySlot::uncached;
    std::string name = key_value.is_string() ? key_value.as_string()->to_utf8() : describe_value(key_value);
    return throw_type_error(realm,
                            "Cannot use 'in' operator to search for '" + name + "' in " + describe_value(object));
  }
  PropertyKey key = TRY(resolve_key(realm, slot, object, key_value));
  ShapeId shape = object.as_cell()->shape_id();
  if (key.is_index()) {
    if (!try_load_element(element_handler(vector, slot, object), object, key.as_index()).is_hole())
      return Value::boolean(true);
    slot.events |= PropertySlot::absent_element;
  } else if (slot.state != CacheState::Megamorphic || realm.vm.shapes[shape]->mode() != ShapeMode::Dictionary) {
    const Handler* cached = find_named_handler(vector, slot, shape, key);
    Handler handler = cached ? *cached : handle_load_miss(vector, slot, object, key);
    if (handler.is_field()) return Value::boolean(true);
    if (handler.is_object() && handler.object()->kind == ObjectKind::Missing) {
      if (handler.object()->is_valid()) return Value::boolean(false);
      handle_load_miss(vector, slot, object, key);
    }
  }
  return Value::boolean(TRY(has_property(realm, object.as_object(), key)));
}

Completion<Value> store_keyed(FeedbackVector& vector, PropertySlot& slot, Value object, Value key_value, Value value) {
  PropertyKey key = TRY(resolve_key(vector.realm, slot, object, key_value));
  return key.is_index() ? store_index(vector, slot, object, key.as_index(), value)
                        : store_name(vector, slot, object, key, value);
}

}  // namespace hunch
