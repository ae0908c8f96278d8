// feedback/stub_cache.h: the handlers that all megamorphic sites of a realm share, by shape and name.
// A new entry simply replaces the one in its place. A full collection empties the cache, as it may free shape ids.
#pragma once

#include <cstdlib>
#include <cstring>
#include <utility>

#include "feedback/handler.h"

namespace hunch {

class StubCache : public CustomCell {
 public:
  struct Entry {
    uint64_t tag;  // See `tag_of`.
    PropertyKey key;
    Handler handler;
    uint64_t padding;  // Optimized code finds an entry with one shift.
  };
  static constexpr uint32_t size = 8192;

  static uint64_t tag_of(ShapeId shape, Access access) {
    return static_cast<uint32_t>(shape) | uint64_t{static_cast<uint8_t>(access)} << 32;
  }
  // An entry's index is this plus the shape id, so the shapes at one site do not collide.
  static uint32_t base_index(PropertyKey key, Access access) {
    return key.hash() + static_cast<uint8_t>(access) * 1021;
  }

  ~StubCache() { std::free(entries_); }

  Entry* entries() const { return entries_; }
  const Handler* find(ShapeId shape, PropertyKey key, Access access) const {
    const Entry& entry = place_for(shape, key, access);
    return entry.tag == tag_of(shape, access) && entry.key == key ? &entry.handler : nullptr;
  }
  void add(ShapeId shape, PropertyKey key, Access access, Handler handler) {
    place_for(shape, key, access) = {tag_of(shape, access), key, handler, 0};
    if (handler.is_object()) heap().tenure(handler.object());  // So that minor collections need not look here.
    is_empty_ = false;
  }

  void trace(Tracer& tracer) { tracer.visit(no_global); }
  void prune() {
    if (!std::exchange(is_empty_, true)) std::memset(static_cast<void*>(entries_), 0, size * sizeof(Entry));
  }
  void set_up(Realm& realm) {
    no_global.set(this, realm.heap.make<PropertyCell>(Value::hole(), Attributes::none(), BreakReason::GlobalChanged));
  }

  HeapField<PropertyCell*> no_global;  // What a GlobalSlot holds when it can cache nothing.

 private:
  Entry& place_for(ShapeId shape, PropertyKey key, Access access) const {
    return entries_[(base_index(key, access) + static_cast<uint32_t>(shape)) % size];
  }

  Entry* const entries_ = static_cast<Entry*>(std::calloc(size, sizeof(Entry)));
  bool is_empty_ = true;
};

}  // namespace hunch
