// runtime/async/jobs.h: the work that waits until no script is running. One queue serves all realms of a VM.
#pragma once

#include "runtime/realm.h"

namespace hunch {

// How a promise settled, for the job that waited for it.
struct Outcome {
  Value value;
  bool is_rejected = false;
};

// The same cell waits in a promise's list and then in the queue. A kind of job that needs more derives from it.
struct Job : CustomCell {
  using Code = Completion<> (*)(Realm& realm, Job& job);

  Job(Realm& realm, Code code, Value data) : realm(realm), code(code), data(data) {}
  void trace(Tracer& tracer) { tracer.visit_all(&realm, data, next, outcome.value); }

  Realm& realm;
  const Code code;
  const Value data;
  HeapField<Job*> next;
  Outcome outcome;  // Set as it is queued.
};

// The host may name a context, such as that of an AsyncLocalStorage. A job runs in the one in which it was asked for.
// It is undefined until the host sets it, and then costs a job nothing.
Value async_context(Vm& vm);
void set_async_context(Vm& vm, Value context);
// `job` itself, or one that runs it in the present context.
Job* bind_to_context(Job* job);
// The job that `bind_to_context` was given.
Job& unbound(Job& job);

void enqueue_job(Job* job, Outcome outcome = {});
// For one that `bind_to_context` gave earlier.
void enqueue_bound_job(Job* job, Outcome outcome);
// A job that calls `function` with `argument`, or with nothing if that is the hole.
void enqueue_call(Realm& realm, Value function, Value argument = Value::hole());

// Runs jobs until none is left. If one throws, this passes it on, and the rest stay queued.
Completion<> run_jobs(Vm& vm);
bool has_jobs(Vm& vm);
// Null between jobs.
Job* running_job(Vm& vm);
// After a script has been stopped, so that an endless chain of promises does not go on.
void drop_jobs(Vm& vm);

// Takes the pending exception, unless the script is being ended, which nothing may catch.
inline Completion<Value> catch_exception(Vm& vm) {
  if (vm.is_terminating()) return Thrown{};
  return vm.take_exception();
}

// A value, or the exception that was thrown in its place.
inline Completion<Outcome> outcome_of(Vm& vm, Completion<Value> completion) {
  if (!completion.is_throw()) return Outcome{completion.value(), false};
  return Outcome{TRY(catch_exception(vm)), true};
}

}  // namespace hunch
