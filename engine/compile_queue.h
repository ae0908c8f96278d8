// engine/compile_queue.h: the threads that turn graphs into machine code. They never touch the heap.
// Each effort has its own lane, so that a quick job never waits for a thorough one.
#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>

#include "engine/compile_thread.h"
#include "engine/tier_observer.h"
#include "optimizer/graph/graph.h"
#include "optimizer/options.h"
#include "runtime/regexp/translation.h"

namespace hunch {

struct CompileJob {
  CompileJob(OptimizedCode& code, OptimizerOptions options) : graph(code), options(std::move(options)) {}

  ir::Graph graph;
  OptimizerOptions options;
  Detail detail =
      Detail::None;  // With Detail::Passes the heap is read after all, so the JavaScript thread has to wait.
  CompileReport report;
  const char* refusal = "there is no memory for machine code";  // The reason, if it finishes without code.
};

// Only the JavaScript thread calls this. A finished job raises Interrupt::Service.
class CompileQueue {
 public:
  explicit CompileQueue(Vm& vm) : vm_(vm) {}
  // Drops the jobs that have not begun, and waits for those that have.
  ~CompileQueue();

  void add(std::unique_ptr<CompileJob> job);
  // It goes before the thorough jobs, and is in use as soon as it is finished.
  void add(std::shared_ptr<regexp::Translation> translation);
  // Null if there is none.
  std::unique_ptr<CompileJob> take_finished();
  // Returns early if the script is told to stop, unless a job reads the heap.
  void wait_until_idle();
  // Whether another job would have to wait long, so that it is better built later, from newer feedback.
  bool is_full(Effort effort);

 private:
  struct Lane {
    std::deque<std::unique_ptr<CompileJob>> waiting;
    std::deque<std::shared_ptr<regexp::Translation>> translations;
    size_t backlog() const { return waiting.size() + translations.size(); }
    size_t running = 0;
    std::vector<std::unique_ptr<CompileThread>> threads;
  };

  void wake_thread(Effort effort);
  void refuse_backlog(Lane& lane);
  void finish(std::unique_ptr<CompileJob> job);
  void work(Effort effort);

  Vm& vm_;
  std::mutex mutex_;
  std::condition_variable changed_;
  Lane lanes_[2];  // By Effort.
  std::deque<std::unique_ptr<CompileJob>> finished_;
  size_t jobs_reading_heap_ = 0;
  bool is_closing_ = false;
};

}  // namespace hunch
