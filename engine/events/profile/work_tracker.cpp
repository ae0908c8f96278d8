// engine/events/profile/work_tracker.cpp: samples by size, so that work is seen as often as it has elements.
#include "engine/events/profile/work_tracker.h"

#include "engine/events/profile/builtin_names.h"

namespace hunch {

WorkTracker::WorkTracker(Vm& vm, const EventStream& stream, Catalog& catalog, Profiler& profiler)
    : vm_(vm),
      stream_(stream),
      catalog_(catalog),
      profiler_(profiler),
      allocations_(vm, profiler),
      patterns_(vm, profiler.sampler()) {
  vm.state<CurrentActivity>().work_observer = this;
}

WorkTracker::~WorkTracker() { vm_.state<CurrentActivity>().work_observer = nullptr; }

// Gives whether it has been noted lately.
bool WorkTracker::note_data(Meter& meter, const void* data) {
  uint64_t collections = vm_.heap.statistics().minor_collections + vm_.heap.statistics().full_collections;
  if (collections != meter.collections) meter.recent_data.fill(nullptr);
  meter.collections = collections;
  const void*& recent = meter.recent_data[reinterpret_cast<uintptr_t>(data) % meter.recent_data.size()];
  return std::exchange(recent, data) == data;
}

void WorkTracker::did_work(Work work, size_t size, const void* data) {
  // The gap grows with the total, so the number of samples grows only with its logarithm.
  constexpr int64_t gaps_in_the_total = 200;
  Meter& meter = meters_[raw(work)];
  bool is_repeat = data && note_data(meter, data);
  meter.total += static_cast<int64_t>(size);
  meter.until_sample -= static_cast<int64_t>(size);
  if (meter.until_sample > 0) return;

  ActivityScope activity(vm_, Activity::Recording);
  uint64_t weight = meter.total - meter.total_at_last_sample;
  samples_.push_back({work, profiler_.current_frame(), size, weight, is_repeat});
  meter.total_at_last_sample = meter.total;
  meter.until_sample = gaps_.next(meter.total / gaps_in_the_total + 1);
}

void WorkTracker::replacing_function(Object& holder, PropertyKey key, Value function, Value value) {
  auto* original = function.try_as<Closure>();
  auto* replacement = value.try_as<Closure>();
  bool was_builtin = original ? is_builtin(*original->info()) : function.is(CellKind::NativeFunction);
  if (!was_builtin || !replacement || is_builtin(*replacement->info())) return;
  ActivityScope activity(vm_, Activity::Recording);
  StackFrame site = catalog_.current_site();
  if (!site.function || !replacing_sites_.emplace(catalog_.id_of(*site.function), site.offset, key.to_utf8()).second)
    return;
  stream_.send(event::Replace{.at = catalog_.locate(site),
                              .builtin = full_name_of_property(site.function->realm, holder, key),
                              .replacement = catalog_.locate(*replacement->info())});
}

void WorkTracker::summarize(event::Profile& profile) {
  profile.work = samples_;
  allocations_.summarize(profile);
  patterns_.summarize(profile);
}

}  // namespace hunch
