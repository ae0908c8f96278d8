// interpreter/probe.h: finds an inline cache's entry for a shape, and counts the hit.
#pragma once

#include "feedback/cache_hits.h"
#include "feedback/cache_state.h"
#include "interpreter/handlers.h"

// The Define and Private instructions have the operands of Get or Set, and their slot says what to do.
#define SAME_HANDLER(name, as)                                   \
  static_assert(sizeof(bytecode::name) == sizeof(bytecode::as)); \
  HANDLER(name) { CONTINUE_WITH(handle_##as); }

namespace hunch {

// In a monomorphic slot.
[[gnu::always_inline]] inline bool has_first_shape(const PropertySlot& slot, Value object) {
  return object.is_cell_or_hole() && object.as_cell()->shape_id() == slot.first.shape;
}

// Null on a miss. Which of several shapes comes next is hard to predict, so the entry is chosen without a branch.
[[gnu::always_inline]] inline CacheEntry* probe(PropertySlot& slot, Value object) {
  if (!object.is_cell_or_hole()) [[unlikely]]
    return nullptr;
  ShapeId shape = object.as_cell()->shape_id();
  CacheEntry* entry = &slot.first;
  if (CacheEntry* more = slot.more) {
    entry = __builtin_unpredictable(more[0].shape == shape) ? &more[0] : entry;
    entry = __builtin_unpredictable(more[1].shape == shape) ? &more[1] : entry;
    entry = __builtin_unpredictable(more[2].shape == shape) ? &more[2] : entry;
  }
  if (entry->shape != shape) [[unlikely]]
    return nullptr;
  entry->hits++;
  return entry;
}

// For a megamorphic slot. Null on a miss, and for an access that someone may want to hear of.
[[gnu::always_inline]] inline const Handler* probe_stub_cache(FeedbackVector& vector, PropertySlot& slot, Value object,
                                                              PropertyKey key, Access access) {
  if (!object.is_cell_or_hole() || is_reported_access(slot.megamorphic_hits + 1)) [[unlikely]]
    return nullptr;
  const Handler* handler = vector.stub_cache.find(object.as_cell()->shape_id(), key, access);
  if (handler) [[likely]]
    slot.megamorphic_hits++;
  return handler;
}

}  // namespace hunch
