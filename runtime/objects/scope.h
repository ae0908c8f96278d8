// runtime/objects/scope.h: the variables of one function call or block that closures have captured.
#pragma once

#include "runtime/heap/heap.h"

namespace hunch {

class Scope : public Cell {
 public:
  static constexpr CellKind cell_kind = CellKind::Scope;
  static constexpr size_t size_for(uint32_t count) { return sizeof(Scope) + size_t{count} * sizeof(Value); }

  // Its variables are holes. The outermost scope has a null parent.
  static Scope* create(Heap& heap, Scope* parent, uint32_t count) {
    return heap.make_sized<Scope>(size_for(count), parent, count);
  }
  Scope* copy() {
    Scope* result = create(heap(), parent_, count());
    for (uint32_t i = 0; i < count(); i++) result->variables()[i] = at(i);
    return result;
  }

  uint32_t count() const { return word_; }
  Scope* parent() const { return parent_; }
  Scope* ancestor(uint32_t depth) {
    Scope* scope = this;
    for (; depth > 0; depth--) scope = scope->parent_;
    return scope;
  }
  Value at(uint32_t index) { return variables()[index]; }
  void set(uint32_t index, Value value) {
    variables()[index] = value;
    Heap::write_barrier(this, variables() + index, value);
  }

  void trace(Tracer& tracer) {
    tracer.visit(parent_);
    for (uint32_t i = 0; i < count(); i++) tracer.visit(at(i));
  }

 private:
  friend class Heap;
  friend struct Layout;
  Scope(Scope* parent, uint32_t count) : Cell(cell_kind, count), parent_(parent) {}
  Value* variables() { return reinterpret_cast<Value*>(this + 1); }

  Scope* parent_;
};

// What an importing module's variable holds: where the exporter keeps the value.
struct ImportBinding : CustomCell {
  ImportBinding(Scope* scope, uint32_t index, bool is_constant)
      : scope(scope), index(index), is_constant(is_constant) {}
  void trace(Tracer& tracer) { tracer.visit(scope); }

  Scope* const scope;
  const uint32_t index;
  const bool is_constant;  // In the sense of GetScopedConstant.
};

}  // namespace hunch
