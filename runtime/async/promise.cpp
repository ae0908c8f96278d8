#include "runtime/async/promise.h"

#include <deque>
#include <utility>

#include "runtime/operations/call.h"
#include "runtime/operations/errors.h"
#include "runtime/operations/properties.h"
#include "runtime/operations/protocol_lookup.h"
#include "runtime/operations/species.h"
#include "runtime/work.h"

namespace hunch {
namespace {

class Rejections : public CustomCell {
 public:
  void add(Promise* promise) {
    // A loop that awaits rejections may run for long before the host looks, so handled ones are dropped on the way.
    if (promises_.size() >= sweep_at_) {
      std::erase_if(promises_, [](const Promise* earlier) { return earlier->is_handled(); });
      sweep_at_ = promises_.size() * 2 + 64;
    }
    promises_.push_back(promise);
    write_barrier();
  }
  Promise* take() {
    while (!promises_.empty()) {
      Promise* promise = promises_.front();
      promises_.pop_front();
      if (!promise->is_handled()) return promise;
    }
    return nullptr;
  }
  void trace(Tracer& tracer) { tracer.visit_range(promises_); }

 private:
  std::deque<Promise*> promises_;
  size_t sweep_at_ = 64;
};

// Spares each `await` the lookups of a shape and of `constructor`. A cell that is out of date holds the hole.
struct PlainPromises : CustomCell {
  void set_up(Realm& realm) {
    Object* prototype = realm.builtin(Builtin::PromisePrototype);
    shape.set(this, Shape::root(realm.vm, prototype, {.kind = CellKind::Promise}));
    constructor.set(this, prototype->find_cell(realm.names.constructor));
  }
  bool is_made_by(Promise* promise, Value function) const {
    return promise->shape_id() == shape->id() && constructor && constructor->value() == function;
  }
  void trace(Tracer& tracer) { tracer.visit_all(shape, constructor); }

