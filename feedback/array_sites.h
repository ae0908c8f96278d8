// feedback/array_sites.h: what the arrays from each `new Array()` or `new Array(length)` come to hold.
// As from a literal, the next one starts with that kind, so it need not be converted, and its users see one shape.
#pragma once

#include "feedback/feedback_vector.h"

namespace hunch {

// `array` is new and has no elements yet. Gives the array to use in its place.
Array* adapt_to_site(FeedbackVector& vector, const CallSlot& slot, Array* array);
// A packed kind.
ElementsKind expected_elements_kind(Vm& vm, const CallSlot& slot);

}  // namespace hunch
