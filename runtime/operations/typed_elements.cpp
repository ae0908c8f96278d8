// runtime/operations/typed_elements.cpp: reads and writes typed elements, also as a typed array's internal methods.
// https://tc39.es/ecma262/#sec-typedarray-exotic-objects
#include "runtime/operations/typed_elements.h"

#include <cstring>

#include "runtime/number_text.h"
#include "runtime/objects/bigint.h"
#include "runtime/operations/errors.h"
#include "runtime/operations/index_keys.h"
#include "runtime/operations/internal_methods.h"

namespace hunch {
namespace {

constexpr uint64_t invalid_index = UINT64_MAX;

// Empty for an ordinary name. A name such as "-1" or "1.5" is numeric, but never that of an element.
std::optional<uint64_t> numeric_index(PropertyKey key) {
  if (key.is_index()) return key.as_index();
  if (!key.is_string() || key.as_string()->length() == 0) return std::nullopt;
  String* name = key.as_string();
  char16_t first = name->at(0);
  if (first != '-' && first != 'I' && first != 'N' && (first < '0' || first > '9')) return std::nullopt;
  if (name->equals("-0") || name->equals(number_to_text(string_to_number(name)))) return invalid_index;
  return std::nullopt;
}

TypedArray* typed(Object* object) { return static_cast<TypedArray*>(object); }

Completion<bool> typed_prevent_extensions(Realm&, Object* object) {
  TypedArray* array = typed(object);
  if (array->tracks_buffer_length || (array->buffer->is_resizable && !array->buffer->is_shared)) return false;
  array->forbid_extensions();
  return true;
}

Completion<OwnProperty> typed_get_own_property(Realm&, Object* object, PropertyKey key) {
  if (!key.is_index()) return object->find_own(key);
  if (key.as_index() >= typed(object)->length) return OwnProperty{};
  return OwnProperty{get_typed_element(typed(object), key.as_index()), Attributes::all()};
}

Completion<bool> typed_define_own_property(Realm& realm, Object* object, PropertyKey key,
                                           const PropertyDescriptor& descriptor) {
  std::optional<uint64_t> index = numeric_index(key);
  if (!index) return ordinary_define_own_property(realm, object, key, descriptor);
  if (*index >= typed(object)->length || descriptor.is_accessor()) return false;
  if (descriptor.configurable == false || descriptor.enumerable == false || descriptor.writable == false) return false;
  if (!descriptor.value.is_hole()) TRY(set_typed_element(realm, typed(object), *index, descriptor.value));
  return true;
}

Completion<bool> typed_has_property(Realm& realm, Object* object, PropertyKey key) {
  if (std::optional<uint64_t> index = numeric_index(key)) return *index < typed(object)->length;
  if (object->find_own(key)) return true;
  TRY(check_stack(realm));
  return object->prototype() ? has_property(realm, object->prototype(), key) : false;
}

Completion<Value> typed_get(Realm& realm, Object* object, PropertyKey key, Value receiver) {
  if (std::optional<uint64_t> index = numeric_index(key)) return get_typed_element(typed(object), *index);
  return ordinary_get(realm, object, key, receiver);
}

Completion<bool> typed_set(Realm& realm, Object* object, PropertyKey key, Value value, Value receiver) {
  if (std::optional<uint64_t> index = numeric_index(key)) {
    if (receiver == Value(object)) TRY(set_typed_element(realm, typed(object), *index, value));
    if (receiver == Value(object) || *index >= typed(object)->length) return true;
  }
  return ordinary_set(realm, object, key, value, receiver);
}

Completion<bool> typed_delete_property(Realm&, Object* object, PropertyKey key) {
  if (std::optional<uint64_t> index = numeric_index(key)) return *index >= typed(object)->length;
  OwnProperty property = object->find_own(key);
  if (property && !property.attributes.is_configurable()) return false;
  object->remove_own(key);
  return true;
}

Completion<> typed_own_keys(Realm& realm, Object* object, KeyList& keys) {
  return append_indices_and_own_keys(realm, object, typed(object)->length, keys);
}

}  // namespace

const ExoticMethods typed_array_methods = {
    .prevent_extensions = typed_prevent_extensions,
    .get_own_property = typed_get_own_property,
    .define_own_property = typed_define_own_property,
    .has_property = typed_has_property,
    .get = typed_get,
    .set = typed_set,
    .delete_property = typed_delete_property,
    .own_keys = typed_own_keys,
};

Completion<Value> to_element_value(Realm& realm, ElementsKind kind, Value value) {
  if (holds_bigints(kind)) return to_bigint(realm, value);
  return value.is_number() ? value : Value::number(TRY(to_number(realm, value)));
}

Value read_element(Vm& vm, ElementsKind kind, const uint8_t* bytes) {
  return visit_element_type(kind, [&]<class Element>(Element element) -> Value {
    std::memcpy(&element, bytes, sizeof(element));
    if constexpr (__is_same(Element, int64_t)) {
      return BigInt::from_int64(vm, element);
    } else if constexpr (__is_same(Element, uint64_t)) {
      return BigInt::from_uint64(vm, element);
    } else if constexpr (__is_integral(Element)) {
      return Value::integer(element);
    } else {
      return Value::purified(element_to_double(element));
    }
  });
}

void write_element(ElementsKind kind, uint8_t* bytes, Value numeric) {
  visit_element_type(kind, [&]<class Element>(Element element) {
    if constexpr (__is_integral(Element) && sizeof(Element) == 8) {
      element = static_cast<Element>(numeric.as_bigint()->to_uint64());
    } else {
      element = element_from_double<Element>(numeric.as_number());
    }
    std::memcpy(bytes, &element, sizeof(element));
  });
}

Value get_typed_element(TypedArray* array, uint64_t index) {
  if (index >= array->length) return Value::undefined();
  return read_element(array->vm(), array->elements_kind(), element_address(array, index));
}

Completion<> set_typed_element(Realm& realm, TypedArray* array, uint64_t index, Value value) {
  Value numeric = TRY(to_element_value(realm, array->elements_kind(), value));
  if (index < array->length) write_element(array->elements_kind(), element_address(array, index), numeric);
  return {};
}

}  // namespace hunch
