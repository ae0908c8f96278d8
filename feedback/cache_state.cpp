#include "feedback/cache_state.h"

namespace hunch {

void update_cache(FeedbackVector& vector, PropertySlot& slot, ShapeId shape, PropertyKey key, Handler handler) {
  CacheState from = slot.state;
  if (shape == ShapeId::None) {
    slot.events |= PropertySlot::uncached;
    return;
  }
  if (from == CacheState::Megamorphic) {
    if (!key) return;
    vector.stub_cache.add(shape, key, slot.access, handler);
    // Optimized code counts no hit in the stub cache, so a miss is the chance to hear of a shape that comes late.
    FeedbackClient& client = FeedbackClient::of(vector.realm.vm);
    if (client.observes_megamorphic_sites && !is_reported_access(slot.megamorphic_hits))
      client.megamorphic_access(vector, slot, shape);
    return;
  }
  vector.write_barrier();
  if (from == CacheState::Uninitialized) slot.key = key;
  bool has_same_key = slot.key == key;
  if (CacheEntry* stale = has_same_key ? slot.find(shape) : nullptr) {
    stale->handler = handler;
    return;
  }

  FeedbackClient& client = FeedbackClient::of(vector.realm.vm);
  if (!has_same_key || slot.count == PropertySlot::max_entries) {
    slot.state = CacheState::Megamorphic;
    client.cache_changed(vector, slot, from, shape, key);
    delete[] std::exchange(slot.more, nullptr);
    slot.first = {};
    slot.count = 0;
    return;
  }
  if (slot.count == 1 && !slot.more) slot.more = new CacheEntry[PropertySlot::max_entries - 1]();
  slot.entry(slot.count++) = {shape, 1, handler};
  slot.sort_by_hits();
  slot.state = slot.count == 1 && from != CacheState::Polymorphic ? CacheState::Monomorphic : CacheState::Polymorphic;
  client.cache_changed(vector, slot, from, shape, key);
}

}  // namespace hunch
