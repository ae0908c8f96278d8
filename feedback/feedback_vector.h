// feedback/feedback_vector.h: the feedback slots of one function, shared by all its closures.
// It also holds what the interpreter needs to enter the function, so that one pointer serves both.
#pragma once

#include "feedback/slots.h"
#include "runtime/tiers.h"

namespace hunch {

class StubCache;
struct JumpTable;

class FeedbackVector : public CustomCell {
 public:
  // Null before the function's first call.
  static FeedbackVector* of(const FunctionInfo& function) {
    return static_cast<FeedbackVector*>(function.feedback.get());
  }
  // Compiles the function too, if need be.
  static Completion<FeedbackVector*> create(FunctionInfo& function);
  ~FeedbackVector();

  template <SlotKind Kind>
  SlotType<Kind>::Type& operator[](Slot<Kind> slot) {
    return *reinterpret_cast<SlotType<Kind>::Type*>(reinterpret_cast<char*>(this + 1) + slot.offset);
  }
  // The instruction that owns a slot.
  BytecodeOffset site_of(const void* slot) const;
  // What the slot of the instruction at `offset` says, for people. Empty if it has none.
  std::string describe(BytecodeOffset offset);

  // By their index in the function's code. Those past the 64th share their bits with earlier ones.
  void note_entered_handler(size_t index) { entered_handlers_ |= bit_for_handler(index); }
  bool has_entered_handler(size_t index) const { return (entered_handlers_ & bit_for_handler(index)) != 0; }

  void trace(Tracer& tracer);
  void prune();

  const uint8_t* const bytecode;
  // Where a call may start if `this` is an object: after an opening CoerceThis, once that has recorded one.
  const uint8_t* start_with_object = bytecode;
  const uint16_t parameter_count;
  const uint16_t variable_end;
  const uint16_t register_count;
  const bool reads_arguments;
  const bool is_strict;
  // Calls and loop iterations take their size in bytes from the budget. When it runs out, the function is hot.
  int32_t budget = 0;
  const int32_t call_cost;
  uint32_t call_count = 0;
  const Value* const constants;
  const JumpTable* const jump_tables;
  Realm& realm;
  FunctionInfo& function;
  StubCache& stub_cache;
  HeapField<Cell*> history;  // What later folders know about the function: see deopt/function_history.h.

 private:
  friend class Heap;
  FeedbackVector(FunctionInfo& function, StubCache& stub_cache);
  template <class Visitor>
  void for_each_slot(Visitor visitor);
  void prepare_property_slot(PropertySlot& slot, const uint8_t* pc) const;
  static uint64_t bit_for_handler(size_t index) { return uint64_t{1} << (index % 64); }

  FunctionInfo::Owned* const code_owner_;  // The function may be destroyed first.
  uint64_t entered_handlers_ = 0;
};

// What feedback/ asks of the engine.
class FeedbackClient : public Tiers {
 public:
  static FeedbackClient& of(Vm& vm) { return static_cast<FeedbackClient&>(*vm.tiers); }

  // Gives it its first budget.
  virtual void feedback_created(FeedbackVector& vector) = 0;
  // `slot` has met `shape` for the first time. If it is turning megamorphic, it still has its entries.
  virtual void cache_changed(FeedbackVector& vector, PropertySlot& slot, CacheState from, ShapeId shape,
                             PropertyKey key) = 0;
  // Only called if `observes_megamorphic_sites`, and for only some of the accesses or calls.
  virtual void megamorphic_access(FeedbackVector& vector, PropertySlot& slot, ShapeId shape) = 0;
  virtual void megamorphic_call(FeedbackVector& vector, CallSlot& slot, Cell* target) = 0;

  bool observes_megamorphic_sites = false;
  bool holds_feedback_strongly = false;  // So that collections do not change what is compiled.

 protected:
  ~FeedbackClient() = default;
};

}  // namespace hunch
