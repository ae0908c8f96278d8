#include "engine/alarm.h"

#include <condition_variable>
#include <map>
#include <system_error>

#include "runtime/threads/process_wide.h"
#include "runtime/threads/thread.h"
#include "runtime/vm.h"

namespace hunch {

constexpr Alarm::Seconds longest_timeout(1e9);  // Far from where the clock overflows.

// Its mutex is taken before an alarm's.
class Alarm::Watcher {
 public:
  Watcher() : thread_(Thread::start([this] { watch(); })) {
    if (thread_) return;
    throw std::system_error(EAGAIN, std::generic_category(),
                            "hunch::Engine: the system refused the thread that a timeout needs");
  }
  ~Watcher() {
    std::lock_guard lock(mutex_);
    is_closing_ = true;
    changed_.notify_one();
  }

  void add(Alarm& alarm, Clock::time_point time) {
    std::lock_guard lock(mutex_);
    auto added = visits_.emplace(time, &alarm);
    if (added == visits_.begin()) changed_.notify_one();
  }
  void remove(Alarm& alarm) {
    std::lock_guard lock(mutex_);
    std::erase_if(visits_, [&](const auto& visit) { return visit.second == &alarm; });
  }

 private:
  void watch() {
    pthread_setname_np(pthread_self(), "hunch-timeouts");
    std::unique_lock lock(mutex_);
    while (!is_closing_) {
      if (visits_.empty()) {
        changed_.wait(lock);
        continue;
      }
      auto [time, alarm] = *visits_.begin();
      if (Clock::now() < time) {
        changed_.wait_until(lock, time);
        continue;
      }
      visits_.erase(visits_.begin());
      Clock::time_point next = alarm->ring_if_due();
      if (next != never) visits_.emplace(next, alarm);
    }
  }

  std::mutex mutex_;
  std::condition_variable changed_;
  std::multimap<Clock::time_point, Alarm*> visits_;
  bool is_closing_ = false;
  const std::unique_ptr<Thread> thread_;
};

Alarm::Alarm(Vm& vm, Seconds timeout)
    : vm_(vm),
      timeout_(std::chrono::ceil<Clock::duration>(std::min(timeout, longest_timeout))),
      watcher_(process_wide<Watcher>()) {}

Alarm::~Alarm() { watcher_->remove(*this); }

void Alarm::start() {
  Clock::time_point deadline = Clock::now() + timeout_;
  {
    std::lock_guard lock(mutex_);
    deadline_ = deadline;
    if (is_watched_) return;
    is_watched_ = true;
  }
  watcher_->add(*this, deadline);
}

void Alarm::cancel() {
  std::lock_guard lock(mutex_);
  deadline_ = never;
}

Alarm::Clock::time_point Alarm::ring_if_due() {
  std::lock_guard lock(mutex_);
  if (deadline_ <= Clock::now()) {
    vm_.request_interrupt(Interrupt::Timeout);
    deadline_ = never;
  }
  is_watched_ = deadline_ != never;
  return deadline_;
}

}  // namespace hunch
