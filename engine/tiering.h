// engine/tiering.h: answers the runtime's and the interpreter's questions about the tiers.
#pragma once

#include "engine/options.h"
#include "engine/tier_observer.h"
#include "frontend/bytecode/function_code.h"
#include "interpreter/interpreter.h"

namespace hunch {

class Tiering final : public InterpreterClient {
 public:
  Tiering(Vm& vm, const EngineOptions&) : vm_(vm) {}

  void optimize_now(FeedbackVector&) {}
  // Before any JavaScript runs.
  void observe(TierObserver& observer) { observer_ = &observer; }

  std::vector<StackFrame> capture_stack(size_t limit) override {
    std::vector<StackFrame> stack;
    for (Frame* frame = vm_.top_frame; frame && stack.size() < limit; frame = frame->caller) {
      auto& interpreted = static_cast<InterpreterFrame&>(*frame);
      FunctionInfo& function = interpreted.vector().function;
      if (!function.outline().source->is_builtin())
        stack.push_back({&function, function.code()->offset_of(interpreted.pc())});
    }
    return stack;
  }
  void invalidate(Cell*, BreakReason) override {}
  void service_interrupt() override { observer_->service(); }
  void feedback_created(FeedbackVector& vector) override {
    vector.budget = 1 << 20;
    observer_->feedback_created(vector);
  }
  void cache_changed(FeedbackVector& vector, PropertySlot& slot, CacheState from, ShapeId shape,
                     PropertyKey key) override {
    observer_->cache_changed(vector, slot, from, shape, key);
  }
  void megamorphic_access(FeedbackVector& vector, PropertySlot& slot, ShapeId shape) override {
    observer_->megamorphic_access(vector, slot, shape);
  }
  void megamorphic_call(FeedbackVector& vector, CallSlot& slot, Cell* target) override {
    observer_->megamorphic_call(vector, slot, target);
  }
  void function_is_hot(FeedbackVector& vector) override { vector.budget = 1 << 20; }
  void loop_is_hot(InterpreterFrame& frame, LoopSlot&) override { function_is_hot(frame.vector()); }

 private:
  Vm& vm_;
  TierObserver nobody_;
  TierObserver* observer_ = &nobody_;
};

}  // namespace hunch
