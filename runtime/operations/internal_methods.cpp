// runtime/operations/internal_methods.cpp: the internal methods of ordinary objects and arrays, and the way to others'.
// Invariant: a prototype chain is walked by a loop. Only an exotic object on it recurses, and checks the stack.
#include "runtime/operations/internal_methods.h"

#include "runtime/builtins/define.h"
#include "runtime/objects/own_property.h"
#include "runtime/operations/call.h"
#include "runtime/operations/conversions.h"
#include "runtime/operations/errors.h"
#include "runtime/operations/operators.h"
#include "runtime/work.h"

namespace hunch {
namespace {

// The object's own version of an internal method, or null.
template <class Method>
Method exotic(const Object* object, Method ExoticMethods::* method) {
  if (!object->is_exotic()) [[likely]]
    return nullptr;
  switch (object->kind()) {
    case CellKind::TypedArray: return typed_array_methods.*method;
    case CellKind::StringObject: return string_object_methods.*method;
    case CellKind::MappedArguments: return mapped_arguments_methods.*method;
    case CellKind::ModuleNamespace: return module_namespace_methods.*method;
    default: return proxy_methods.*method;
  }
}

bool is_array_length(Realm& realm, const Object* object, PropertyKey key) {
  return object->kind() == CellKind::Array && key == realm.names.length;
}

bool can_add(Object* object, PropertyKey key) {
  ShapeTraits traits = object->shape()->traits();
  if (!traits.is_extensible) return false;
  return !(traits.has_read_only_length && key.is_index() && key.as_index() >= static_cast<Array*>(object)->length());
}

// Of any realm. It alone is an "immutable prototype exotic object".
bool is_object_prototype(Object* object) {
  return !object->prototype() && object->find_own(private_slot(object->vm(), "#immutablePrototype"));
}

Value or_else(Value value, Value if_absent) { return value.is_hole() ? if_absent : value; }

// The property that results from applying `descriptor` to `current`, which may be absent.
OwnProperty merge(Realm& realm, const PropertyDescriptor& descriptor, OwnProperty current) {
  Attributes before = current ? current.attributes : Attributes::none();
  Attributes attributes =
      Attributes::none()
          .with(Attributes::enumerable, descriptor.enumerable.value_or(before.is_enumerable()))
          .with(Attributes::configurable, descriptor.configurable.value_or(before.is_configurable()));
  Accessor* accessor = current ? current.accessor() : nullptr;
  if (descriptor.is_accessor() || (accessor && !descriptor.is_data())) {
    Value getter = or_else(descriptor.getter, accessor ? accessor->getter : Value::undefined());
    Value setter = or_else(descriptor.setter, accessor ? accessor->setter : Value::undefined());
    if (!accessor || accessor->getter != getter || accessor->setter != setter) {
      accessor = realm.heap.make<Accessor>(getter, setter);
    }
    return {accessor, attributes.with(Attributes::accessor)};
  }
  return {or_else(descriptor.value, current && !accessor ? current.value : Value::undefined()),
          attributes.with(Attributes::writable, descriptor.writable.value_or(before.is_writable()))};
}

// https://tc39.es/ecma262/#sec-arraysetlength
Completion<bool> define_array_length(Realm& realm, Array* array, PropertyDescriptor descriptor) {
  if (!descriptor.value.is_hole()) {
    uint32_t length = TRY(to_uint32(realm, descriptor.value));
    if (length != TRY(to_number(realm, descriptor.value))) return throw_range_error(realm, "Invalid array length");
    descriptor.value = Value::integer(length);
  }
  if (!is_compatible_descriptor(true, descriptor, array->find_own(realm.names.length))) return false;
  uint32_t length = descriptor.value.is_hole() ? array->length() : static_cast<uint32_t>(descriptor.value.as_number());
  bool is_reached = length == array->length() || array->set_length(length);
  if (descriptor.writable == false && !array->shape()->traits().has_read_only_length) array->make_length_read_only();
  return is_reached;
}

// The last steps of OrdinarySet, once no setter and no read-only property has been found.
Completion<bool> set_on_receiver(Realm& realm, Object* receiver, PropertyKey key, Value value) {
  OwnProperty existing = TRY(get_own_property(realm, receiver, key));
  if (!existing) return define_own_property(realm, receiver, key, PropertyDescriptor::data(value));
  if (!existing.attributes.is_writable()) return false;
  return define_own_property(realm, receiver, key, {.value = value});
}

}  // namespace

PropertyDescriptor PropertyDescriptor::data(Value value, Attributes attributes) {
  return {.value = value,
          .writable = attributes.is_writable(),
          .enumerable = attributes.is_enumerable(),
          .configurable = attributes.is_configurable()};
}

PropertyDescriptor PropertyDescriptor::of(OwnProperty property) {
  Accessor* accessor = property.accessor();
  if (!accessor) return data(property.value, property.attributes);
  return {.getter = accessor->getter,
          .setter = accessor->setter,
          .enumerable = property.attributes.is_enumerable(),
          .configurable = property.attributes.is_configurable()};
}

Completion<Object*> get_prototype_of(Realm& realm, Object* object) {
  if (auto method = exotic(object, &ExoticMethods::get_prototype_of)) return method(realm, object);
  return object->prototype();
}

Completion<bool> set_prototype_of(Realm& realm, Object* object, Object* prototype) {
  if (auto method = exotic(object, &ExoticMethods::set_prototype_of)) return method(realm, object, prototype);
  if (object->prototype() == prototype) return true;
  Shape* shape = object->shape();
  if (!shape->is_extensible()) return false;
  // Every prototype is watched, so no other object can be further up a chain.
  if (shape->mode() != ShapeMode::Watched) {
    if (object == prototype) return false;
  } else {
    if (is_object_prototype(object)) return false;
    for (Object* above = prototype; above; above = above->prototype()) {
      if (above == object) return false;
    }
  }
  object->set_prototype(prototype);
  return true;
}

Completion<bool> is_extensible(Realm& realm, Object* object) {
  if (auto method = exotic(object, &ExoticMethods::is_extensible)) return method(realm, object);
  return object->shape()->is_extensible();
}

Completion<bool> prevent_extensions(Realm& realm, Object* object) {
  if (auto method = exotic(object, &ExoticMethods::prevent_extensions)) return method(realm, object);
  if (object->shape()->is_extensible()) object->forbid_extensions();
  return true;
}

Completion<OwnProperty> get_own_property(Realm& realm, Object* object, PropertyKey key) {
  if (auto method = exotic(object, &ExoticMethods::get_own_property)) return method(realm, object, key);
  return object->find_own(key);
}

// https://tc39.es/ecma262/#sec-validateandapplypropertydescriptor
bool is_compatible_descriptor(bool is_extensible, const PropertyDescriptor& descriptor, OwnProperty current) {
  if (!current) return is_extensible;
  if (current.attributes.is_configurable()) return true;
  if (descriptor.configurable == true) return false;
  if (descriptor.enumerable && *descriptor.enumerable != current.attributes.is_enumerable()) return false;
  if (Accessor* accessor = current.accessor()) {
    return !descriptor.is_data() && or_else(descriptor.getter, accessor->getter) == accessor->getter &&
           or_else(descriptor.setter, accessor->setter) == accessor->setter;
  }
  if (descriptor.is_accessor()) return false;
  if (current.attributes.is_writable()) return true;
  return descriptor.writable != true && same_value(or_else(descriptor.value, current.value), current.value);
}

Completion<bool> ordinary_define_own_property(Realm& realm, Object* object, PropertyKey key,
                                              const PropertyDescriptor& descriptor) {
  if (is_array_length(realm, object, key)) return define_array_length(realm, static_cast<Array*>(object), descriptor);
  OwnProperty current = TRY(get_own_property(realm, object, key));
  if (!is_compatible_descriptor(current || can_add(object, key), descriptor, current)) return false;
  // Nothing about such a property can change.
  if (current && !current.attributes.is_configurable() && !current.attributes.is_writable()) return true;
  OwnProperty merged = merge(realm, descriptor, current);
  object->put_own(key, merged.value, merged.attributes);
  return true;
}

Completion<bool> define_own_property(Realm& realm, Object* object, PropertyKey key,
                                     const PropertyDescriptor& descriptor) {
  if (auto method = exotic(object, &ExoticMethods::define_own_property)) return method(realm, object, key, descriptor);
  return ordinary_define_own_property(realm, object, key, descriptor);
}

static Completion<bool> ordinary_has_property(Realm& realm, Object* object, PropertyKey key) {
  while (!TRY(get_own_property(realm, object, key))) {
    object = object->prototype();
    if (!object) return false;
    if (auto method = exotic(object, &ExoticMethods::has_property)) {
      TRY(check_stack(realm));
      return method(realm, object, key);
    }
  }
  return true;
}

Completion<bool> has_property(Realm& realm, Object* object, PropertyKey key) {
  if (auto method = exotic(object, &ExoticMethods::has_property)) return method(realm, object, key);
  return ordinary_has_property(realm, object, key);
}

Completion<Value> ordinary_get(Realm& realm, Object* object, PropertyKey key, Value receiver) {
  while (true) {
    OwnProperty property =
        object->is_exotic() ? TRY(get_own_property(realm, object, key)) : object->find_own(realm.vm, key);
    if (property) {
      Accessor* accessor = property.accessor();
      if (!accessor) return property.value;
      if (accessor->getter.is_undefined()) return Value::undefined();
      return call(realm, accessor->getter, receiver);
    }
    object = realm.vm.shapes[object->shape_id()]->prototype();
    if (!object) return Value::undefined();
    if (auto method = exotic(object, &ExoticMethods::get)) {
      TRY(check_stack(realm));
      return method(realm, object, key, receiver);
    }
  }
}

Completion<Value> get(Realm& realm, Object* object, PropertyKey key, Value receiver) {
  if (auto method = exotic(object, &ExoticMethods::get)) return method(realm, object, key, receiver);
  return ordinary_get(realm, object, key, receiver);
}

Completion<bool> ordinary_set(Realm& realm, Object* object, PropertyKey key, Value value, Value receiver) {
  Object* holder = object;
  OwnProperty found;
  while (!(found = TRY(get_own_property(realm, holder, key))) && (holder = holder->prototype())) {
    if (auto method = exotic(holder, &ExoticMethods::set)) {
      TRY(check_stack(realm));
      return method(realm, holder, key, value, receiver);
    }
  }
  if (Accessor* accessor = found ? found.accessor() : nullptr) {
    if (accessor->setter.is_undefined()) return false;
    TRY(call(realm, accessor->setter, receiver, {value}));
    return true;
  }
  if ((found && !found.attributes.is_writable()) || !receiver.is_object()) return false;
  if (receiver != Value(object) || object->is_exotic() || is_array_length(realm, object, key)) {
    return set_on_receiver(realm, receiver.as_object(), key, value);
  }
  if (holder != object && !can_add(object, key)) return false;
  object->put_own(key, value, holder == object ? found.attributes : Attributes::all());
  return true;
}

Completion<bool> set(Realm& realm, Object* object, PropertyKey key, Value value, Value receiver) {
  if (auto method = exotic(object, &ExoticMethods::set)) return method(realm, object, key, value, receiver);
  return ordinary_set(realm, object, key, value, receiver);
}

static Completion<bool> ordinary_delete_property(Realm& realm, Object* object, PropertyKey key) {
  OwnProperty property = TRY(get_own_property(realm, object, key));
  if (!property) return true;
  if (!property.attributes.is_configurable()) return false;
  object->remove_own(key);
  return true;
}

Completion<bool> delete_property(Realm& realm, Object* object, PropertyKey key) {
  if (auto method = exotic(object, &ExoticMethods::delete_property)) return method(realm, object, key);
  return ordinary_delete_property(realm, object, key);
}

Completion<> own_keys(Realm& realm, Object* object, KeyList& keys) {
  if (auto method = exotic(object, &ExoticMethods::own_keys)) return method(realm, object, keys);
  object->append_own_keys(keys);
  note_work(realm.vm, Work::ListKeys, keys.size(), object);
  return {};
}

}  // namespace hunch
