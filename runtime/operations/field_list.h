// runtime/operations/field_list.h: the enumerable fields of a shared shape, worked out once for all of its objects.
// It makes Object.keys, Object.assign and spreading as cheap as copying slots.
#pragma once

#include "runtime/realm.h"

namespace hunch {

class FieldList : public CustomCell {
 public:
  // Null unless `object` is a plain object whose enumerable properties are all data fields with string keys.
  static FieldList* of(Vm& vm, Object* object);
  FieldList(Shape* shape, std::span<Shape* const> fields);

  std::span<Shape* const> fields() const { return {steps(), word_}; }

  enum class CopyMode : uint8_t { Define, Assign };
  // Copies the fields from `source`, whose list this is. Does nothing and returns false if `target` could observe it.
  bool copy(Object* source, Object* target, CopyMode mode);

  void trace(Tracer& tracer);

 private:
  static FieldList* create(Vm& vm, Shape* shape);
  // The fields, and then the field of the target that each went to in the last copy.
  Shape** steps() const { return reinterpret_cast<Shape**>(const_cast<FieldList*>(this) + 1); }
  bool can_copy_to(Object* target, CopyMode mode);
  void repeat_last_copy(Object* source, Object* target);

  Shape* const shape_;
  bool is_plain_ = true;
  HeapField<Shape*> last_target_;
  HeapField<Assumption*> last_target_chain_;  // Null if the last copy did not depend on the prototypes.
};

}  // namespace hunch
