// runtime/heap/heap.h: allocates cells, and decides when to collect them.
//
// Cells never move. The collector finds pointers in registers, on both stacks and in rooted containers by itself,
// interior pointers included, so C++ and generated code hold plain pointers. Only `malloc` memory is hidden from it:
// keep values there in a RootedVector, or in a cell whose `trace` visits them.
// Invariant: fresh memory is zero, and allocation never fails. Past the heap limit the script is told to stop.
#pragma once

#include <memory>
#include <new>
#include <span>
#include <vector>

#include "runtime/heap/large_mappings.h"
#include "runtime/heap/tracer.h"

namespace hunch {

class ChunkSupply;
class Collector;
class GradualMarker;
class HeapVerifier;
class RootSet;

enum class Collection : uint8_t { Minor, Full };

struct HeapStatistics {
  uint64_t minor_collections = 0;
  uint64_t full_collections = 0;
  uint64_t nanoseconds = 0;
  size_t peak_bytes = 0;
};

class Heap {
 public:
  // Hands out the cells of one size class by bumping a pointer through a run of free ones. Generated code does too.
  struct Run {
    char* cursor = nullptr;
    char* limit = nullptr;
  };
  static constexpr size_t largest_exact_size = 256;  // Up to here, every multiple of the granule is a size class.
  static constexpr size_t size_class_count = 37;
  static constexpr size_t round_size(size_t bytes) { return (bytes + Block::granule - 1) & ~(Block::granule - 1); }

  // What one collection does. All but the last are minor ones.
  enum class Plan : uint8_t {
    Minor,
    KeepAll,  // Makes every young cell old, without tracing any.
    // These come before and after the steps of a GradualMarker.
    StartMarking,
    TryToFinishMarking,
    FinishMarking,
    Full,
  };

  explicit Heap(Vm& vm);
  Heap(const Heap&) = delete;
  ~Heap();

  template <class T, class... Parameters>
  T* make(Parameters&&... parameters) {
    return make_sized<T>(sizeof(T), static_cast<Parameters&&>(parameters)...);
  }
  // For a cell with data after its fields.
  template <class T, class... Parameters>
  T* make_sized(size_t bytes, Parameters&&... parameters) {
    static_assert(!__is_polymorphic(T), "a table of virtual functions would come before the header");
    T* cell = new (allocate(bytes)) T(static_cast<Parameters&&>(parameters)...);
    if constexpr (requires { cell->custom_class; }) {
      cell->custom_class = &class_of<T>;
    } else {
      HUNCH_ASSERT(classes_by_kind[static_cast<size_t>(cell->kind())] == &class_of<T>);
    }
    if constexpr (!__is_trivially_destructible(T)) register_destructor(cell);
    return cell;
  }

  // Whether that much more fits under the heap limit, after a collection if need be. Ask before a large allocation.
  bool has_room_for(size_t bytes);
  // Counts memory outside the heap that a cell owns, such as a buffer's bytes. Neither collects at once.
  void add_external(size_t bytes);
  void remove_external(size_t bytes) { external_bytes_ -= bytes; }

  // Makes a cell old at once, so that a table may refer to it weakly without taking part in minor collections.
  void tenure(Cell* cell);
  // The barrier for one slot. A cell of many slots has only that one traced again.
  // It is given what was stored, as reading that back would wait for the slot to reach the cache.
  static void write_barrier(Cell* owner, Value* slot, Value stored) {
    if (owner->gc_state_ == GcState::Old && stored.is_cell()) [[unlikely]]
      remember_slot(owner, slot, stored);
  }
  [[clang::preserve_most]] static void remember_slot(Cell* owner, Value* slot, Value stored);

  // Then the moment at which a full collection ends depends on timing.
  bool may_mark_in_background = true;

  void collect(Collection collection);
  void collect_and_release_memory();
  // Those that are alive, which a full collection finds out first.
  std::vector<Cell*> list_cells();
  void set_limit(size_t bytes) { limit_bytes_ = bytes; }
  size_t limit() const { return limit_bytes_; }
  // From now on each collection checks the heap first, and a fault is an internal error.
  void start_verifying();
  void set_stress_interval(uint32_t allocations);
  size_t used_bytes() const { return old_bytes_ + young_bytes_ + external_bytes_; }
  const HeapStatistics& statistics() const { return statistics_; }
  // Destroys every cell. The VM calls it while the things that destructors use still exist.
  void destroy_cells();

  Run& run_for(size_t bytes) { return runs_[round_size(bytes) / Block::granule]; }
  void* allocate(size_t bytes) {
    if (bytes > largest_exact_size) return allocate_slow(bytes);
    Run& run = run_for(bytes);
    char* cell = run.cursor;
    if (cell == run.limit) [[unlikely]]
      return allocate_slow(bytes);
    run.cursor = cell + round_size(bytes);
    return cell;
  }
  void* allocate_slow(size_t bytes);

