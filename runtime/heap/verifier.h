// runtime/heap/verifier.h: checks, before a collection, what the collector is about to rely on.
//
// Every reference in a cell is to the start of a live cell, and one from an old cell to a young one is remembered.
// Young and remembered cells are checked each time. The other old cells are too while they are few, and otherwise
// often enough that the cost stays in proportion to what the program allocates.
// Invariant: it changes nothing in the heap, so a program runs into the same collections with it as without.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <string>

#include "runtime/heap/heap.h"

namespace hunch {

class HeapVerifier {
 public:
  explicit HeapVerifier(Heap& heap) : heap_(heap) {}

  // A fault ends the process with an internal error.
  void check_before(Collection collection);
  // After gradual marking: no marked cell may refer to one that is not.
  void check_marks_are_complete();

 private:
  // Asks a cell for the references that a collection would follow.
  class ReferenceLister : private Tracer {
   public:
    ReferenceLister() { is_listing_ = true; }
    // Valid until the next call.
    std::span<Cell* const> list(Cell* cell, const CellClass& type, Collection collection);
  };

  // What each old cell referred to at one collection.
  struct Edges {
    struct Range {
      size_t first;
      size_t count;
    };
    std::vector<Cell*> targets;
    boost::unordered_flat_map<Cell*, Range> by_owner;
  };

  template <class Visit>
  void for_each_old_cell(Visit visit);
  void check_new_edges(const Edges& earlier);
  bool are_old_cells_due(Collection collection) const;
  void check_young_cells(Block& block, Collection collection);
  void check_old_cells(Block& block, Collection collection);
  void check_cell(Cell* cell, Collection collection);
  void check_references(Cell* owner, Collection collection);
  void check_remembered_slots(Cell* owner, std::vector<Cell*> targets) const;
  std::string describe(Cell* cell) const;
  [[noreturn]] void fail(const char* fault, Cell* owner, Cell* target, const std::string& target_description) const;

  Heap& heap_;
  ReferenceLister lister_;
  Edges edges_;                           // Empty unless the last collection listed them.
  std::vector<Value*> remembered_slots_;  // Sorted, each once.
  size_t bytes_since_old_check_ = 0;      // That have been allocated.
};

}  // namespace hunch
