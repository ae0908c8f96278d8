// runtime/heap/background_work.h: a thread that does slices of work while its owner lets it, and sleeps otherwise.
// Invariant: between `pause` and `resume` no slice runs, and each side sees all that the other has written.
#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <thread>

namespace hunch {

class BackgroundWork {
 public:
  // `do_slice` returns whether there is more to do. It starts out paused. Null if the system refuses a thread.
  static std::unique_ptr<BackgroundWork> start(std::function<bool()> do_slice);
  ~BackgroundWork();

  void resume();
  void pause();
  // It also pauses by itself, when it has run out of work.
  bool is_paused() const { return state_ == State::Paused; }

 private:
  // While it is only Called, its owner can take the work back without waiting for it to wake.
  enum class State : int { Paused, Called, Running, Stopping, Closing };

  explicit BackgroundWork(std::function<bool()> do_slice) : do_slice_(std::move(do_slice)) {}
  bool change(State from, State to) { return state_.compare_exchange_strong(from, to); }
  void announce(State state);
  void run();

  const std::function<bool()> do_slice_;
  std::atomic<State> state_ = State::Paused;
  std::thread thread_{[this] { run(); }};
};

}  // namespace hunch
