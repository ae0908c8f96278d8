#include "runtime/threads/workers.h"

#include <sys/resource.h>

#include <atomic>

#include "frontend/support/check.h"
#include "runtime/processors.h"
#include "runtime/threads/process_wide.h"

namespace hunch {
namespace {

std::atomic<size_t> most_threads = SIZE_MAX;

void prepare_this_thread(Lane lane) {
  constexpr const char* names[] = {"hunch-marking", "hunch-quick", "hunch-thorough"};
  pthread_setname_np(pthread_self(), names[static_cast<size_t>(lane)]);
  // With few processors, it should share one with the quick lane rather than with JavaScript.
  constexpr int lower_priority = 5;
  if (lane == Lane::ThoroughCode) setpriority(PRIO_PROCESS, gettid(), getpriority(PRIO_PROCESS, 0) + lower_priority);
}

}  // namespace

void Workers::set_most_threads(size_t count) { most_threads = count == 0 ? SIZE_MAX : count; }

// One processor is left for JavaScript, and one for quick code.
size_t Workers::most_threads_in(Lane lane) {
  size_t processors = processor_count();
  switch (lane) {
    case Lane::Marking: return std::min<size_t>(processors - 1, 3);
    case Lane::QuickCode: return processors < 8 ? 1 : 2;
    case Lane::ThoroughCode: return std::clamp<size_t>(processors, 3, 5) - 2;
  }
  unreachable();
}

Workers::~Workers() {
  {
    std::lock_guard lock(mutex_);
    is_closing_ = true;
  }
  for (LaneState& lane : lanes_) lane.has_work.notify_all();
  threads_.clear();
}

void Workers::start_thread_if_needed(Lane lane) {
  LaneState& state = state_of(lane);
  bool has_idle_thread = state.threads > state.unfinished_tasks;
  if (has_idle_thread || threads_.size() >= most_threads || state.threads >= most_threads_in(lane)) return;
  std::unique_ptr<Thread> thread = Thread::start([this, lane] { work(lane); });
  if (!thread) return;
  threads_.push_back(std::move(thread));
  state.threads++;
}

void Workers::wake_thread_for(LaneState& lane) {
  if (lane.threads != 0) return lane.has_work.notify_one();
  for (LaneState& other : lanes_) other.has_work.notify_one();
}

// A lane that could get no thread is served by the others'.
Workers::LaneState* Workers::find_work(LaneState& home) {
  for (LaneState& lane : lanes_) {
    if (!lane.turns.empty() && (&lane == &home || lane.threads == 0)) return &lane;
  }
  return nullptr;
}

void Workers::work(Lane home) {
  prepare_this_thread(home);
  std::unique_lock lock(mutex_);
  while (!is_closing_) {
    LaneState* lane = find_work(state_of(home));
    if (!lane) {
      state_of(home).has_work.wait(lock);
      continue;
    }
    WorkQueue& queue = *lane->turns.front();
    lane->turns.pop_front();
    std::function<void()> task = std::move(queue.waiting_.front());
    queue.waiting_.pop_front();
    if (!queue.waiting_.empty()) lane->turns.push_back(&queue);
    queue.running_++;

    lock.unlock();
    task();
    lock.lock();

    lane->unfinished_tasks--;
    queue.running_--;
    queue.task_finished_.notify_all();
  }
}

WorkQueue::WorkQueue(Lane lane) : workers_(process_wide<Workers>()), lane_(lane) {}

bool WorkQueue::add(std::function<void()> task) {
  std::lock_guard lock(workers_->mutex_);
  workers_->start_thread_if_needed(lane_);
  if (workers_->threads_.empty()) return false;
  Workers::LaneState& lane = workers_->state_of(lane_);
  if (waiting_.empty()) lane.turns.push_back(this);
  waiting_.push_back(std::move(task));
  lane.unfinished_tasks++;
  workers_->wake_thread_for(lane);
  return true;
}

void WorkQueue::drop_waiting_tasks() {
  if (waiting_.empty()) return;
  Workers::LaneState& lane = workers_->state_of(lane_);
  std::erase(lane.turns, this);
  lane.unfinished_tasks -= waiting_.size();
  waiting_.clear();
}

void WorkQueue::cancel() {
  std::unique_lock lock(workers_->mutex_);
  drop_waiting_tasks();
  while (running_ != 0) {
    task_finished_.wait(lock);
    drop_waiting_tasks();  // A task may add another.
  }
}

}  // namespace hunch
