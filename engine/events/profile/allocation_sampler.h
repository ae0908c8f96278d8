// engine/events/profile/allocation_sampler.h: notes where every so many bytes are allocated, and what becomes of them.
//
// Cells come from runs, one for each size, and only the first cell of a run is seen. So a run is cut short where the
// next sample of its size is due. A sample stands for the bytes of that size since the one before.
#pragma once

#include "engine/events/profile/profiler.h"
#include "engine/events/profile/random_gaps.h"

namespace hunch {

class AllocationSampler : private RootSet {
 public:
  AllocationSampler(Vm& vm, Profiler& profiler) : RootSet(vm.heap), vm_(vm), profiler_(profiler) {}

  // As WorkObserver has them.
  size_t limit_run(size_t cell_size, size_t bytes);
  void allocating(void* cell, size_t bytes);

  void summarize(event::Profile& profile);

 private:
  struct SizeClass {
    int64_t cells_until_sample = 0;
    uint64_t bytes_since_sample = 0;
    size_t bytes_since_collection = 0;
    uint64_t due_bytes = 0;  // If it is not 0, the run in hand starts with a sample, which stands for that many.
  };
  struct Watched {
    size_t index;
    Cell* cell;
    bool is_large;
  };

  int64_t mean_gap() const;
  void take_sample(void* cell, uint64_t bytes, bool is_large);
  uint64_t collections() const;
  void name_cells();
  void note_survivors();
  void trace(Tracer& tracer) override;
  // After a full collection, the memory of dead cells may go back to the system.
  void prune() override { note_survivors(); }

  Vm& vm_;
  Profiler& profiler_;
  RandomGaps gaps_;
  std::vector<SizeClass> size_classes_{Block::largest_small_cell / Block::granule + 1};  // By size in granules.
  uint64_t large_bytes_since_sample_ = 0;
  int64_t large_bytes_until_sample_ = 0;
  uint64_t total_bytes_ = 0;
  std::vector<event::Profile::Allocation> samples_;

  // No collection has begun since these were allocated, so they can still be read.
  std::vector<Watched> unnamed_;
  // One has begun since, when there had been that many. Only their marks can be read.
  std::vector<Watched> named_;
  uint64_t collections_before_ = 0;
};

}  // namespace hunch
