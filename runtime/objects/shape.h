// runtime/objects/shape.h: what objects that were built the same way have in common.
//
// A shape fixes the kind of cell, the prototype, the elements kind, and in Shared mode each property's place and
// attributes. One comparison of shape ids is therefore a complete guard. Shapes form a tree: each edge adds a property
// or changes one trait, and the shape at the end of the edge that adds a field describes that field.
#pragma once

#include <vector>

#include "runtime/objects/assumption.h"
#include "runtime/objects/elements_kind.h"
#include "runtime/objects/field_type.h"
#include "runtime/objects/property_key.h"

namespace hunch {

class Object;
class Shape;

enum class ShapeMode : uint8_t {
  Shared,      // Properties are in slots.
  Dictionary,  // Properties are in the object's own hash table, and the shape says nothing about them.
  // A prototype, a constructor or the global object. It alone has this shape, and its hash table holds PropertyCells.
  Watched,
};

// Where a field is: a byte offset from the object, or from its array of out-of-line slots.
struct FieldOffset {
  uint16_t bytes : 15 = 0;
  bool is_in_object : 1 = false;
  bool operator==(const FieldOffset&) const = default;
};

// How far an object has been locked, by Object.seal or Object.freeze. Each level includes those before it.
enum class Integrity : uint8_t { Open, Sealed, Frozen };

// Everything that a shape fixes, other than the prototype and the properties.
struct ShapeTraits {
  CellKind kind = CellKind::Object;
  ShapeMode mode = ShapeMode::Shared;
  ElementsKind elements = ElementsKind::None;
  Integrity integrity : 2 = Integrity::Open;
  bool is_extensible : 1 = true;
  bool has_read_only_length : 1 = false;  // Of an array.
  bool has_lazy_properties : 1 = false;   // A function's `length`, `name` and `prototype` are yet to be added.
  uint16_t host_class = 0;                // Of a HostObject: which of the embedder's classes, counting from 1.
  bool operator==(const ShapeTraits&) const = default;
};

// The roots of the shape trees for one prototype.
struct RootShapes {
  std::vector<Shape*> by_traits;
  Shape* for_instances = nullptr;  // Of `new` and Object.create. Its in-object room is fitted to the first few.
};

// What a watched object carries from one of its shapes to the next.
struct Watch : CustomCell {
  explicit Watch(Object* owner) : owner(owner) {}
  void trace(Tracer& tracer);

  // Holds while no object from this one up the chain gains, loses or redefines a property, or changes its prototype.
  HeapField<Assumption*> validity;
  Object* const owner;
  RootShapes roots;
  bool is_global = false;
};

class Shape : public Cell {
 public:
  static constexpr CellKind cell_kind = CellKind::Shape;
  static constexpr uint32_t max_in_object = 29;
  static constexpr uint32_t max_properties = 1024;  // One more makes the object a dictionary.

  // The shape of an object without properties. `prototype` may be null; otherwise it becomes watched.
  static Shape* root(Vm& vm, Object* prototype, ShapeTraits traits, uint32_t in_object_capacity = 0);
  static Shape* root_for_instances(Vm& vm, Object* prototype);
  static Shape* watched(Vm& vm, Object* prototype, ShapeTraits traits, Watch* watch);
  ~Shape();

  ShapeId id() const { return id_; }
  ShapeTraits traits() const { return traits_; }
  CellKind object_kind() const { return traits_.kind; }
  ShapeMode mode() const { return traits_.mode; }
  ElementsKind elements_kind() const { return traits_.elements; }
  bool is_extensible() const { return traits_.is_extensible; }
  Object* prototype() const { return prototype_; }
  Shape* parent() const { return parent_; }
  Shape* tree_root() const { return root_; }
  Watch* watch() const { return watch_; }
  uint32_t property_count() const { return in_object_count_ + out_of_line_count_; }
  uint32_t out_of_line_count() const { return out_of_line_count_; }
  uint32_t in_object_capacity() const { return root_->in_object_capacity_; }

