// engine/alarm.h: a thread that tells a VM's script to stop when its time is up.
#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>

namespace hunch {

class Vm;

class Alarm {
 public:
  using Seconds = std::chrono::duration<double>;

  // Throws std::system_error if there is no thread to be had.
  Alarm(Vm& vm, Seconds timeout);

  // Both are cheap enough to go round every call into the engine. After `cancel`, no new interrupt is requested.
  void start();
  void cancel();

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr Clock::time_point never = Clock::time_point::max();
  void watch(const std::stop_token& stop);

  Vm& vm_;
  const Clock::duration timeout_;
  std::mutex mutex_;
  std::condition_variable_any wakeup_;
  Clock::time_point deadline_ = never;
  bool is_asleep_ = false;  // With no time set. Otherwise the thread wakes no later than `deadline_` by itself.
  std::jthread thread_;
};

}  // namespace hunch
