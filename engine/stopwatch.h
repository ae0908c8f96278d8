// engine/stopwatch.h: the time since it was made. Safe in a signal handler.
#pragma once

#include <ctime>

namespace hunch {

class Stopwatch {
 public:
  Stopwatch() = default;
  // Counts only while the calling thread runs, so a busy machine does not inflate it.
  static Stopwatch of_this_thread() { return Stopwatch(CLOCK_THREAD_CPUTIME_ID); }

  double milliseconds() const { return now() - start_; }

 private:
  explicit Stopwatch(clockid_t clock) : clock_(clock) {}
  double now() const {
    timespec time{};
    clock_gettime(clock_, &time);
    return static_cast<double>(time.tv_sec) * 1e3 + static_cast<double>(time.tv_nsec) / 1e6;
  }

  clockid_t clock_ = CLOCK_MONOTONIC;
  double start_ = now();
};

}  // namespace hunch
