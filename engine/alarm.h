// engine/alarm.h: tells a VM's script to stop when its time is up. One thread watches all the alarms of a process.
#pragma once

#include <chrono>
#include <memory>
#include <mutex>

namespace hunch {

class Vm;

class Alarm {
 public:
  using Seconds = std::chrono::duration<double>;

  // Throws std::system_error if there is no thread to be had.
  Alarm(Vm& vm, Seconds timeout);
  ~Alarm();

  // Both are cheap enough to go round every call into the engine. After `cancel`, no new interrupt is requested.
  void start();
  void cancel();

 private:
  class Watcher;
  using Clock = std::chrono::steady_clock;
  static constexpr Clock::time_point never = Clock::time_point::max();

  // Gives the time at which to ask again.
  Clock::time_point ring_if_due();

  Vm& vm_;
  const Clock::duration timeout_;
  const std::shared_ptr<Watcher> watcher_;
  std::mutex mutex_;
  Clock::time_point deadline_ = never;
  bool is_watched_ = false;  // The watcher will look at it no later than `deadline_`, without being told.
};

}  // namespace hunch
