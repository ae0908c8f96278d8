#include "feedback/spread_cache.h"

#include "runtime/operations/field_list.h"
#include "runtime/operations/properties.h"

namespace hunch {

static void record_plain_copy(FeedbackVector& vector, LiteralSlot& slot, Shape* source, Shape* start, Shape* end) {
  auto* last = static_cast<PlainSpread*>(slot.detail);
  if (last && last->source == source && last->start == start) [[likely]]
    return;
  if (last) {
    last->source.set(last, source);
    last->start.set(last, start);
    last->has_seen_others = true;
  } else {
    auto* first = vector.realm.heap.make<PlainSpread>(source, start);
    first->has_seen_others = slot.shape != nullptr;
    slot.detail = first;
  }
  slot.shape = end;
  vector.write_barrier();
}

static void record_other_copy(FeedbackVector& vector, LiteralSlot& slot, Shape* start) {
  if (slot.detail) static_cast<PlainSpread*>(slot.detail)->has_seen_others = true;
  if (slot.shape) return;
  slot.shape = start;  // Which says that the site has run.
  vector.write_barrier();
}

Completion<Value> spread_object(FeedbackVector& vector, LiteralSlot& slot, Object* object, Value source) {
  Shape* start = object->shape();
  FieldList* fields = source.is_object() ? FieldList::of(vector.realm.vm, source.as_object()) : nullptr;
  bool is_copied = fields && fields->copy(source.as_object(), object, FieldList::CopyMode::Define);
  if (is_copied && object->shape()->mode() == ShapeMode::Shared) {
    record_plain_copy(vector, slot, source.as_object()->shape(), start, object->shape());
  } else {
    record_other_copy(vector, slot, start);
  }
  if (!is_copied) TRY(copy_data_properties(vector.realm, object, source));
  return Value::undefined();
}

}  // namespace hunch
