#include "engine/alarm.h"

#include <system_error>

#include "runtime/vm.h"

namespace hunch {

constexpr Alarm::Seconds longest_timeout(1e9);  // Far from where the clock overflows.

Alarm::Alarm(Vm& vm, Seconds timeout)
    : vm_(vm), timeout_(std::chrono::ceil<Clock::duration>(std::min(timeout, longest_timeout))) {
  try {
    thread_ = std::jthread([this](const std::stop_token& stop) { watch(stop); });
  } catch (const std::system_error& error) {
    throw std::system_error(error.code(), "hunch::Engine: the system refused the thread that a timeout needs");
  }
}

void Alarm::start() {
  std::lock_guard lock(mutex_);
  deadline_ = Clock::now() + timeout_;
  if (is_asleep_) wakeup_.notify_one();
}

void Alarm::cancel() {
  std::lock_guard lock(mutex_);
  deadline_ = never;
}

void Alarm::watch(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (!stop.stop_requested()) {
    is_asleep_ = deadline_ == never;
    if (is_asleep_) {
      wakeup_.wait(lock, stop, [this] { return deadline_ != never; });
    } else if (Clock::time_point deadline = deadline_; Clock::now() < deadline) {
      wakeup_.wait_until(lock, stop, deadline, [] { return false; });
    } else {
      vm_.request_interrupt(Interrupt::Timeout);
      deadline_ = never;
    }
  }
}

}  // namespace hunch
