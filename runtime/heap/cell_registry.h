// runtime/heap/cell_registry.h: at most one CustomCell of each type, found by the type.
#pragma once

#include <vector>

#include "runtime/heap/tracer.h"

namespace hunch {

class CellRegistry {
 public:
  // Null if there is none.
  template <class T>
  T* find() {
    CustomCell*& recent = recent_[reinterpret_cast<uintptr_t>(&class_of<T>) * 0x9E37'79B9'7F4A'7C15 >> 58];
    if (!recent || recent->custom_class != &class_of<T>) [[unlikely]]
      recent = search(&class_of<T>);
    return static_cast<T*>(recent);
  }
  void add(CustomCell* cell) { cells_.push_back(cell); }
  void trace(Tracer& tracer) const { tracer.visit_range(cells_); }

 private:
  [[gnu::noinline]] CustomCell* search(const CellClass* type) const {
    for (CustomCell* cell : cells_) {
      if (cell->custom_class == type) return cell;
    }
    return nullptr;
  }

  std::vector<CustomCell*> cells_;
  CustomCell* recent_[64] = {};
};

}  // namespace hunch
