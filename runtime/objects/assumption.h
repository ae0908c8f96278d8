// runtime/objects/assumption.h: a fact that caches and optimized code rely on without testing it.
// Whoever makes the fact false has to break the assumption first. A broken one never holds again.
#pragma once

#include <vector>

#include "runtime/heap/heap.h"

namespace hunch {

#define HUNCH_BREAK_REASONS(REASON)                                                            \
  REASON(PrototypeChanged, "prototype-changed", "a prototype changed")                         \
  REASON(FieldTypeChanged, "field-type-changed", "a field took a wider type")                  \
  REASON(ConstantChanged, "constant-changed", "a property that had one value was overwritten") \
  REASON(GlobalChanged, "global-changed", "a global variable changed")                         \
  REASON(ShapeLeft, "shape-left", "an object left a shape that none had left before")          \
  REASON(SecondClosure, "second-closure", "a function that had one closure got a second")      \
  REASON(BufferDetached, "buffer-detached", "a buffer was detached or resized")

enum class BreakReason : uint8_t {
#define HUNCH_ENUMERATOR(name, ...) name,
  HUNCH_BREAK_REASONS(HUNCH_ENUMERATOR)
#undef HUNCH_ENUMERATOR
};
const char* name_of(BreakReason reason);
const char* describe(BreakReason reason);

class Assumption : public CustomCell {
 public:
  bool holds() const { return flags_ == 0; }
  // `dependent` is optimized code or another assumption, and is held weakly.
  void add_dependent(Cell* dependent);
  void invalidate(BreakReason reason);

  void trace(Tracer& tracer);
  void prune();

 private:
  std::vector<Cell*> dependents_;
};

// An assumption that is allocated only once someone relies on it.
class LazyAssumption {
 public:
  Assumption* get(Cell* owner) {
    if (!assumption_) assumption_.set(owner, owner->heap().make<Assumption>());
    return assumption_;
  }
  // The next `get` gives a new one.
  void invalidate(Cell* owner, BreakReason reason) {
    Assumption* broken = assumption_;
    if (!broken) return;
    assumption_.set(owner, nullptr);
    broken->invalidate(reason);
  }
  void trace(Tracer& tracer) const { tracer.visit(assumption_); }

 private:
  HeapField<Assumption*> assumption_;
};

}  // namespace hunch
