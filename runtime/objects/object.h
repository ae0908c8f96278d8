// runtime/objects/object.h: how an object stores its own properties.
//
//   header | slots | elements | in-object slots, or the fields of a derived class
//
// Nothing here runs JavaScript or enforces the language's rules; operations/internal_methods.h does. But every change
// goes through here, so that shapes, field types and assumptions stay true.
#pragma once

#include "runtime/objects/dictionary.h"
#include "runtime/objects/shape.h"
#include "runtime/objects/value_array.h"

namespace hunch {

// The value of an accessor property. Either half may be undefined. Immutable: redefining makes a new one.
struct Accessor : Cell {
  static constexpr CellKind cell_kind = CellKind::Accessor;
  Accessor(Value getter, Value setter) : Cell(cell_kind), getter(getter), setter(setter) {}
  void trace(Tracer& tracer) { tracer.visit_all(getter, setter); }

  const Value getter;
  const Value setter;
};

struct OwnProperty {
  Value value = Value::hole();  // The hole if there is no such property.
  Attributes attributes;

  explicit operator bool() const { return !value.is_hole(); }
  Accessor* accessor() const { return attributes.is_accessor() ? value.as<Accessor>() : nullptr; }
};

// Where a new property's name came from. Objects that get many computed names are being used as hash tables.
enum class KeyOrigin : uint8_t { Literal, Computed };

class Object : public Cell {
 public:
  static constexpr CellKind cell_kind = CellKind::Object;
  static constexpr size_t size_for(uint32_t in_object) { return sizeof(Object) + size_t{in_object} * sizeof(Value); }

  // A plain object. If `shape` has fields, the caller fills each with `initialize_field`.
  static Object* create(Shape* shape);
  // The same, inline, for hot paths.
  [[gnu::always_inline]] static Object* create(Heap& heap, Shape* shape) {
    uint32_t capacity = shape->in_object_capacity();
    auto* object = heap.make_sized<Object>(size_for(capacity), shape);
    object->extra_ = static_cast<uint8_t>(capacity);
    if (shape->out_of_line_count() != 0) object->grow_slots(shape->out_of_line_count());
    shape->count_instance();
    return object;
  }
  explicit Object(Shape* shape) : Cell(shape->object_kind(), static_cast<uint32_t>(shape->id())) {}

  Shape* shape() const;  // Defined in vm.h.
  Object* prototype() const { return shape()->prototype(); }
  ElementsKind elements_kind() const { return shape()->elements_kind(); }

  // These cover elements and an array's `length`, but not what an exotic object adds.
  OwnProperty find_own(PropertyKey key);
  OwnProperty find_own(Vm& vm, PropertyKey key);  // The same, inline, from own_property.h.
  // Adds, overwrites or redefines. An array grows to hold an index; its `length` is set with Array::set_length.
  void put_own(PropertyKey key, Value value, Attributes attributes = Attributes::all(),
               KeyOrigin origin = KeyOrigin::Literal);
  void put_element(uint32_t index, Value value);  // The same for an index, and quick at the end of an array.
  void remove_own(PropertyKey key);
  // Indices in order, then strings, then symbols. No private symbols.
  void append_own_keys(RootedVector<PropertyKey>& keys);
  void append_named_keys(RootedVector<PropertyKey>& keys);  // The same, without the indices.
  // Gives a plain object that has no elements a copy of another's dense ones. Returns false if it is no such object.
  bool try_copy_elements(Object& source);

  void set_prototype(Object* prototype);
  void forbid_extensions();
  // Forbids extensions, and makes every property non-configurable, and read-only if it is to be frozen.
  void lock_properties(Integrity level);
  // For a prototype, constructor or namespace of builtins, whose properties optimized code can then take as constants.
  void become_watched();
  // Of a watched object: see Watch::validity.
  Assumption* chain_validity();
  // Whether it has internal methods of its own.
  bool is_exotic() const { return kind() >= CellKind::TypedArray && kind() <= CellKind::CallableProxy; }
  // Whether this object and those above it are ordinary and have no indexed properties.
  bool chain_has_no_elements();
  void add_lazy_properties();

