#include "engine/compile_queue.h"

#include <malloc.h>
#include <sys/resource.h>
#include <unistd.h>

#include <chrono>

#include "codegen/backend.h"
#include "engine/stopwatch.h"
#include "optimizer/graph/printer.h"
#include "optimizer/optimizer.h"
#include "runtime/limits.h"
#include "runtime/processors.h"

namespace hunch {
namespace {

// One processor is left for JavaScript, and one for quick jobs.
size_t most_threads(Effort effort) {
  return effort == Effort::Quick ? 1 : std::clamp<size_t>(processor_count(), 3, 5) - 2;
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

CompileQueue::~CompileQueue() {
  {
    std::lock_guard lock(mutex_);
    is_closing_ = true;
  }
  changed_.notify_all();
  for (Lane& lane : lanes_) lane.threads.clear();
}

void CompileQueue::add(std::unique_ptr<CompileJob> job) {
  std::lock_guard lock(mutex_);
  Effort effort = job->graph.code.effort;
  if (job->detail == Detail::Passes) jobs_reading_heap_++;
  lanes_[raw(effort)].waiting.push_back(std::move(job));
  wake_thread(effort);
}

void CompileQueue::add(std::shared_ptr<regexp::Translation> translation) {
  std::lock_guard lock(mutex_);
  lanes_[raw(Effort::Thorough)].translations.push_back(std::move(translation));
  wake_thread(Effort::Thorough);
}

void CompileQueue::wake_thread(Effort effort) {
  Lane& lane = lanes_[raw(effort)];
  if (lane.threads.size() < lane.running + lane.backlog() && lane.threads.size() < most_threads(effort)) {
    std::unique_ptr<CompileThread> thread = CompileThread::start([this, effort] { work(effort); });
    if (thread) lane.threads.push_back(std::move(thread));
  }
  if (lane.threads.empty()) refuse_backlog(lane);
  changed_.notify_all();
}

// The program goes on in the code that it has.
void CompileQueue::refuse_backlog(Lane& lane) {
  for (std::unique_ptr<CompileJob>& job : lane.waiting) {
    job->refusal = "the system refused a thread to compile it on";
    finish(std::move(job));
  }
  lane.waiting.clear();
  lane.translations.clear();
}

void CompileQueue::finish(std::unique_ptr<CompileJob> job) {
  if (job->detail == Detail::Passes) jobs_reading_heap_--;
  finished_.push_back(std::move(job));
  vm_.request_interrupt(Interrupt::Service);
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
  auto is_idle = [](const Lane& lane) { return lane.backlog() + lane.running == 0; };
  std::unique_lock lock(mutex_);
  while (!std::ranges::all_of(lanes_, is_idle)) {
    bool is_stopping = is_told_to_stop(vm_) || vm_.is_terminating();
    if (is_stopping && jobs_reading_heap_ == 0) return;
    changed_.wait_for(lock, time_between_polls);
  }
}

bool CompileQueue::is_full(Effort effort) {
  std::lock_guard lock(mutex_);
  return lanes_[raw(effort)].waiting.size() >= (effort == Effort::Quick ? 3 : 1);
}

void CompileQueue::work(Effort effort) {
  pthread_setname_np(pthread_self(), effort == Effort::Quick ? "hunch-quick" : "hunch-thorough");
  // With few processors, it should share one with the quick lane rather than with JavaScript.
  constexpr int lower_priority = 5;
  if (effort == Effort::Thorough) setpriority(PRIO_PROCESS, gettid(), getpriority(PRIO_PROCESS, 0) + lower_priority);
  Lane& lane = lanes_[raw(effort)];
  std::unique_ptr<Backend> backend = make_llvm_backend();
  std::unique_lock lock(mutex_);
  while (true) {
    changed_.wait(lock, [&] { return is_closing_ || lane.backlog() > 0; });
    if (is_closing_) return;
    lane.running++;
    if (!lane.translations.empty()) {
      std::shared_ptr<regexp::Translation> translation = std::move(lane.translations.front());
      lane.translations.pop_front();
      lock.unlock();
      backend->translate(*translation);
      lock.lock();
    } else {
      std::unique_ptr<CompileJob> job = std::move(lane.waiting.front());
      lane.waiting.pop_front();
      lock.unlock();
      compile(*job, *backend);
      lock.lock();
      finish(std::move(job));
    }
    lane.running--;
    changed_.notify_all();
  }
}

}  // namespace hunch