  // The shape that describes the field named `key`, or null.
  Shape* find_field(PropertyKey key);
  // The shapes that describe this one's fields, in the order in which they were added.
  std::vector<Shape*> fields();
  Shape* with_property(PropertyKey key, Attributes attributes);
  Shape* existing_transition(PropertyKey key, Attributes attributes) const;
  Shape* with_traits(ShapeTraits traits);
  Shape* with_elements(ElementsKind dense);
  size_t transition_count() const;

  // The field that this shape added. `key` is empty if it added none.
  PropertyKey key() const { return key_; }
  Attributes attributes() const { return attributes_; }
  FieldOffset offset() const { return offset_; }
  FieldType field_type() const { return field_type_; }
  bool is_field_constant() const { return is_field_constant_; }  // No object has overwritten it.
  // Widens the field's type until it admits `value`, and returns the value as the field keeps it.
  Value admit(Value value) { return field_type_.admit(value) ? value : widen_field_for(value); }
  void note_field_overwritten() {
    if (is_field_constant_) end_field_constness();
  }
  Assumption* field_type_assumption() { return field_type_assumption_.get(this); }
  Assumption* field_constant_assumption() { return field_constant_assumption_.get(this); }

  // No object has ever left a stable shape, so what a guard found out stays true across calls.
  bool is_stable() const { return is_stable_; }
  void note_object_leaving() {
    if (is_stable_) become_unstable();
  }
  Assumption* stability_assumption() { return stability_.get(this); }

  // A root for instances starts with plenty of in-object room, and after a few gives up what none of them has used.
  bool is_measuring() const { return instances_to_measure_ != 0; }
  void count_instance() {
    if (is_measuring() && --instances_to_measure_ == 0) finish_measuring();
  }
  void finish_measuring();

  std::string describe();  // Such as `Point{x, y}`.
  void trace(Tracer& tracer);
  void prune();

  HeapField<Cell*> for_in_keys;  // A cache, owned by for_in.cpp.

 private:
  friend class Heap;
  struct Tables;
  Shape(Shape* parent, Object* prototype, ShapeTraits traits);
  static Shape* create(Vm& vm, Shape* parent, Object* prototype, ShapeTraits traits);
  Shape* find_transition(PropertyKey key, uint32_t detail) const;
  void add_transition(Shape* child);
  uint32_t edge_detail() const;
  Value widen_field_for(Value value);
  void end_field_constness();
  void become_unstable();
  Tables& tables();

  ShapeId id_{};
  ShapeTraits traits_;
  Object* prototype_;
  Shape* parent_;
  Shape* root_;
  Watch* watch_ = nullptr;
  PropertyKey key_;
  FieldType field_type_;
  FieldOffset offset_;
  Attributes attributes_;
  bool is_field_constant_ = true;
  bool is_stable_ = true;
  bool is_plain_array_ = false;  // Its neighbours by id differ only in their elements kind.
  uint8_t in_object_count_ = 0;
  uint16_t out_of_line_count_ = 0;
  uint8_t in_object_capacity_ = 0;  // These three are kept by the root.
  uint8_t most_in_object_used_ = 0;
  uint8_t instances_to_measure_ = 0;
  Shape* only_transition_ = nullptr;  // Transitions are weak. Any further ones are in `tables_`.
  Tables* tables_ = nullptr;
  LazyAssumption field_type_assumption_;
  LazyAssumption field_constant_assumption_;
  LazyAssumption stability_;
};

// From shape id to shape. Holds its shapes weakly; every cache is pruned before an id is used again.
class ShapeTable {
 public:
  Shape* operator[](ShapeId id) const { return shapes_[static_cast<uint32_t>(id)]; }
  // During `prune` calls: whether that shape survives the collection.
  bool is_live(ShapeId id) const { return id < ShapeId::FirstObject || ((*this)[id] && (*this)[id]->is_marked()); }
  ShapeId add(Shape* shape);
  void prune();

  bool wants_consecutive_ids = false;

 private:
  std::vector<Shape*> shapes_ = std::vector<Shape*>(static_cast<uint32_t>(ShapeId::FirstObject));
  std::vector<ShapeId> free_ids_;
};

}  // namespace hunch
