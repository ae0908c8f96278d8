// feedback/call_cache.h: feedback for calls, `new` and `instanceof`: one target, then one body, then several.
#pragma once

#include "feedback/call_targets.h"
#include "feedback/feedback_vector.h"

namespace hunch {

// Null unless it is a closure or a FunctionInfo.
FunctionInfo* body_of(Cell* target);
void record_new_target(FeedbackVector& vector, CallSlot& slot, Value callee);

[[gnu::always_inline]] inline void record_call(FeedbackVector& vector, CallSlot& slot, Closure* callee) {
  slot.count++;
  if (slot.target == callee || slot.target == callee->info()) [[likely]]
    return;
  if (slot.state != CallState::Several || is_sampled_call(slot.count)) record_new_target(vector, slot, callee);
}

// For any callee. Sees through `call`, `apply` and a generator's `next`.
void record_call(FeedbackVector& vector, CallSlot& slot, Value callee, Value receiver);
std::string describe_target(const CallSlot& slot);
std::string describe_function(Cell* function_or_info);

// A constructor whose Symbol.hasInstance is the standard one, for as long as `validity` holds.
struct InstanceOfCache : CustomCell {
  InstanceOfCache(Object* constructor, Assumption* validity, PropertyCell* prototype)
      : constructor(constructor), validity(validity), prototype(prototype) {}
  void trace(Tracer& tracer) {
    tracer.visit_all(constructor, validity, prototype);
    tracer.visit_range(shapes);
  }
  // Null if `instanceof` does anything more for this constructor than walk the prototype chain.
  static InstanceOfCache* create(Realm& realm, Value constructor);

  Object* const constructor;
  Assumption* const validity;
  PropertyCell* const prototype;
  Shape* shapes[4] = {};  // The first few that the left operand has had.
};

Completion<Value> instance_of(FeedbackVector& vector, CallSlot& slot, Value value, Value constructor);
// Gives the hole if it meets a proxy.
Value has_in_prototype_chain(Vm& vm, Value value, Object* prototype);

}  // namespace hunch
