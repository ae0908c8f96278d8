// engine/events/profile/work_tracker.h: hears of the work that the runtime does for a program, and samples it.
#pragma once

#include <array>
#include <set>

#include "engine/events/profile/allocation_sampler.h"
#include "engine/events/profile/pattern_tracker.h"

namespace hunch {

class WorkTracker final : public WorkObserver {
 public:
  WorkTracker(Vm& vm, const EventStream& stream, Catalog& catalog, Profiler& profiler);
  WorkTracker(const WorkTracker&) = delete;
  ~WorkTracker();

  void summarize(event::Profile& profile);

  void did_work(Work work, size_t size, const void* data) override;
  size_t limit_run(size_t cell_size, size_t bytes) override { return allocations_.limit_run(cell_size, bytes); }
  void allocating(void* cell, size_t bytes) override { allocations_.allocating(cell, bytes); }
  void begin_match(const Match& match) override { patterns_.begin_match(match); }
  void end_match(const Match& match, uint32_t end) override { patterns_.end_match(match, end); }
  void replacing_function(Object& holder, PropertyKey key, Value function, Value value) override;

 private:
  // Of one kind of work, in its own units.
  struct Meter {
    int64_t total = 0;
    int64_t total_at_last_sample = 0;
    int64_t until_sample = 0;
    std::array<const void*, 61> recent_data{};  // Only compared. A prime number of them, as addresses are aligned.
    uint64_t collections = 0;                   // When those were noted. After another, an address may mean other data.
  };

  bool note_data(Meter& meter, const void* data);

  Vm& vm_;
  const EventStream& stream_;
  Catalog& catalog_;
  Profiler& profiler_;
  AllocationSampler allocations_;
  PatternTracker patterns_;
  RandomGaps gaps_;
  std::array<Meter, std::size(work_names)> meters_;
  std::vector<event::Profile::WorkSample> samples_;
  std::set<std::tuple<FunctionId, BytecodeOffset, std::string>> replacing_sites_;
};

}  // namespace hunch
