// engine/api/shared_memory.h: has the owners of the host's buffers released soon after scripts are done with them.
// The bytes are the host's, so they do not count against the heap limit. But their cells are small, and would by
// themselves prompt no collection.
#pragma once

#include <memory>

#include "runtime/heap/cell.h"

namespace hunch::v1::detail {

class Core;

class SharedMemory {
 public:
  // A cell that keeps `owner` alive. It may collect first.
  Cell* keep(Core& core, std::shared_ptr<void> owner, size_t bytes);

 private:
  struct Keeper;
  void collect_if_due(Heap& heap);

  size_t held_bytes_ = 0;
  size_t held_after_collection_ = 0;
  size_t held_after_full_collection_ = 0;
};

}  // namespace hunch::v1::detail
