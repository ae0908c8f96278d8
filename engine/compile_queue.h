// engine/compile_queue.h: the threads that turn graphs into machine code. They never touch the heap.
#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "engine/tier_observer.h"
#include "optimizer/graph/graph.h"

namespace hunch {

struct CompileJob {
  explicit CompileJob(OptimizedCode& code) : graph(code) {}

  ir::Graph graph;
  Detail detail =
      Detail::None;  // With Detail::Passes the heap is read after all, so the JavaScript thread has to wait.
  CompileReport report;
};

// Only the JavaScript thread calls this. A finished job raises Interrupt::Service.
class CompileQueue {
 public:
  explicit CompileQueue(Vm& vm) : vm_(vm) {}
  // Drops the jobs that have not begun, and waits for those that have.
  ~CompileQueue();

  void add(std::unique_ptr<CompileJob> job);
  // Null if there is none.
  std::unique_ptr<CompileJob> take_finished();
  void wait_until_idle();
  // Whether another job would have to wait long, so that it is better built later, from newer feedback.
  bool is_full();

 private:
  void work();

  Vm& vm_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<std::unique_ptr<CompileJob>> waiting_;
  std::deque<std::unique_ptr<CompileJob>> finished_;
  size_t running_ = 0;
  bool is_closing_ = false;
  std::vector<std::thread> threads_;
};

}  // namespace hunch
