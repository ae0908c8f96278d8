#include "engine/compile_queue.h"

#include <malloc.h>

#include <chrono>

#include "codegen/backend.h"
#include "engine/stopwatch.h"
#include "optimizer/graph/printer.h"
#include "optimizer/optimizer.h"
#include "runtime/limits.h"

namespace hunch {
namespace {

Backend& backend_of_this_thread() {
  thread_local const std::unique_ptr<Backend> backend = make_llvm_backend();
  return *backend;
}

void compile(CompileJob& job, Backend& backend) {
  auto stopwatch = Stopwatch::of_this_thread();
  if (job.detail == Detail::Passes) {
    job.options.after_pass = [&job](ir::Graph& graph, const char* pass) {
      job.report.passes.push_back({pass, print(graph, ir::Numbering::Stable)});
    };
  }
  optimize_graph(job.graph, job.options);
  DeoptClient& client = DeoptClient::of(job.graph.code.vm());
  bool lists = job.detail >= Detail::Listings;
  backend.compile(job.graph, {.is_observed = job.detail != Detail::None,
                              .verifies_module = job.options.verifies_graph,
                              .stress = client.stress_period != 0 ? &client : nullptr,
                              .llvm = lists ? &job.report.llvm : nullptr,
                              .assembly = lists ? &job.report.assembly : nullptr});
  job.report.compile_ms += stopwatch.milliseconds();
  // Each thread would otherwise keep the memory of its largest job.
  constexpr size_t large_graph = 10'000;
  if (job.graph.node_count() > large_graph) malloc_trim(0);
}

}  // namespace

void CompileQueue::add(std::unique_ptr<CompileJob> job) {
  std::lock_guard lock(mutex_);
  Effort effort = job->graph.code.effort;
  if (job->detail == Detail::Passes) jobs_reading_heap_++;
  backlogs_[raw(effort)].jobs.push_back(std::move(job));
  ask_for_worker(effort);
}

void CompileQueue::add(std::shared_ptr<regexp::Translation> translation) {
  std::lock_guard lock(mutex_);
  backlogs_[raw(Effort::Thorough)].translations.push_back(std::move(translation));
  ask_for_worker(Effort::Thorough);
}

void CompileQueue::ask_for_worker(Effort effort) {
  Backlog& backlog = backlogs_[raw(effort)];
  bool is_taken = lanes_[raw(effort)].add([this, &backlog] { do_next(backlog); });
  if (!is_taken) refuse(backlog);
}

// The program goes on in the code that it has.
void CompileQueue::refuse(Backlog& backlog) {
  for (std::unique_ptr<CompileJob>& job : backlog.jobs) {
    job->refusal = "the system refused a thread to compile it on";
    finish(std::move(job));
  }
  backlog = {};
}

void CompileQueue::finish(std::unique_ptr<CompileJob> job) {
  if (job->detail == Detail::Passes) jobs_reading_heap_--;
  finished_.push_back(std::move(job));
  vm_.request_interrupt(Interrupt::Service);
}

void CompileQueue::skip(const OptimizedCode& code) {
  std::lock_guard lock(mutex_);
  for (std::unique_ptr<CompileJob>& job : backlogs_[raw(code.effort)].jobs) {
    if (&job->graph.code == &code) job->is_skipped = true;
  }
}

std::unique_ptr<CompileJob> CompileQueue::take_finished() {
  std::lock_guard lock(mutex_);
  if (finished_.empty()) return nullptr;
  std::unique_ptr<CompileJob> job = std::move(finished_.front());
  finished_.pop_front();
  return job;
}

void CompileQueue::wait_until_idle() {
  // A stop may come from a signal handler, which cannot wake this thread.
  constexpr std::chrono::milliseconds time_between_polls(10);
  auto has_work = [](const Backlog& backlog) { return backlog.size() != 0; };
  std::unique_lock lock(mutex_);
  while (running_ != 0 || std::ranges::any_of(backlogs_, has_work)) {
    bool is_stopping = is_told_to_stop(vm_) || vm_.is_terminating();
    if (is_stopping && jobs_reading_heap_ == 0) return;
    changed_.wait_for(lock, time_between_polls);
  }
}

void CompileQueue::drop_jobs() {
  for (WorkQueue& lane : lanes_) lane.cancel();
  std::lock_guard lock(mutex_);
  for (Backlog& backlog : backlogs_) backlog.jobs.clear();
  finished_.clear();
  jobs_reading_heap_ = 0;
  size_t translations = backlogs_[raw(Effort::Thorough)].size();
  for (size_t i = 0; i < translations; i++) ask_for_worker(Effort::Thorough);
}

bool CompileQueue::is_full(Effort effort) {
  std::lock_guard lock(mutex_);
  return backlogs_[raw(effort)].jobs.size() >= (effort == Effort::Quick ? 3 : 1);
}

void CompileQueue::do_next(Backlog& backlog) {
  Backend& backend = backend_of_this_thread();
  std::unique_lock lock(mutex_);
  running_++;
  if (!backlog.translations.empty()) {
    std::shared_ptr<regexp::Translation> translation = std::move(backlog.translations.front());
    backlog.translations.pop_front();
    lock.unlock();
    backend.translate(*translation);
    lock.lock();
  } else {
    std::unique_ptr<CompileJob> job = std::move(backlog.jobs.front());
    backlog.jobs.pop_front();
    lock.unlock();
    if (!job->is_skipped) compile(*job, backend);
    lock.lock();
    finish(std::move(job));
  }
  running_--;
  changed_.notify_all();
}

}  // namespace hunch
