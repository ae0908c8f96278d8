// engine/tiering.h: answers the runtime's and the interpreter's questions about the tiers.
#pragma once

#include "engine/options.h"
#include "frontend/bytecode/function_code.h"
#include "interpreter/interpreter.h"

namespace hunch {

class Tiering final : public InterpreterClient {
 public:
  Tiering(Vm& vm, const EngineOptions&) : vm_(vm) {}

  void optimize_now(FeedbackVector&) {}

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
  void service_interrupt() override {}
  void feedback_created(FeedbackVector& vector) override { vector.budget = 1 << 20; }
  void cache_changed(FeedbackVector&, PropertySlot&, CacheState, ShapeId, PropertyKey) override {}
  void megamorphic_access(FeedbackVector&, PropertySlot&, ShapeId) override {}
  void megamorphic_call(FeedbackVector&, CallSlot&, Cell*) override {}
  void function_is_hot(FeedbackVector& vector) override { feedback_created(vector); }
  void loop_is_hot(InterpreterFrame& frame, LoopSlot&) override { feedback_created(frame.vector()); }

 private:
  Vm& vm_;
};

}  // namespace hunch
