// runtime/builtins/typed_array.cpp: the typed arrays' constructors, and the ways in which they are filled.
// https://tc39.es/ecma262/#sec-typedarray-constructors
#include <algorithm>
#include <cstring>

#include "runtime/builtins/array_like.h"
#include "runtime/builtins/set_up.h"
#include "runtime/builtins/typed_array.js.h"
#include "runtime/builtins/typed_arrays.h"
#include "runtime/limits.h"
#include "runtime/operations/call.h"
#include "runtime/operations/errors.h"
#include "runtime/operations/iteration.h"
#include "runtime/operations/properties.h"
#include "runtime/operations/species.h"

namespace hunch {
namespace {

int position_of(ElementsKind kind) { return static_cast<int>(kind) - static_cast<int>(ElementsKind::Int8); }
Builtin constructor_of(ElementsKind kind) {
  return static_cast<Builtin>(static_cast<int>(Builtin::Int8Array) + position_of(kind));
}
Builtin prototype_of(ElementsKind kind) {
  return static_cast<Builtin>(static_cast<int>(Builtin::Int8ArrayPrototype) + position_of(kind));
}

// Without a length, it tracks the buffer's.
[[gnu::always_inline]] inline TypedArray* create_view(Realm& realm, ElementsKind kind, Object* prototype,
                                                      ArrayBuffer* buffer, uint64_t byte_offset,
                                                      std::optional<uint64_t> length) {
  auto* array =
      realm.heap.make<TypedArray>(Shape::root(realm.vm, prototype, {.kind = CellKind::TypedArray, .elements = kind}));
  array->byte_offset = byte_offset;
  array->declared_length = static_cast<uint32_t>(length.value_or(0));
  array->tracks_buffer_length = !length;
  buffer->attach(array);
  return array;
}

// https://tc39.es/ecma262/#sec-initializetypedarrayfromarraybuffer
Completion<TypedArray*> create_on_buffer(Realm& realm, ElementsKind kind, Object* prototype,
                                         const Arguments& arguments) {
  auto* buffer = arguments[0].as<ArrayBuffer>();
  size_t size = element_size(kind);
  auto throw_misaligned = [&](const std::string& what) {
    return throw_range_error(
        realm, what + " of " + typed_array_name(kind) + " should be a multiple of " + std::to_string(size));
  };
  uint64_t offset = TRY(to_index(realm, arguments[1]));
  if (offset % size != 0) return throw_misaligned("start offset");
  std::optional<uint64_t> length;
  if (!arguments[2].is_undefined()) length = TRY(to_index(realm, arguments[2]));
  TRY(require_attached(realm, buffer));
  if (offset > buffer->byte_length()) {
    return throw_range_error(realm, "Start offset " + std::to_string(offset) + " is outside the bounds of the buffer");
  }
  uint64_t available = buffer->byte_length() - offset;
  if (length && *length * size > available)
    return throw_range_error(realm, "Invalid typed array length: " + std::to_string(*length));
  if (!length && !buffer->is_resizable) {
    if (available % size != 0) return throw_misaligned("byte length");
    length = available / size;
  }
  return create_view(realm, kind, prototype, buffer, offset, length);
}

bool holds_only_numbers(Realm& realm, Value value) {
  return value.is_cell() && realm.is_plain_array(value.as_cell()) &&
         value.as_object()->elements_kind() < ElementsKind::PackedAny;
}

// The values of an iterable as a new array, or else the array-like itself.
Completion<Value> list_source(Realm& realm, Value source) {
  if (source.is_cell() && realm.is_plain_array(source.as_cell()) && realm.untouched_array_iteration()) {
    // Converting numbers runs no JavaScript, so nothing can change such an array while it is being read.
    return holds_only_numbers(realm, source) ? source : TRY(iterable_to_array(realm, source));
  }
  Value method = TRY(get_method(realm, source, realm.symbols.iterator));
  if (method.is_undefined()) return to_object(realm, source);
  IteratorRecord iterator = TRY(get_iterator_from_method(realm, source, method));
  Array* values = realm.make_array();
  for (Value value; !(value = TRY(iterator_step_value(realm, iterator))).is_hole();) {
    values->push(value);
    TRY(realm.vm.poll_interrupts());
  }
  return values;
}

Completion<Value> typed_array_constructor(Realm& realm, const Arguments& arguments) {
  auto kind = static_cast<ElementsKind>(arguments.callee->data.get().as_int32());
  if (arguments.new_target.is_undefined()) return throw_requires_new(realm, arguments);
  Value source = arguments[0];
  if (source.is_number() && source.as_number() <= -1) {
    return throw_range_error(realm, "Invalid typed array length: " + describe_value(source));
  }
  uint64_t length = source.is_object() ? 0 : TRY(to_index(realm, source));
  Object* prototype = TRY(prototype_for_new(realm, arguments, prototype_of(kind)));
  if (!source.is_object()) return create_typed_array(realm, kind, length, prototype);
  if (source.is(CellKind::ArrayBuffer)) return create_on_buffer(realm, kind, prototype, arguments);
  if (source.is(CellKind::TypedArray)) {
    TypedArray* original = TRY(validate_typed_array(realm, source));
    TypedArray* array = TRY(create_typed_array(realm, kind, original->length, prototype));
    TRY(copy_typed_elements(realm, array, 0, original));
    return array;
  }
  ArrayLike list = TRY(ArrayLike::of(realm, TRY(list_source(realm, source))));
  TypedArray* array = TRY(create_typed_array(realm, kind, list.length, prototype));
  TRY(copy_array_like(realm, array, 0, list.object, list.length));
  return array;
}

Completion<Value> abstract_constructor(Realm& realm, const Arguments&) {
  return throw_type_error(realm, "Abstract class TypedArray not directly constructable");
}

// https://tc39.es/ecma262/#sec-typedarraycreatefromctor
Completion<TypedArray*> create_from_constructor(Realm& realm, Value constructor, std::span<const Value> arguments) {
  TypedArray* array = TRY(validate_typed_array(realm, TRY(construct(realm, constructor, arguments))));
  if (arguments.size() == 1 && array->length < arguments[0].as_number()) {
    return throw_type_error(realm, "Derived TypedArray constructor created an array which was too small");
  }
  return array;
}

Completion<> require_constructor(Realm& realm, Value value) {
  if (!is_constructor(value)) return throw_type_error(realm, describe_value(value) + " is not a constructor");
  return {};
}

Completion<Value> typed_array_of(Realm& realm, const Arguments& arguments) {
  TRY(require_constructor(realm, arguments.receiver));
  Value length = index_value(arguments.size());
  TypedArray* array = TRY(create_from_constructor(realm, arguments.receiver, {&length, 1}));
  for (size_t i = 0; i < arguments.size(); i++) TRY(set_typed_element(realm, array, i, arguments[i]));
  return array;
}

// The first steps of TypedArray.from. Arguments: the constructor, the source and the mapper.
Completion<Value> internal_list_source(Realm& realm, const Arguments& arguments) {
  TRY(require_constructor(realm, arguments[0]));
  if (!arguments[2].is_undefined()) TRY(require_callable(realm, arguments[2]));
  bool needs_copy = holds_only_numbers(realm, arguments[1]) && realm.untouched_array_iteration();
  return needs_copy ? iterable_to_array(realm, arguments[1]) : list_source(realm, arguments[1]);
}

Completion<Value> internal_construct(Realm& realm, const Arguments& arguments) {
  return create_from_constructor(realm, arguments[0], arguments.from(1));
}

// Through a short run of doubles, which needs two loops for each type rather than one for each pair of types.
void convert_elements(ElementsKind to_kind, uint8_t* to, ElementsKind from_kind, const uint8_t* from, size_t count) {
  double numbers[256];
  for (size_t done = 0; done < count; done += std::size(numbers)) {
    size_t run = std::min(count - done, std::size(numbers));
    visit_element_type(from_kind, [&]<class Element>(Element) {
      std::transform(reinterpret_cast<const Element*>(from) + done, reinterpret_cast<const Element*>(from) + done + run,
                     numbers, element_to_double<Element>);
    });
    visit_element_type(to_kind, [&]<class Element>(Element) {
      std::transform(numbers, numbers + run, reinterpret_cast<Element*>(to) + done, element_from_double<Element>);
    });
  }
}

Thrown throw_mixed_content(Realm& realm) {
  return throw_type_error(realm, "Cannot mix BigInt and other types, use explicit conversions");
}

void define_typed_array(Realm& realm, ElementsKind kind) {
  Object* prototype = create_prototype(realm, prototype_of(kind), Builtin::TypedArrayPrototype);
  NativeFunction* constructor = define_constructor(realm, typed_array_name(kind), 3, typed_array_constructor, prototype,
                                                   realm.builtin(Builtin::TypedArray));
  constructor->data.set(constructor, Value::int32(static_cast<int32_t>(kind)));
  realm.set_builtin(constructor_of(kind), constructor);
  for (Object* holder : {static_cast<Object*>(constructor), prototype}) {
    define_constant(realm, holder, "BYTES_PER_ELEMENT", index_value(element_size(kind)));
  }
}

}  // namespace

const char* typed_array_name(ElementsKind kind) {
#define HUNCH_NAME(name, type) #name "Array",
  static constexpr const char* names[] = {HUNCH_TYPED_ARRAYS(HUNCH_NAME)};
#undef HUNCH_NAME
  return names[position_of(kind)];
}

Completion<TypedArray*> create_typed_array(Realm& realm, ElementsKind kind, uint64_t length, Object* prototype) {
  if (length > TypedArray::max_length)
    return throw_range_error(realm, "Invalid typed array length: " + std::to_string(length));
  ArrayBuffer* buffer = TRY(ArrayBuffer::create(realm, length * element_size(kind)));
  return create_view(realm, kind, prototype ? prototype : realm.builtin(prototype_of(kind)), buffer, 0, length);
}

Completion<TypedArray*> typed_array_species_create(Realm& realm, TypedArray* original,
                                                   std::span<const Value> arguments) {
  ElementsKind kind = original->elements_kind();
  Object* species = TRY(species_constructor(realm, original, constructor_of(kind)));
  if (species == realm.builtin(constructor_of(kind))) {
    if (arguments.size() == 1) return create_typed_array(realm, kind, static_cast<uint64_t>(arguments[0].as_number()));
    return create_on_buffer(realm, kind, realm.builtin(prototype_of(kind)),
                            {nullptr, Value::undefined(), species, arguments});
  }
  TypedArray* array = TRY(create_from_constructor(realm, species, arguments));
  if (holds_bigints(array->elements_kind()) != holds_bigints(kind)) return throw_mixed_content(realm);
  return array;
}

Completion<TypedArray*> validate_typed_array(Realm& realm, Value value) {
  auto* array = value.try_as<TypedArray>();
  if (!array) return throw_type_error(realm, describe_value(value) + " is not a typed array");
  if (array->length > 0 || !is_out_of_bounds(array)) return array;
  TRY(require_attached(realm, array->buffer));
  return throw_type_error(realm, "The typed array is outside the bounds of its buffer");
}

Completion<> copy_typed_elements(Realm& realm, TypedArray* target, size_t offset, TypedArray* source) {
  ElementsKind to_kind = target->elements_kind();
  ElementsKind from_kind = source->elements_kind();
  if (holds_bigints(to_kind) != holds_bigints(from_kind)) return throw_mixed_content(realm);
  size_t bytes = source->length * element_size(from_kind);
  if (to_kind == from_kind || holds_bigints(to_kind)) {
    return move_bytes(realm.vm, element_address(target, offset), source->data, bytes);
  }
  std::vector<uint8_t> copy;
  if (target->buffer == source->buffer) copy.assign(source->data, source->data + bytes);
  const uint8_t* from = copy.empty() ? source->data : copy.data();
  return in_pieces(realm.vm, source->length, [&](size_t start, size_t count) {
    convert_elements(to_kind, element_address(target, offset + start), from_kind,
                     from + start * element_size(from_kind), count);
  });
}

Completion<> copy_array_like(Realm& realm, TypedArray* target, size_t offset, Object* source, uint64_t count) {
  ArrayLike list{&realm, source, count};
  uint64_t done = 0;
  if (Array* dense = list.dense();
      dense && !holds_bigints(target->elements_kind()) && offset + count <= target->length) {
    visit_element_type(target->elements_kind(), [&]<class Element>(Element) {
      auto* elements = reinterpret_cast<Element*>(target->data) + offset;
      for (Value value : dense_values(dense)) {
        if (!value.is_number()) break;
        elements[done++] = element_from_double<Element>(value.as_number());
      }
    });
  }
  for (; done < count; done++) TRY(set_typed_element(realm, target, offset + done, TRY(list.get(done))));
  return {};
}

void set_up_typed_array(Realm& realm) {
  Object* prototype = create_prototype(realm, Builtin::TypedArrayPrototype);
  Object* constructor = create_constructor(realm, "TypedArray", 0, abstract_constructor, prototype);
  realm.set_builtin(Builtin::TypedArray, constructor);
  define_internal_functions(
      realm, {{"%ListTypedSource", 3, internal_list_source}, {"%ConstructTyped", 2, internal_construct}});
  define_method(realm, constructor, {"of", 0, typed_array_of});
  define_script_method(realm, constructor, {"from", 1, js::from});
  define_species(realm, constructor);
#define HUNCH_DEFINE(name, type) define_typed_array(realm, ElementsKind::name);
  HUNCH_TYPED_ARRAYS(HUNCH_DEFINE)
#undef HUNCH_DEFINE
}

}  // namespace hunch