  HeapField<Shape*> shape;
  HeapField<PropertyCell*> constructor;
};

// What a pair of resolving functions share. The first of them to be called takes the promise.
struct Resolver : CustomCell {
  explicit Resolver(Promise* promise) : promise(promise) {}
  void trace(Tracer& tracer) { tracer.visit(promise); }
  Promise* promise;
};

Promise* take_promise(const Arguments& arguments) {
  return std::exchange(arguments.callee->data.get().as<Resolver>()->promise, nullptr);
}

Completion<Value> resolve_function(Realm& realm, const Arguments& arguments) {
  if (Promise* promise = take_promise(arguments)) TRY(promise->resolve(realm, arguments[0]));
  return Value::undefined();
}

Completion<Value> reject_function(Realm&, const Arguments& arguments) {
  if (Promise* promise = take_promise(arguments)) promise->reject(arguments[0]);
  return Value::undefined();
}

// https://tc39.es/ecma262/#sec-newpromiseresolvethenablejob
struct ThenableJob : Job {
  ThenableJob(Realm& realm, Promise* promise, Value then) : Job(realm, run, promise), then(then) {}
  void trace(Tracer& tracer) {
    Job::trace(tracer);
    tracer.visit(then);
  }
  static Completion<> run(Realm& realm, Job& job) {
    const Value then = static_cast<ThenableJob&>(job).then;
    auto* followed = job.outcome.value.try_as<Promise>();
    if (followed && then == Value(realm.builtin(Builtin::PromiseThen)))
      return follow(realm, *job.data.as<Promise>(), *followed);
    const auto functions = PromiseCapability::with_functions(realm, job.data.as<Promise>());
    const Outcome outcome =
        TRY(outcome_of(realm.vm, call(realm, then, job.outcome.value, {functions.resolve, functions.reject})));
    return outcome.is_rejected ? functions.settle(realm, outcome) : Completion<>();
  }
  // What the original `then` would do. Unless it makes another class of promise, no script sees that or the functions.
  static Completion<> follow(Realm& realm, Promise& follower, Promise& followed) {
    Completion<Object*> constructor = promise_species(realm, followed);
    if (constructor.is_throw()) return follower.complete(realm, Thrown{});
    if (constructor.value() == realm.builtin(Builtin::Promise)) {
      perform_then(realm, followed, Value::undefined(), Value::undefined(), {&follower});
      return {};
    }
    Completion<PromiseCapability> derived = PromiseCapability::create(realm, constructor.value());
    if (derived.is_throw()) return follower.complete(realm, Thrown{});
    const auto functions = PromiseCapability::with_functions(realm, &follower);
    perform_then(realm, followed, functions.resolve, functions.reject, derived.value());
    return {};
  }
  const Value then;
};

// https://tc39.es/ecma262/#sec-newpromisereactionjob
struct ReactionJob : Job {
  ReactionJob(Realm& realm, Value on_fulfilled, Value on_rejected, PromiseCapability derived)
      : Job(realm, run, on_fulfilled), on_rejected(on_rejected), derived(derived) {}
  void trace(Tracer& tracer) {
    Job::trace(tracer);
    tracer.visit_all(on_rejected, derived.promise, derived.resolve, derived.reject);
  }
  static Completion<> run(Realm& realm, Job& job) {
    const auto& reaction = static_cast<ReactionJob&>(job);
    const Value handler = job.outcome.is_rejected ? reaction.on_rejected : job.data;
    if (!handler.is_callable()) return reaction.derived.settle(realm, job.outcome);
    const Outcome outcome = TRY(outcome_of(realm.vm, call(realm, handler, Value::undefined(), {job.outcome.value})));
    return reaction.derived.settle(realm, outcome);
  }
  const Value on_rejected;
  const PromiseCapability derived;
};

Completion<Value> capability_executor(Realm& realm, const Arguments& arguments) {
  auto* functions = arguments.callee->data.get().as<ValueArray>();
  if (!functions->at(0).is_undefined() || !functions->at(1).is_undefined()) {
    return throw_type_error(realm, "Promise executor has already been invoked with non-undefined arguments");
  }
  functions->set(0, arguments[0]);
  functions->set(1, arguments[1]);
  return Value::undefined();
}

}  // namespace

Promise* Promise::create(Realm& realm, Object* prototype) {
  return prototype ? realm.make<Promise>(prototype)
                   : realm.heap.make<Promise>(realm.state<PlainPromises>().shape.get());
}

void Promise::settle(Outcome outcome) {
  state_ = outcome.is_rejected ? State::Rejected : State::Fulfilled;
  result_.set(this, outcome.value);
  if (outcome.is_rejected && !is_handled_) vm().state<Rejections>().add(this);
  Job* oldest = nullptr;
  while (Job* job = waiting_) {
    waiting_.set(this, job->next);
    job->next.set(job, oldest);
    oldest = job;
  }
  while (oldest) enqueue_bound_job(std::exchange(oldest, oldest->next), outcome);
}

void Promise::subscribe(Job* job) {
  is_handled_ = true;
  if (state_ != State::Pending) return enqueue_job(job, {result_, state_ == State::Rejected});
  job = bind_to_context(job);
  job->next.set(job, waiting_);
  waiting_.set(this, job);
}

Completion<> Promise::resolve(Realm& realm, Value value) {
  if (value == Value(this)) return complete(realm, throw_type_error(realm, "Chaining cycle detected for promise"));
  if (value.is_object()) {
    const Completion<Value> then = get_by_protocol(realm, value, realm.names.then);
    if (then.is_throw()) return complete(realm, then);
    if (then.value().is_callable()) {
      enqueue_job(realm.heap.make<ThenableJob>(realm, this, then.value()), {value});
      return {};
    }
  }
  settle({value});
  return {};
}

Completion<> Promise::complete(Realm& realm, Completion<Value> completion) {
  if (!completion.is_throw()) return resolve(realm, completion.value());
  reject(TRY(catch_exception(realm.vm)));
  return {};
}

PromiseCapability PromiseCapability::with_functions(Realm& realm, Promise* promise) {
  auto* resolver = realm.heap.make<Resolver>(promise);
  return {promise, NativeFunction::create(realm, realm.vm.empty_string, 1, resolve_function, resolver),
          NativeFunction::create(realm, realm.vm.empty_string, 1, reject_function, resolver)};
}

// https://tc39.es/ecma262/#sec-newpromisecapability
Completion<PromiseCapability> PromiseCapability::construct_with_executor(Realm& realm, Value constructor) {
  const Value unset[2];
  ValueArray* functions = ValueArray::create(realm.heap, unset, 2);
  Value executor = NativeFunction::create(realm, realm.vm.empty_string, 2, capability_executor, functions);
  Object* promise = TRY(construct(realm, constructor, {executor}));
  if (!functions->at(0).is_callable() || !functions->at(1).is_callable()) {
    return throw_type_error(realm, "Promise resolve or reject function is not callable");
  }
  return PromiseCapability{promise, functions->at(0), functions->at(1)};
}

Completion<> PromiseCapability::settle(Realm& realm, Outcome outcome) const {
  if (!resolve.is_hole()) {
    TRY(call(realm, outcome.is_rejected ? reject : resolve, Value::undefined(), {outcome.value}));
  } else if (outcome.is_rejected) {
    static_cast<Promise*>(promise)->reject(outcome.value);
  } else {
    return static_cast<Promise*>(promise)->resolve(realm, outcome.value);
  }
  return {};
}

Completion<Object*> promise_species(Realm& realm, Promise& promise) {
  using Cells = SpeciesCells<Builtin::Promise, Builtin::PromisePrototype>;
  bool is_plain = promise.shape_id() == realm.state<PlainPromises>().shape->id();
  if (is_plain && realm.state<Cells>().are_untouched(realm)) return realm.builtin(Builtin::Promise);
  return species_constructor(realm, &promise, Builtin::Promise);
}

Completion<Object*> promise_resolve(Realm& realm, Value constructor, Value value) {
  if (auto* promise = value.try_as<Promise>()) {
    if (realm.state<PlainPromises>().is_made_by(promise, constructor)) return promise;
    if (TRY(get_by_protocol(realm, promise, realm.names.constructor)) == constructor) return promise;
  }
  const PromiseCapability capability = TRY(PromiseCapability::create(realm, constructor));
  TRY(capability.settle(realm, {value}));
  return capability.promise;
}

void perform_then(Realm& realm, Promise& promise, Value on_fulfilled, Value on_rejected, PromiseCapability derived) {
  promise.subscribe(realm.heap.make<ReactionJob>(realm, on_fulfilled, on_rejected, derived));
}

Promise* promise_settled_by_reaction(Job& job) {
  if (job.code != ReactionJob::run) return nullptr;
  Object* derived = static_cast<ReactionJob&>(job).derived.promise;
  return derived ? derived->try_as<Promise>() : nullptr;
}

Completion<> await_value(Realm& realm, Value value, Job::Code code, Value data) {
  Job* job = realm.heap.make<Job>(realm, code, data);
  if (value.is_object()) {
    auto* promise = static_cast<Promise*>(TRY(promise_resolve(realm, realm.builtin(Builtin::Promise), value)));
    note_occurrence(realm.vm, promise->state() == Promise::State::Pending ? Work::AwaitPending : Work::AwaitReady);
    promise->subscribe(job);
  } else {
    note_occurrence(realm.vm, Work::AwaitReady);
    enqueue_job(job, {value});
  }
  return {};
}

void throw_from_job_if_rejected(Realm& realm, Promise& promise) {
  Job::Code pass_on_failure = [](Realm& realm, Job& job) {
    return job.outcome.is_rejected ? realm.vm.throw_value(job.outcome.value) : Completion<>();
  };
  promise.subscribe(realm.heap.make<Job>(realm, pass_on_failure, Value()));
}

Promise* take_unhandled_rejection(Vm& vm) { return vm.state<Rejections>().take(); }

}  // namespace hunch
