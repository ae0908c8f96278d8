// runtime/async/promise.h: promises, and the specification's operations on them.
// https://tc39.es/ecma262/#sec-promise-objects
#pragma once

#include "runtime/async/jobs.h"

namespace hunch {

class Promise : public Object {
 public:
  static constexpr CellKind cell_kind = CellKind::Promise;
  enum class State : uint8_t { Pending, Fulfilled, Rejected };

  static Promise* create(Realm& realm, Object* prototype = nullptr);
  explicit Promise(Shape* shape) : Object(shape) {}

  State state() const { return state_; }
  Value result() const { return result_; }
  bool is_handled() const { return is_handled_; }
  void mark_handled() { is_handled_ = true; }

  // Follows `value` if it is a thenable. Throws only when the script is being ended.
  Completion<> resolve(Realm& realm, Value value);
  void reject(Value reason) { settle({reason, true}); }
  // Resolves with the value, or rejects with the exception.
  Completion<> complete(Realm& realm, Completion<Value> completion);
  void settle(Outcome outcome);
  // Queues `job` once this has settled.
  void subscribe(Job* job);
  // Null unless exactly one job waits.
  Job* only_subscriber() const { return waiting_ && !waiting_->next ? waiting_.get() : nullptr; }

  void trace(Tracer& tracer) {
    Object::trace(tracer);
    tracer.visit_all(result_, waiting_);
  }

 private:
  HeapField<Value> result_;
  HeapField<Job*> waiting_;  // The latest first.
  State state_ = State::Pending;
  bool is_handled_ = false;
};

// A promise with the means to settle it. For the realm's own Promise, the functions are made only on demand.
struct PromiseCapability {
  [[gnu::always_inline]] static Completion<PromiseCapability> create(Realm& realm, Value constructor) {
    if (constructor == Value(realm.builtin(Builtin::Promise))) return PromiseCapability{Promise::create(realm)};
    return construct_with_executor(realm, constructor);
  }
  static Completion<PromiseCapability> construct_with_executor(Realm& realm, Value constructor);
  static PromiseCapability with_functions(Realm& realm, Promise* promise);
  Completion<> settle(Realm& realm, Outcome outcome) const;

  Object* promise = nullptr;
  Value resolve = Value::hole();
  Value reject = Value::hole();
};

// The class of which `then` makes its result.
Completion<Object*> promise_species(Realm& realm, Promise& promise);
// https://tc39.es/ecma262/#sec-promise-resolve
Completion<Object*> promise_resolve(Realm& realm, Value constructor, Value value);
void perform_then(Realm& realm, Promise& promise, Value on_fulfilled, Value on_rejected, PromiseCapability derived);
// What `then` returned, if `job` is one of `perform_then`. Otherwise null.
Promise* promise_settled_by_reaction(Job& job);
// The first half of `await value`: a job runs `code` with the outcome.
Completion<> await_value(Realm& realm, Value value, Job::Code code, Value data);

// For a module's promise, whose failure is the host's to report: `run_jobs` will throw the reason.
void throw_from_job_if_rejected(Realm& realm, Promise& promise);
// For the host to ask once the jobs have run: the oldest rejected promise that still has no handler, or null.
Promise* take_unhandled_rejection(Vm& vm);

}  // namespace hunch
