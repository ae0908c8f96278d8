// feedback/property_cache.h: property accesses that use, and update, their inline cache.
// Both tiers call these for whatever they do not handle inline. A store gives undefined.
#pragma once

#include "feedback/feedback_vector.h"

namespace hunch {

// The name is the slot's, and so is the sort of access.
Completion<Value> load_named(FeedbackVector& vector, PropertySlot& slot, Value object);
Completion<Value> load_super(FeedbackVector& vector, PropertySlot& slot, Value object, Value receiver);
Completion<Value> store_named(FeedbackVector& vector, PropertySlot& slot, Value object, Value value);

Completion<Value> load_keyed(FeedbackVector& vector, PropertySlot& slot, Value object, Value key);
Completion<Value> has_keyed(FeedbackVector& vector, PropertySlot& slot, Value object, Value key);
Completion<Value> store_keyed(FeedbackVector& vector, PropertySlot& slot, Value object, Value key, Value value);

Completion<Value> load_global(FeedbackVector& vector, GlobalSlot& slot, Value name);
Completion<Value> load_global_or_undefined(FeedbackVector& vector, GlobalSlot& slot, Value name);
Completion<Value> store_global(FeedbackVector& vector, GlobalSlot& slot, Value name, Value value);

}  // namespace hunch
