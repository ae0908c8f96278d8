#include "engine/compile_queue.h"

#include <sched.h>

#include <csignal>

#include "codegen/backend.h"
#include "engine/stopwatch.h"
#include "optimizer/graph/printer.h"
#include "optimizer/optimizer.h"

namespace hunch {
namespace {

// One processor is left for JavaScript.
size_t most_threads() {
  cpu_set_t processors;
  sched_getaffinity(0, sizeof(processors), &processors);
  return std::clamp(CPU_COUNT(&processors) - 1, 1, 3);
}

void compile(CompileJob& job, Backend& backend) {
  Stopwatch stopwatch;
  optimize_graph(job.graph, [&](const char* pass) {
    if (job.detail == Detail::Passes) job.report.passes.push_back({pass, print(job.graph, ir::Numbering::Stable)});
  });
  DeoptClient& client = DeoptClient::of(job.graph.code.vm());
  bool lists = job.detail >= Detail::Listings;
  backend.compile(job.graph, {.is_observed = job.detail != Detail::None,
                              .stress = client.stress_period != 0 ? &client : nullptr,
                              .llvm = lists ? &job.report.llvm : nullptr,
                              .assembly = lists ? &job.report.assembly : nullptr});
  job.report.compile_ms += stopwatch.milliseconds();
}

}  // namespace

CompileQueue::~CompileQueue() {
  {
    std::lock_guard lock(mutex_);
    is_closing_ = true;
  }
  changed_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

void CompileQueue::add(std::unique_ptr<CompileJob> job) {
  std::lock_guard lock(mutex_);
  waiting_.push_back(std::move(job));
  if (threads_.size() < running_ + waiting_.size() && threads_.size() < most_threads())
    threads_.emplace_back([this] { work(); });
  changed_.notify_all();
}

std::unique_ptr<CompileJob> CompileQueue::take_finished() {
  std::lock_guard lock(mutex_);
  if (finished_.empty()) return nullptr;
  std::unique_ptr<CompileJob> job = std::move(finished_.front());
  finished_.pop_front();
  return job;
}

void CompileQueue::wait_until_idle() {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [this] { return waiting_.empty() && running_ == 0; });
}

bool CompileQueue::is_full() {
  std::lock_guard lock(mutex_);
  return waiting_.size() > threads_.size();
}

void CompileQueue::work() {
  sigset_t signals;
  sigfillset(&signals);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  pthread_setname_np(pthread_self(), "hunch-compiler");
  std::unique_ptr<Backend> backend = make_llvm_backend();
  std::unique_lock lock(mutex_);
  while (true) {
    changed_.wait(lock, [this] { return is_closing_ || !waiting_.empty(); });
    if (is_closing_) return;
    std::unique_ptr<CompileJob> job = std::move(waiting_.front());
    waiting_.pop_front();
    running_++;
    lock.unlock();
    compile(*job, *backend);
    lock.lock();
    running_--;
    finished_.push_back(std::move(job));
    vm_.request_interrupt(Interrupt::Service);
    changed_.notify_all();
  }
}

}  // namespace hunch
