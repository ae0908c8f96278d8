#include "runtime/async/jobs.h"

#include "runtime/activity.h"
#include "runtime/operations/call.h"

namespace hunch {
namespace {

struct JobQueue : CustomCell {
  void trace(Tracer& tracer) { tracer.visit_all(first, last, context); }
  HeapField<Job*> first;
  HeapField<Job*> last;
  HeapField<Value> context;
  Job* volatile* running = nullptr;  // A variable of `run_jobs`, where it needs no barrier to stay alive.
};

// Its `data` is the context.
struct BoundJob : Job {
  BoundJob(Job* inner, Value context) : Job(inner->realm, run, context), inner(inner) {}
  void trace(Tracer& tracer) {
    Job::trace(tracer);
    tracer.visit(inner);
  }
  [[gnu::noinline]] static Job* create(Job* inner, Value context) {
    return inner->realm.heap.make<BoundJob>(inner, context);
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

Job* bind(JobQueue& queue, Job* job) {
  if (queue.context.get().is_undefined()) [[likely]]
    return job;
  return BoundJob::create(job, queue.context);
}

void append(JobQueue& queue, Job* job, Outcome outcome) {
  job->outcome = outcome;
  job->next.set(job, nullptr);
  queue.last ? queue.last->next.set(queue.last, job) : queue.first.set(&queue, job);
  queue.last.set(&queue, job);
}

Completion<> run_queue(Vm& vm, JobQueue& queue, Job* volatile& running) {
  while (Job* job = queue.first) {
    TRY(vm.poll_interrupts());
    queue.first.set(&queue, job->next);
    if (!job->next) queue.last.set(&queue, nullptr);
    if (!queue.context.get().is_undefined()) [[unlikely]]
      queue.context.set(&queue, Value::undefined());
    // A finished job that has grown old would otherwise keep every later one alive.
    job->next.set(job, nullptr);
    running = job;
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

Job* bind_to_context(Job* job) { return bind(job->realm.vm.state<JobQueue>(), job); }

Job& unbound(Job& job) { return job.code == BoundJob::run ? *static_cast<BoundJob&>(job).inner : job; }

void enqueue_job(Job* job, Outcome outcome) {
  JobQueue& queue = job->realm.vm.state<JobQueue>();
  append(queue, bind(queue, job), outcome);
}

void enqueue_bound_job(Job* job, Outcome outcome) { append(job->realm.vm.state<JobQueue>(), job, outcome); }

void enqueue_call(Realm& realm, Value function, Value argument) {
  enqueue_job(realm.heap.make<Job>(realm, call_function, function), {argument});
}

Completion<> run_jobs(Vm& vm) {
  JobQueue& queue = vm.state<JobQueue>();
  ActivityScope activity(vm, Activity::RunningJobs);
  const Value outer_context = queue.context;
  Job* volatile running = nullptr;
  Job* volatile* const outer_running = queue.running;
  queue.running = &running;
  Completion<> result = run_queue(vm, queue, running);
  queue.context.set(&queue, outer_context);
  queue.running = outer_running;
  return result;
}

Job* running_job(Vm& vm) {
  Job* volatile* running = vm.state<JobQueue>().running;
  return running ? *running : nullptr;
}

void drop_jobs(Vm& vm) {
  JobQueue& queue = vm.state<JobQueue>();
  queue.first.set(&queue, nullptr);
  queue.last.set(&queue, nullptr);
}

bool has_jobs(Vm& vm) { return vm.state<JobQueue>().first != nullptr; }

}  // namespace hunch