  // Raw storage, for caches and fast paths that have checked the shape.
  Value field(FieldOffset offset) const { return *field_address(offset); }
  void set_field(FieldOffset offset, Value value) {
    Value* slot = field_address(offset);
    *slot = value;
    Heap::write_barrier(offset.is_in_object ? this : slots_, slot, value);
  }
  void initialize_field(Shape* field, Value value) { set_field(field->offset(), field->admit(value)); }
  // Moves to `next`, which adds one field to the present shape and admits `value`.
  void append_field(Shape* next, Value value) {
    if (!next->offset().is_in_object) reserve_slots(next->out_of_line_count());
    set_field(next->offset(), value);
    word_ = static_cast<uint32_t>(next->id());
    write_barrier();
  }
  // The same for all the fields of `next` at once, in a new object that has no room for any in itself.
  void adopt_slots(Shape* next, ValueArray* slots) {
    set_slots(slots);
    word_ = static_cast<uint32_t>(next->id());
  }
  void reserve_slots(uint32_t count) {
    if (!slots_ || static_cast<ValueArray*>(slots_)->capacity() < count) grow_slots(count);
  }
  Dictionary* dictionary() const { return static_cast<Dictionary*>(slots_); }
  PropertyCell* find_cell(PropertyKey key);  // Of a watched object.
  ValueArray* dense_elements() const { return static_cast<ValueArray*>(elements_); }
  Dictionary* sparse_elements() const { return static_cast<Dictionary*>(elements_); }
  // Widens a writable dense kind.
  void widen_elements(ElementsKind kind);
  // Makes room for that many dense elements.
  void reserve_elements(uint32_t count);
  // Whether growing the dense elements to that index would leave them full enough.
  bool may_grow_densely_to(uint32_t index);

  void trace(Tracer& tracer);

 protected:
  friend struct Layout;
  void change_traits(ShapeTraits traits);
  void set_elements(Cell* elements) {
    elements_ = elements;
    write_barrier();
  }
  void make_elements_sparse();

  Cell* slots_ = nullptr;  // A ValueArray or a Dictionary, as the shape's mode says.
  Cell* elements_ = nullptr;

 private:
  Value* field_address(FieldOffset offset) const {
    const Cell* base = offset.is_in_object ? this : slots_;
    return reinterpret_cast<Value*>(reinterpret_cast<uintptr_t>(base) + offset.bytes);
  }
  uint32_t in_object_capacity() const { return extra_; }
  void set_slots(Cell* slots) {
    slots_ = slots;
    write_barrier();
  }
  [[clang::preserve_most]] void grow_slots(uint32_t count);
  void change_shape(Shape* next);
  template <class Edit>
  void rebuild_shape(Object* prototype, Edit edit_attributes);
  void move_properties_to_dictionary();
  void become_dictionary(PropertyKey cause);
  void put_shared(PropertyKey key, Value value, Attributes attributes, KeyOrigin origin);
  void put_watched(PropertyKey key, Value value, Attributes attributes);
  void invalidate_chain();

  OwnProperty find_element(uint32_t index);
  void put_element(uint32_t index, Value value, Attributes attributes);
  bool put_dense_element(uint32_t index, Value value);
  void make_elements_dense_if_full();
  void remove_element(uint32_t index);
  void append_element_keys(RootedVector<PropertyKey>& keys);
  void lock_elements(Integrity level);
};

// The base of any object with internal slots that needs no kind of its own.
class CustomObject : public Object {
 public:
  static constexpr CellKind cell_kind = CellKind::CustomObject;
  const CellClass* custom_class = nullptr;  // Set by Heap::make.

 protected:
  explicit CustomObject(Shape* shape) : Object(shape) {}
};

inline const CellClass& class_of_cell(Cell* cell) {
  if (cell->kind() == CellKind::CustomCell) return *static_cast<CustomCell*>(cell)->custom_class;
  if (cell->kind() == CellKind::CustomObject) return *static_cast<CustomObject*>(cell)->custom_class;
  return *classes_by_kind[static_cast<size_t>(cell->kind())];
}

// Invariant: dense elements have room for `length` values, and are holes from there on.
class Array : public Object {
 public:
  static constexpr CellKind cell_kind = CellKind::Array;
  static constexpr uint32_t max_dense_length = 1 << 27;

  // `shape` has a writable dense kind, which admits the first `length` values.
  Array(Shape* shape, ValueArray* elements, uint32_t length) : Object(shape), length_(length) { elements_ = elements; }

  uint32_t length() const { return length_; }
  // Removes elements down to `length`, or as far as the first that is not configurable. Returns whether it got there.
  bool set_length(uint32_t length);
  void make_length_read_only();
  // These three are for an extensible array with a writable length.
  void push(Value value);
  // For dense elements that are not sealed. Either may return the hole.
  Value pop();
  Value shift();
  // For fast paths that have stored, or cleared, the dense elements themselves.
  void set_dense_length(uint32_t length) { length_ = length; }

 private:
  friend class Object;
  friend struct Layout;
  bool truncate_sparse_elements(uint32_t length);

  uint32_t length_;
};

}  // namespace hunch
