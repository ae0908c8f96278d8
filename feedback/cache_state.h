// feedback/cache_state.h: the state machine of an inline cache.
#pragma once

#include "feedback/feedback_vector.h"
#include "feedback/stub_cache.h"

namespace hunch {

inline constexpr uint32_t always_reported_accesses = 64;
inline constexpr uint32_t access_report_period = 1021;  // On average.

// Which accesses at a megamorphic site an observer hears of: the first few, and then a sample.
inline bool is_reported_access(uint32_t number) {
  // Multiplying scatters the sample, so that it does not fall in step with a loop over the shapes.
  return number <= always_reported_accesses || number * 0x9E37'79B1 < UINT32_MAX / access_report_period;
}

// Counts an access at a megamorphic site.
inline void note_megamorphic_access(FeedbackVector& vector, PropertySlot& slot, ShapeId shape) {
  if (!is_reported_access(++slot.megamorphic_hits)) [[likely]]
    return;
  FeedbackClient& client = FeedbackClient::of(vector.realm.vm);
  if (client.observes_megamorphic_sites) client.megamorphic_access(vector, slot, shape);
}

// The cached handler for the name `key`, from the slot or from the stub cache, or null.
inline const Handler* find_named_handler(FeedbackVector& vector, PropertySlot& slot, ShapeId shape, PropertyKey key) {
  if (slot.state == CacheState::Megamorphic) {
    note_megamorphic_access(vector, slot, shape);
    return vector.stub_cache.find(shape, key, slot.access);
  }
  CacheEntry* entry = slot.key == key && shape != ShapeId::None ? slot.find(shape) : nullptr;
  return entry ? &entry->handler : nullptr;
}

// Records that `handler` serves `shape`. `key` is empty for an index.
void update_cache(FeedbackVector& vector, PropertySlot& slot, ShapeId shape, PropertyKey key, Handler handler);

}  // namespace hunch