 private:
  friend class Cell;
  friend class Collector;
  friend class GradualMarker;
  friend class HeapVerifier;
  friend class Marker;
  friend class RootSet;

  static constexpr size_t smallest_nursery = 4 << 20;
  static constexpr size_t largest_nursery = 32 << 20;
  static constexpr size_t smallest_full_threshold = 24 << 20;

  struct SizeClass {
    Block* current = nullptr;
    std::vector<Block*> available;  // Blocks with free cells.
  };

  // The live cell that `address` lies in, or null.
  Cell* find_live_cell(uintptr_t address) const;
  void register_destructor(Cell* cell);
  template <class Visit>
  void for_each_block(Visit visit) {
    for (Block* block : blocks_) visit(*block);
    for (Block* block : large_blocks_) visit(*block);
  }
  void forget_changes();
  void trace_exact_roots(Tracer& tracer);
  void refill(size_t size_class);
  bool claim_next_run(Block& block, Run& run);
  Block* take_block(size_t size_class);
  void* allocate_large(size_t bytes);
  void free_large(Block* block);

  // pacing.cpp
  void collect_if_due();
  size_t old_and_external_bytes() const;
  Plan choose_plan(bool is_stressed) const;
  Plan choose_minor_plan(uint64_t stress_round) const;
  void run_collector(Plan plan);
  size_t growth_during_marking() const;
  bool mark_for_a_moment(bool is_stressed);
  void plan_next_full_collection(size_t recently_promoted);
  void resize_nursery(size_t survived, size_t root_count);
  size_t idle_bytes_in_resting_blocks() const;
  bool review_broken_blocks();
  void begin_next_nursery();

  Run runs_[size_class_count];
  Vm& vm_;
  SizeClass size_classes_[size_class_count];

  std::vector<char*> chunks_;  // Sorted. Each is cut into blocks.
  char* fresh_cursor_ = nullptr;
  char* fresh_limit_ = nullptr;
  std::vector<Block*> empty_blocks_;
  std::vector<Block*> blocks_;        // Every small block in use, as of the last full collection, and newer ones.
  std::vector<Block*> young_blocks_;  // Those allocated into since the last collection.
  std::vector<Block*> large_blocks_;
  const std::unique_ptr<ChunkSupply> chunk_supply_;
  LargeMappings large_mappings_;

  std::vector<Cell*> remembered_cells_;
  std::vector<Value*> remembered_slots_;
  std::vector<Cell*> destructible_;  // The old ones come first.
  size_t old_destructible_count_ = 0;
  RootSet* root_sets_ = nullptr;

  size_t young_bytes_ = 0;
  size_t young_external_bytes_ = 0;
  size_t old_bytes_ = 0;
  size_t external_bytes_ = 0;
  size_t live_after_full_ = 0;
  size_t bytes_since_full_ = 0;  // That have been allocated.
  size_t runs_since_full_ = 0;
  size_t nursery_bytes_ = smallest_nursery;
  size_t full_threshold_bytes_ = smallest_full_threshold;
  double survival_rate_ = 0;           // In the last minor collection.
  size_t bytes_to_keep_untraced_ = 0;  // Before that is measured again.
  size_t old_at_start_of_marking_ = 0;
  size_t bytes_at_last_step_ = 0;                  // Young ones.
  std::unique_ptr<GradualMarker> gradual_marker_;  // Null unless a full collection is under way.
  size_t limit_bytes_ = size_t{4} << 30;
  uint32_t stress_interval_ = 0;
  uint64_t stress_count_ = 0;
  HeapStatistics statistics_;
  std::unique_ptr<HeapVerifier> verifier_;  // Null unless it is verifying.
};

// References outside the heap. They are traced for as long as this object exists.
class RootSet {
 public:
  explicit RootSet(Heap& heap);
  RootSet(const RootSet& other) : RootSet(other.heap_) {}
  RootSet& operator=(const RootSet&) { return *this; }
  virtual ~RootSet();

  struct Words {
    const void* begin = nullptr;
    const void* end = nullptr;
  };
  virtual Words conservative_roots() const { return {}; }
  virtual void trace(Tracer&) {}
  // After a full collection's marking: drop weak references to unmarked cells.
  virtual void prune() {}

 private:
  friend class Collector;
  friend class Heap;
  Heap& heap_;
  RootSet* previous_ = nullptr;
  RootSet* next_;
};

// A vector that keeps alive whatever its elements point to: values, keys, cells, or structs of them.
// Every collection scans all of it, so a list that can grow very long belongs in an Array.
template <class T>
class RootedVector : public std::vector<T>, private RootSet {
 public:
  explicit RootedVector(Heap& heap) : RootSet(heap) {}

 private:
  Words conservative_roots() const override { return {this->data(), this->data() + this->size()}; }
};

}  // namespace hunch
