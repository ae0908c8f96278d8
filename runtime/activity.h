// runtime/activity.h: what the JavaScript thread is busy with, so that a sampler charges it to the right account.
#pragma once

#include "runtime/vm.h"

namespace hunch {

class WorkObserver;

enum class Activity : uint8_t { Running, RunningJobs, Parsing, Compiling, Collecting, Recording };

// The VM makes this first of all, so the collector can look it up without allocating.
struct CurrentActivity : CustomCell {
  volatile Activity value = Activity::Running;  // A signal handler reads it, and the next.
  volatile uint32_t pattern = 0;  // The observer's number for the regular expression that is running, or 0.
  WorkObserver* work_observer = nullptr;
};

class ActivityScope {
 public:
  ActivityScope(Vm& vm, Activity activity) : current_(vm.state<CurrentActivity>()), previous_(current_.value) {
    current_.value = activity;
  }
  ActivityScope(const ActivityScope&) = delete;
  ~ActivityScope() { current_.value = previous_; }

 private:
  CurrentActivity& current_;
  Activity previous_;
};

template <class Work>
auto while_parsing(Vm& vm, Work work) {
  ActivityScope scope(vm, Activity::Parsing);
  return work();
}

}  // namespace hunch
