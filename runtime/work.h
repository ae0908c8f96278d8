// runtime/work.h: tells a recorder how much work the program's data causes: elements visited, bytes allocated.
// Invariant: an observer runs no JavaScript, allocates no cell and changes no result. Without one, a note is one test.
#pragma once

#include "runtime/activity.h"
#include "runtime/work_kind.h"

namespace hunch {

class RegExpPattern;

// The position of each call is the top of the stack.
class WorkObserver {
 public:
  // `data` is only compared, to tell whether the same elements are gone through again. It may be null.
  virtual void did_work(Work work, size_t size, const void* data) = 0;

  // The heap has a free run of `bytes`. Gives how many of them it may hand out before it has to ask again.
  virtual size_t limit_run(size_t cell_size, size_t bytes) = 0;
  // This cell is large, or the first of a run. It has not been constructed yet.
  virtual void allocating(void* cell, size_t bytes) = 0;

  struct Match {
    RegExpPattern& pattern;
    String& subject;
    uint32_t position;
    bool is_sticky;
  };
  virtual void begin_match(const Match& match) = 0;
  // `end` is where the match ended, or the subject's length.
  virtual void end_match(const Match& match, uint32_t end) = 0;

  // A property of a prototype, a constructor or the global object holds a function, and is about to get `value`.
  virtual void replacing_function(Object& holder, PropertyKey key, Value function, Value value) = 0;

 protected:
  ~WorkObserver() = default;
};

// Null unless the run is recorded. Shapes are then observed too, which is quicker to find out.
inline WorkObserver* work_observer_of(Vm& vm) {
  if (!vm.shape_observer) [[likely]]
    return nullptr;
  return vm.state<CurrentActivity>().work_observer;
}

inline void note_occurrence(Vm& vm, Work work) {
  if (WorkObserver* observer = work_observer_of(vm)) observer->did_work(work, 1, nullptr);
}

inline void note_work(Vm& vm, Work work, size_t size, const void* data) {
  if (size < fewest_reported_elements) [[likely]]
    return;
  if (WorkObserver* observer = work_observer_of(vm)) observer->did_work(work, size, data);
}

}  // namespace hunch
