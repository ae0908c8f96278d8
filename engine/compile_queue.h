// engine/compile_queue.h: one engine's jobs for the workers that turn graphs into machine code. They never touch the
// heap. Each effort has its own lane, so that a quick job never waits for a thorough one.
#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>

#include "engine/tier_observer.h"
#include "optimizer/graph/graph.h"
#include "optimizer/options.h"
#include "runtime/regexp/translation.h"
#include "runtime/threads/workers.h"

namespace hunch {

struct CompileJob {
  CompileJob(OptimizedCode& code, OptimizerOptions options) : graph(code), options(std::move(options)) {}

  ir::Graph graph;
  OptimizerOptions options;
  Detail detail =
      Detail::None;  // With Detail::Passes the heap is read after all, so the JavaScript thread has to wait.
  CompileReport report;
  bool is_skipped = false;
  const char* refusal = "there is no memory for machine code";  // The reason, if it finishes without code.
};

// Only the JavaScript thread calls this. A finished job raises Interrupt::Service.
// Destroying it drops the jobs that have not begun, and waits for those that have.
class CompileQueue {
 public:
  explicit CompileQueue(Vm& vm) : vm_(vm) {}

  void add(std::unique_ptr<CompileJob> job);
  // It goes before the thorough jobs, and is in use as soon as it is finished.
  void add(std::shared_ptr<regexp::Translation> translation);
  // Unless it has begun, its job finishes without code.
  void skip(const OptimizedCode& code);
  // Null if there is none.
  std::unique_ptr<CompileJob> take_finished();
  // Returns early if the script is told to stop, unless a job reads the heap.
  void wait_until_idle();
  // Waits for those that have begun, and drops them too. Translations go on.
  void drop_jobs();
  // Whether another job would have to wait long, so that it is better built later, from newer feedback.
  bool is_full(Effort effort);

 private:
  struct Backlog {
    size_t size() const { return jobs.size() + translations.size(); }
    std::deque<std::unique_ptr<CompileJob>> jobs;
    std::deque<std::shared_ptr<regexp::Translation>> translations;
  };

  void ask_for_worker(Effort effort);
  void refuse(Backlog& backlog);
  void finish(std::unique_ptr<CompileJob> job);
  void do_next(Backlog& backlog);

  Vm& vm_;
  std::mutex mutex_;
  std::condition_variable changed_;
  Backlog backlogs_[2];  // By Effort, as are the lanes.
  size_t running_ = 0;
  std::deque<std::unique_ptr<CompileJob>> finished_;
  size_t jobs_reading_heap_ = 0;
  // Last, so that their tasks end before the rest is gone.
  WorkQueue lanes_[2] = {WorkQueue(Lane::QuickCode), WorkQueue(Lane::ThoroughCode)};
};

}  // namespace hunch
