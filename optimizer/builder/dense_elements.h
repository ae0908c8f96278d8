// optimizer/builder/dense_elements.h: the elements of an object that keeps them in a ValueArray.
#pragma once

#include "optimizer/builder/builder.h"

namespace hunch::ir {

enum class Absence : uint8_t { Exits, Expected };   // Of an element at the index.
enum class Widening : uint8_t { Exits, Expected };  // Of the elements' kind, by a store.

// How elements of that kind are stored. It has no owner's shapes yet.
Field describe_elements(ElementsKind kind);
// Guards that the kind can take `value`, and gives it in their representation.
Node* admit_to_elements(Emitter& out, ElementsKind kind, Node* value);

class DenseElements {
 public:
  // `object` is refined to `shapes`, of which all or none belong to arrays.
  DenseElements(Emitter& out, Node* object, const ShapeIds& shapes);

  Node* length();
  // At a hole, it jumps to `absent`, or exits if that is null.
  Node* load(Node* index_in_bounds, Label* absent = nullptr);
  void store(Node* index, Node* value, Absence absence, Widening widening);
  void append(Node* value, Widening widening) { store(nullptr, value, Absence::Expected, widening); }
  Node* remove_last();

 private:
  bool is_array() const { return shapes_->type == Type::Array; }
  ElementsKind kind_of(ShapeId id) const { return out_.vm.shapes[id]->elements_kind(); }
  bool are_all_packed() const;
  bool is_any_packed() const;
  Node* values() { return out_.load(object_, field::part_of(shapes_, field::elements)); }
  Field describe() const;
  // These are for shapes whose elements are all stored alike.
  void store_alike(Node* index, Node* value, Absence absence, Label* widen);
  void add(Node* index, Node* admitted);

  Emitter& out_;
  Node* object_;
  const Shapes* shapes_;
};

}  // namespace hunch::ir
