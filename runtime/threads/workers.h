// runtime/threads/workers.h: the threads that compile and mark for all the engines of a process.
//
// Each sort of work has a lane with threads of its own, so that short work never waits behind long. In a lane the
// queues take turns, one task each, so that a busy engine cannot starve another. Threads start when they are first
// needed, sleep while they are not, and end with the last queue.
#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <vector>

#include "runtime/threads/thread.h"

namespace hunch {

enum class Lane : uint8_t { Marking, QuickCode, ThoroughCode };

class WorkQueue;

class Workers {
 public:
  // For the threads that start from now on. 0 leaves it to the number of processors.
  static void set_most_threads(size_t count);
  static size_t most_threads_in(Lane lane);
  ~Workers();

 private:
  friend class WorkQueue;
  struct LaneState {
    std::deque<WorkQueue*> turns;  // The queues that have tasks waiting.
    size_t unfinished_tasks = 0;
    size_t threads = 0;
    std::condition_variable has_work;
  };

  LaneState& state_of(Lane lane) { return lanes_[static_cast<size_t>(lane)]; }
  void start_thread_if_needed(Lane lane);
  void wake_thread_for(LaneState& lane);
  LaneState* find_work(LaneState& home);
  void work(Lane home);

  std::mutex mutex_;  // For the queues too.
  LaneState lanes_[3];
  std::vector<std::unique_ptr<Thread>> threads_;
  bool is_closing_ = false;
};

// One client's tasks in one lane. They begin in order, and several may run at once.
class WorkQueue {
 public:
  explicit WorkQueue(Lane lane);
  WorkQueue(const WorkQueue&) = delete;
  ~WorkQueue() { cancel(); }

  // False if the system refuses every thread.
  bool add(std::function<void()> task);
  // Drops the tasks that have not begun, and waits for those that have. It waits for no other queue's.
  void cancel();

 private:
  friend class Workers;
  void drop_waiting_tasks();

  const std::shared_ptr<Workers> workers_;
  const Lane lane_;
  std::deque<std::function<void()>> waiting_;
  size_t running_ = 0;
  std::condition_variable task_finished_;
};

}  // namespace hunch
