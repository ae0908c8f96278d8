// runtime/heap/marker.h: marks all that the visited cells lead to, on several threads once that proves to be much.
// Invariant: JavaScript stands still meanwhile, and a cell's `trace` only reads. Whoever sets a mark traces that cell.
#pragma once

#include <unordered_map>

#include "runtime/heap/heap.h"

namespace hunch {

// The cells that a full collection has traced, and has to come back to.
struct WeakHolders {
  void note(Cell* cell, const CellClass& type) {
    if (type.prune) to_prune.push_back(cell);
    if (type.trace_ephemerons) ephemeron_tables.push_back(cell);
  }
  void add(const WeakHolders& others) {
    to_prune.insert(to_prune.end(), others.to_prune.begin(), others.to_prune.end());
    ephemeron_tables.insert(ephemeron_tables.end(), others.ephemeron_tables.begin(), others.ephemeron_tables.end());
  }

  std::vector<Cell*> to_prune;
  std::vector<Cell*> ephemeron_tables;
};

// It is the tracer that `trace_ephemerons` is given.
class Marker : public Tracer {
 public:
  enum class OnStop : uint8_t { Finish, GiveUp };  // What to do when the script is told to stop.

  Marker(Heap& heap, Collection collection, OnStop on_stop) : heap_(heap), on_stop_(on_stop) {
    is_full_ = collection == Collection::Full;
  }

  // Each cell that has been allocated in it, without tracing any.
  static void mark_all_in(Block& block);
  void trace_marked_cells(std::span<Cell* const> cells);
  bool drain();  // False if it gave up.
  // Marks the values of the weak tables' entries whose keys are alive. False if it gave up.
  bool mark_ephemerons();
  // For each entry of such a table.
  void visit_if_alive(const Cell* key, Value value) {
    if (key->is_marked()) return visit(value);
    if (lets_entries_wait_ && value.is_cell() && !value.as_cell()->is_marked()) waiting_.emplace(key, value.as_cell());
  }

  WeakHolders weak_holders;

 private:
  struct Pool;
  enum class Pass : uint8_t { FoundNothing, FoundMore, GaveUp };

  Pass pass_over_ephemerons();
  void trace_cell(Cell* cell);
  bool trace_some();
  bool should_give_up() const;
  bool drain_with_helpers(size_t count);
  void work(Pool& pool);
  void give_half(Pool& pool);
  bool take_some(Pool& pool);

  Heap& heap_;
  const OnStop on_stop_;
  bool lets_entries_wait_ = false;
  std::unordered_multimap<const Cell*, Cell*> waiting_;  // Values, by the keys that would keep them alive.
};

}  // namespace hunch
