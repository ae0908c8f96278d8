// feedback/spread_cache.h: feedback for `{...source}`: the shapes of the last plain copy that the site made.
#pragma once

#include "feedback/feedback_vector.h"

namespace hunch {

// The `detail` of the site's LiteralSlot, whose `shape` is the one with which that copy ended.
struct PlainSpread : CustomCell {
  PlainSpread(Shape* source, Shape* start) : source(source), start(start) {}
  void trace(Tracer& tracer) { tracer.visit_all(source, start); }

  HeapField<Shape*> source;
  HeapField<Shape*> start;  // Of the object that is being made.
  bool has_seen_others = false;
};

Completion<Value> spread_object(FeedbackVector& vector, LiteralSlot& slot, Object* object, Value source);

}  // namespace hunch
