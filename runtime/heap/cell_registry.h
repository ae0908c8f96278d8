// runtime/heap/cell_registry.h: at most one CustomCell of each type, found by the type.
#pragma once

#include <vector>

#include "runtime/heap/tracer.h"

namespace hunch {

class CellRegistry {
 public:
  // Null unless `search` has found it lately.
  template <class T>
  T* recent() {
    CustomCell* cell = recent_slot<T>();
    return cell && cell->custom_class == &class_of<T> ? static_cast<T*>(cell) : nullptr;
  }
  // Null if there is none.
  template <class T>
  T* search() {
    for (CustomCell* cell : cells_) {
      if (cell->custom_class == &class_of<T>) return static_cast<T*>(recent_slot<T>() = cell);
    }
    return nullptr;
  }
  void add(CustomCell* cell) { cells_.push_back(cell); }
  void trace(Tracer& tracer) const { tracer.visit_range(cells_); }

 private:
  template <class T>
  CustomCell*& recent_slot() {
    return recent_[reinterpret_cast<uintptr_t>(&class_of<T>) * 0x9E37'79B9'7F4A'7C15 >> 56];
  }

  std::vector<CustomCell*> cells_;
  CustomCell* recent_[256] = {};
};

}  // namespace hunch
