// feedback/cache_state.h: the state machine of an inline cache.
#pragma once

#include "feedback/feedback_vector.h"
#include "feedback/stub_cache.h"

namespace hunch {

inline constexpr uint32_t always_reported_accesses = 64;
inline constexpr uint32_t access_report_period = 1021;  // Prime, so that it does not fall in step with a loop.

// Counts an access at a megamorphic site.
inline void note_megamorphic_access(FeedbackVector& vector, PropertySlot& slot, ShapeId shape) {
  uint32_t hits = ++slot.megamorphic_hits;
  if (hits > always_reported_accesses && hits % access_report_period != 0) [[likely]]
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
