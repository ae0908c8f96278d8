#include "engine/api/shared_memory.h"

#include <algorithm>

#include "engine/api/core.h"

namespace hunch::v1::detail {

constexpr size_t bytes_between_collections = 16 << 20;

struct SharedMemory::Keeper : HostData {
  Keeper(Core& core, std::shared_ptr<void> owner, size_t bytes) : HostData(core, std::move(owner)), bytes(bytes) {
    core.shared_memory.held_bytes_ += bytes;
  }
  ~Keeper() { core.shared_memory.held_bytes_ -= bytes; }

  const size_t bytes;
};

Cell* SharedMemory::keep(Core& core, std::shared_ptr<void> owner, size_t bytes) {
  Heap& heap = core.runtime().vm().heap;
  collect_if_due(heap);
  size_t owned_bytes = owner.use_count() > 0 ? bytes : 0;
  return heap.make<Keeper>(core, std::move(owner), owned_bytes);
}

void SharedMemory::collect_if_due(Heap& heap) {
  // Other collections may have released some since.
  held_after_collection_ = std::min(held_after_collection_, held_bytes_);
  held_after_full_collection_ = std::min(held_after_full_collection_, held_bytes_);
  if (held_bytes_ < held_after_collection_ + bytes_between_collections) return;

  heap.collect(Collection::Minor);
  // A full collection takes time in proportion to the heap, so it waits until it might free as much.
  size_t growth = std::max({bytes_between_collections, held_after_full_collection_ / 2, heap.used_bytes()});
  if (held_bytes_ >= held_after_full_collection_ + growth) {
    heap.collect(Collection::Full);
    held_after_full_collection_ = held_bytes_;
  }
  held_after_collection_ = held_bytes_;
}

}  // namespace hunch::v1::detail
