// runtime/tiers.h: what the runtime asks of the folders that come after it, and what it tells them.
#pragma once

#include <vector>

#include "frontend/bytecode/operands.h"
#include "runtime/objects/function.h"

namespace hunch {

// One running JavaScript function, whichever tier runs it and whether or not it was inlined.
struct StackFrame {
  FunctionInfo* function = nullptr;
  BytecodeOffset offset{};
};

class Tiers {
 public:
  // Innermost first, without the frames of builtins.
  virtual std::vector<StackFrame> capture_stack(size_t limit) = 0;
  // An assumption on which `code` depends has broken.
  virtual void invalidate(Cell* code, BreakReason reason) = 0;
  // Another thread has asked for attention with Interrupt::Service.
  virtual void service_interrupt() = 0;

 protected:
  ~Tiers() = default;
};

// Hears of the changes that explain slow code. The position is the top of the stack.
class ShapeObserver {
 public:
  virtual void shape_created(Shape& shape) = 0;
  // `key` is the property that was deleted, or that was one too many.
  virtual void became_dictionary(Object& object, Shape& from, Shape& to, PropertyKey key, bool was_deleted) = 0;
  virtual void elements_changed(Object& object, Shape& from, Shape& to) = 0;
  virtual void prototype_replaced(Object& object, Shape& from, Shape& to) = 0;
  virtual void field_widened(Shape& field, FieldType from, FieldType to) = 0;

 protected:
  ~ShapeObserver() = default;
};

}  // namespace hunch
