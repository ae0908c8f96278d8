// runtime/threads/background_work.h: slices of marking that a worker does for as long as their owner lets it.
// Invariant: between `pause` and `resume` no slice runs, and each side sees all that the other has written.
#pragma once

#include <atomic>

#include "runtime/threads/workers.h"

namespace hunch {

class BackgroundWork {
 public:
  // `do_slice` returns whether there is more to do. It starts out paused.
  explicit BackgroundWork(std::function<bool()> do_slice) : do_slice_(std::move(do_slice)) {}
  ~BackgroundWork() { pause(); }

  void resume();
  void pause();
  // It also pauses by itself, when it has run out of work or can get no thread.
  bool is_paused() const { return is_paused_; }

 private:
  void ask_for_turn();
  void take_turn();

  const std::function<bool()> do_slice_;
  std::atomic<bool> is_paused_ = true;
  WorkQueue queue_{Lane::Marking};
};

}  // namespace hunch
