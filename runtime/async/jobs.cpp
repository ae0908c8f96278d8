#include "runtime/async/jobs.h"

#include "runtime/operations/call.h"

namespace hunch {
namespace {

struct JobQueue : CustomCell {
  void trace(Tracer& tracer) { tracer.visit_all(first, last, context, running); }
  HeapField<Job*> first;
  HeapField<Job*> last;
  HeapField<Value> context;
  HeapField<Job*> running;
};

// Its `data` is the context.
struct BoundJob : Job {
  BoundJob(Job* inner, Value context) : Job(inner->realm, run, context), inner(inner) {}
  void trace(Tracer& tracer) {
    Job::trace(tracer);
    tracer.visit(inner);
  }
  static Completion<> run(Realm& realm, Job& job) {
    Job& inner = *static_cast<BoundJob&>(job).inner;
    set_async_context(realm.vm, job.data);
    inner.outcome = job.outcome;
    inner.write_barrier();
    return inner.code(realm, inner);
  }
  Job* const inner;
};

Completion<> run_queue(Vm& vm, JobQueue& queue) {
  while (Job* job = queue.first) {
    TRY(vm.poll_interrupts());
    queue.first.set(&queue, job->next);
    if (!job->next) queue.last.set(&queue, nullptr);
    if (!queue.context.get().is_undefined()) [[unlikely]]
      queue.context.set(&queue, Value::undefined());
    // A finished job that has grown old would otherwise keep every later one alive.
    job->next.set(job, nullptr);
    queue.running.set(&queue, job);
    TRY(job->code(job->realm, *job));
  }
  return {};
}

Completion<> call_function(Realm& realm, Job& job) {
  const Value argument = job.outcome.value;
  TRY(call(realm, job.data, Value::undefined(), std::span(&argument, argument.is_hole() ? 0 : 1)));
  return {};
}

}  // namespace

Value async_context(Vm& vm) { return vm.state<JobQueue>().context; }

void set_async_context(Vm& vm, Value context) {
  JobQueue& queue = vm.state<JobQueue>();
  queue.context.set(&queue, context);
}

Job* bind_to_context(Job* job) {
  const Value context = async_context(job->realm.vm);
  if (context.is_undefined()) [[likely]]
    return job;
  return job->realm.heap.make<BoundJob>(job, context);
}

Job& unbound(Job& job) { return job.code == BoundJob::run ? *static_cast<BoundJob&>(job).inner : job; }

void enqueue_bound_job(Job* job, Outcome outcome) {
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
  const Value outer_context = queue.context;
  Job* const outer_job = queue.running;
  Completion<> result = run_queue(vm, queue);
  queue.context.set(&queue, outer_context);
  queue.running.set(&queue, outer_job);
  return result;
}

Job* running_job(Vm& vm) { return vm.state<JobQueue>().running; }

void drop_jobs(Vm& vm) {
  JobQueue& queue = vm.state<JobQueue>();
  queue.first.set(&queue, nullptr);
  queue.last.set(&queue, nullptr);
}

bool has_jobs(Vm& vm) { return vm.state<JobQueue>().first != nullptr; }

}  // namespace hunch
