#include "runtime/async/jobs.h"

#include "runtime/operations/call.h"

namespace hunch {
namespace {

struct JobQueue : CustomCell {
  void trace(Tracer& tracer) { tracer.visit_all(first, last); }
  HeapField<Job*> first;
  HeapField<Job*> last;
};

Completion<> call_function(Realm& realm, Job& job) {
  const Value argument = job.outcome.value;
  TRY(call(realm, job.data, Value::undefined(), std::span(&argument, argument.is_hole() ? 0 : 1)));
  return {};
}

}  // namespace

void enqueue_job(Job* job, Outcome outcome) {
  JobQueue& queue = job->realm.vm.state<JobQueue>();
  job->outcome = outcome;
  job->next.set(job, nullptr);
  queue.last ? queue.last->next.set(queue.last, job) : queue.first.set(&queue, job);
  queue.last.set(&queue, job);
}

void enqueue_call(Realm& realm, Value function, Value argument) {
  enqueue_job(realm.heap.make<Job>(realm, call_function, function), {argument});
}

Completion<> run_jobs(Vm& vm) {
  JobQueue& queue = vm.state<JobQueue>();
  while (Job* job = queue.first) {
    TRY(vm.poll_interrupts());
    queue.first.set(&queue, job->next);
    if (!job->next) queue.last.set(&queue, nullptr);
    // A finished job that has grown old would otherwise keep every later one alive.
    job->next.set(job, nullptr);
    TRY(job->code(job->realm, *job));
  }
  return {};
}

void drop_jobs(Vm& vm) {
  JobQueue& queue = vm.state<JobQueue>();
  queue.first.set(&queue, nullptr);
  queue.last.set(&queue, nullptr);
}

bool has_jobs(Vm& vm) { return vm.state<JobQueue>().first != nullptr; }

}  // namespace hunch
