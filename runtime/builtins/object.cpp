// runtime/builtins/object.cpp: the Object constructor and its functions.
// https://tc39.es/ecma262/#sec-object-constructor
#include "runtime/builtins/define.h"
#include "runtime/builtins/object.js.h"
#include "runtime/builtins/set_up.h"
#include "runtime/operations/call.h"
#include "runtime/operations/conversions.h"
#include "runtime/operations/dense_arrays.h"
#include "runtime/operations/descriptors.h"
#include "runtime/operations/errors.h"
#include "runtime/operations/field_list.h"
#include "runtime/operations/iteration.h"
#include "runtime/operations/operators.h"
#include "runtime/operations/properties.h"

namespace hunch {
namespace {

Completion<Value> object_constructor(Realm& realm, const Arguments& arguments) {
  if (!arguments.new_target.is_undefined() && arguments.new_target != Value(arguments.callee)) {
    return realm.make_object(
        TRY(get_prototype_from_constructor(realm, arguments.new_target, Builtin::ObjectPrototype)));
  }
  if (arguments[0].is_nullish()) return realm.make_object();
  return to_object(realm, arguments[0]);
}

Completion<bool> is_enumerable(Realm& realm, Object* object, PropertyKey key) {
  TRY(realm.vm.poll_interrupts());
  OwnProperty property = TRY(get_own_property(realm, object, key));
  return property && property.attributes.is_enumerable();
}

Completion<Value> assign(Realm& realm, const Arguments& arguments) {
  Object* target = TRY(to_object(realm, arguments[0]));
  for (Value argument : arguments.from(1)) {
    if (argument.is_nullish()) continue;
    Object* source = TRY(to_object(realm, argument));
    FieldList* list = FieldList::of(realm.vm, source);
    if (list && list->copy(source, target, FieldList::CopyMode::Assign)) continue;
    KeyList keys(realm.heap);
    TRY(own_keys(realm, source, keys));
    for (PropertyKey key : keys) {
      if (!TRY(is_enumerable(realm, source, key))) continue;
      Value value = TRY(get(realm, source, key));
      TRY(set_or_throw(realm, target, key, value));
    }
  }
  return target;
}

Completion<Value> define_properties_of(Realm& realm, Object* target, Value properties) {
  struct Definition {
    PropertyKey key;
    PropertyDescriptor descriptor;
  };
  Object* source = TRY(to_object(realm, properties));
  KeyList keys(realm.heap);
  TRY(own_keys(realm, source, keys));
  RootedVector<Definition> definitions(realm.heap);
  for (PropertyKey key : keys) {
    if (!TRY(is_enumerable(realm, source, key))) continue;
    Value description = TRY(get(realm, source, key));
    definitions.push_back({key, TRY(to_property_descriptor(realm, description))});
  }
  for (const Definition& each : definitions) TRY(define_property_or_throw(realm, target, each.key, each.descriptor));
  return target;
}

Completion<Object*> to_prototype(Realm& realm, Value value) {
  if (value.is_object()) return value.as_object();
  if (value.is_null()) return static_cast<Object*>(nullptr);
  return throw_type_error(realm, "Object prototype may only be an Object or null: " + describe_value(value));
}

Completion<Value> create(Realm& realm, const Arguments& arguments) {
  Object* object = realm.make_object(TRY(to_prototype(realm, arguments[0])));
  if (arguments[1].is_undefined()) return object;
  return define_properties_of(realm, object, arguments[1]);
}

Completion<Value> define_properties(Realm& realm, const Arguments& arguments) {
  if (!arguments[0].is_object()) return throw_type_error(realm, "Object.defineProperties called on non-object");
  return define_properties_of(realm, arguments[0].as_object(), arguments[1]);
}

Completion<Value> define_property(Realm& realm, const Arguments& arguments) {
  if (!arguments[0].is_object()) return throw_type_error(realm, "Object.defineProperty called on non-object");
  PropertyKey key = TRY(to_property_key(realm, arguments[1]));
  PropertyDescriptor descriptor = TRY(to_property_descriptor(realm, arguments[2]));
  TRY(define_property_or_throw(realm, arguments[0].as_object(), key, descriptor));
  return arguments[0];
}

template <IterationKind kind>
Array* list_fields(Realm& realm, Object* object, FieldList& list) {
  auto count = static_cast<uint32_t>(list.fields().size());
  Shape* any_values = realm.array_shape(ElementsKind::PackedAny);
  ValueArray* items = ValueArray::create(realm.heap, count | 1);
  if constexpr (kind == IterationKind::Keys) {
    std::ranges::transform(list.fields(), items->edit(), [](Shape* field) { return field->key().as_string(); });
    return realm.heap.make<Array>(any_values, items, count);
  }
  for (uint32_t i = 0; i < count; i++) {
    Shape* field = list.fields()[i];
    Value entry[] = {field->key().as_string(), object->field(field->offset())};
    items->set(i, kind == IterationKind::Entries
                      ? realm.heap.make<Array>(any_values, ValueArray::create(realm.heap, entry, 3), 2)
                      : entry[1]);
  }
  return kind == IterationKind::Values ? realm.adopt_as_array(items, count)
                                       : realm.heap.make<Array>(any_values, items, count);
}

// https://tc39.es/ecma262/#sec-enumerableownproperties
template <IterationKind kind>
Completion<Value> list_properties(Realm& realm, const Arguments& arguments) {
  Object* object = TRY(to_object(realm, arguments[0]));
  if (FieldList* list = FieldList::of(realm.vm, object)) return list_fields<kind>(realm, object, *list);
  KeyList keys(realm.heap);
  TRY(own_keys(realm, object, keys));
  ElementsKind elements = kind == IterationKind::Values ? ElementsKind::PackedInt32 : ElementsKind::PackedAny;
  Array* result = make_dense_array(realm, {}, elements, static_cast<uint32_t>(keys.size()));
  for (PropertyKey key : keys) {
    TRY(realm.vm.poll_interrupts());
    if (key.is_symbol() || !TRY(is_enumerable(realm, object, key))) continue;
    Value value = kind == IterationKind::Keys ? key.to_value(realm.vm) : TRY(get(realm, object, key));
    if (kind == IterationKind::Entries) {
      Value entry[] = {key.to_value(realm.vm), value};
      value = make_dense_array(realm, entry, ElementsKind::PackedAny);
    }
    result->push(value);
  }
  return result;
}

template <bool wants_symbols>
Completion<Value> list_own_keys(Realm& realm, const Arguments& arguments) {
  Object* object = TRY(to_object(realm, arguments[0]));
  KeyList keys(realm.heap);
  TRY(own_keys(realm, object, keys));
  Array* result = make_dense_array(realm, {}, ElementsKind::PackedAny);
  for (PropertyKey key : keys) {
    TRY(realm.vm.poll_interrupts());
    if (key.is_symbol() == wants_symbols) result->push(key.to_value(realm.vm));
  }
  return result;
}

template <Integrity level>
Completion<Value> lock(Realm& realm, const Arguments& arguments) {
  if (arguments[0].is_object()) TRY(set_integrity_level(realm, arguments[0].as_object(), level));
  return arguments[0];
}

template <Integrity level>
Completion<Value> is_locked(Realm& realm, const Arguments& arguments) {
  return Value::boolean(!arguments[0].is_object() || TRY(test_integrity_level(realm, arguments[0].as_object(), level)));
}

Completion<Value> from_entries(Realm& realm, const Arguments& arguments) {
  Object* result = realm.make_object();
  TRY(iterate(realm, arguments[0], [&](Value entry) -> Completion<> {
    if (!entry.is_object()) {
      return throw_type_error(realm, "Iterator value " + describe_value(entry) + " is not an entry object");
    }
    Value name = TRY(get(realm, entry.as_object(), PropertyKey::from_index(0)));
    Value value = TRY(get(realm, entry.as_object(), PropertyKey::from_index(1)));
    result->put_own(TRY(to_property_key(realm, name)), value, Attributes::all(), KeyOrigin::Computed);
    return {};
  }));
  return result;
}

Completion<Value> get_own_property_descriptor(Realm& realm, const Arguments& arguments) {
  Object* object = TRY(to_object(realm, arguments[0]));
  PropertyKey key = TRY(to_property_key(realm, arguments[1]));
  return describe_property(realm, TRY(get_own_property(realm, object, key)));
}

Completion<Value> get_own_property_descriptors(Realm& realm, const Arguments& arguments) {
  Object* object = TRY(to_object(realm, arguments[0]));
  KeyList keys(realm.heap);
  TRY(own_keys(realm, object, keys));
  Object* result = realm.make_object();
  for (PropertyKey key : keys) {
    OwnProperty property = TRY(get_own_property(realm, object, key));
    if (property) result->put_own(key, describe_property(realm, property));
  }
  return result;
}

Completion<Value> object_get_prototype_of(Realm& realm, const Arguments& arguments) {
  Object* object = TRY(to_object(realm, arguments[0]));
  return Value::cell_or_null(TRY(get_prototype_of(realm, object)));
}

Completion<Value> object_set_prototype_of(Realm& realm, const Arguments& arguments) {
  if (arguments[0].is_nullish()) return throw_type_error(realm, "Object.setPrototypeOf called on null or undefined");
  Object* prototype = TRY(to_prototype(realm, arguments[1]));
  if (arguments[0].is_object()) TRY(set_prototype_or_throw(realm, arguments[0].as_object(), prototype));
  return arguments[0];
}

Completion<Value> has_own(Realm& realm, const Arguments& arguments) {
  Object* object = TRY(to_object(realm, arguments[0]));
  PropertyKey key = TRY(to_property_key(realm, arguments[1]));
  return Value::boolean(TRY(has_own_property(realm, object, key)));
}

Completion<Value> is(Realm&, const Arguments& arguments) {
  return Value::boolean(same_value(arguments[0], arguments[1]));
}

Completion<Value> object_is_extensible(Realm& realm, const Arguments& arguments) {
  return Value::boolean(arguments[0].is_object() && TRY(is_extensible(realm, arguments[0].as_object())));
}

Completion<Value> object_prevent_extensions(Realm& realm, const Arguments& arguments) {
  if (arguments[0].is_object() && !TRY(prevent_extensions(realm, arguments[0].as_object()))) {
    return throw_type_error(realm, "Cannot prevent extensions");
  }
  return arguments[0];
}

Completion<Value> internal_to_property_key(Realm& realm, const Arguments& arguments) {
  return TRY(to_property_key(realm, arguments[0])).to_value(realm.vm);
}

}  // namespace

void set_up_object(Realm& realm) {
  define_internal_functions(realm, {{"%ToPropertyKey", 1, internal_to_property_key}});
  Object* constructor =
      define_constructor(realm, "Object", 1, object_constructor, realm.builtin(Builtin::ObjectPrototype));
  realm.set_builtin(Builtin::Object, constructor);
  define_methods(realm, constructor,
                 {{"assign", 2, assign},
                  {"getOwnPropertyDescriptor", 2, get_own_property_descriptor},
                  {"getOwnPropertyDescriptors", 1, get_own_property_descriptors},
                  {"getOwnPropertyNames", 1, list_own_keys<false>},
                  {"getOwnPropertySymbols", 1, list_own_keys<true>},
                  {"hasOwn", 2, has_own, KnownFunction::ObjectHasOwn},
                  {"is", 2, is, KnownFunction::ObjectIs},
                  {"preventExtensions", 1, object_prevent_extensions},
                  {"seal", 1, lock<Integrity::Sealed>},
                  {"create", 2, create},
                  {"defineProperties", 2, define_properties},
                  {"defineProperty", 3, define_property},
                  {"freeze", 1, lock<Integrity::Frozen>},
                  {"getPrototypeOf", 1, object_get_prototype_of},
                  {"setPrototypeOf", 2, object_set_prototype_of},
                  {"isExtensible", 1, object_is_extensible},
                  {"isFrozen", 1, is_locked<Integrity::Frozen>},
                  {"isSealed", 1, is_locked<Integrity::Sealed>},
                  {"keys", 1, list_properties<IterationKind::Keys>},
                  {"entries", 1, list_properties<IterationKind::Entries>},
                  {"fromEntries", 1, from_entries},
                  {"values", 1, list_properties<IterationKind::Values>}});
  define_script_method(realm, constructor, {"groupBy", 2, js::groupBy});
}

}  // namespace hunch
