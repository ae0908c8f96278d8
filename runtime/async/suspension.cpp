#include "runtime/async/suspension.h"

#include <algorithm>

#include "frontend/bytecode/function_code.h"
#include "runtime/operations/call.h"
#include "runtime/operations/errors.h"
#include "runtime/operations/properties.h"

namespace hunch {
namespace {

// SuspendedFrame::state. Awaiting is a kind of running, and Draining is for an async generator that has finished.
enum class State : uint8_t { NotStarted, Yielded, Running, Awaiting, Draining, Completed };

State state_of(const SuspendedFrame& frame) { return State{frame.state}; }
void set_state(SuspendedFrame& frame, State state) { frame.state = raw(state); }
// The program may well keep the generator, but cannot get at its variables any more.
void drop_variables(SuspendedFrame& frame) {
  std::fill_n(frame.registers->edit(), frame.registers->capacity(), Value::undefined());
  frame.sent.set(&frame, Value::undefined());
}
bool has_finished(const SuspendedFrame& frame) { return frame.point < 0; }

// One call of an async generator's `next`, `throw` or `return`.
struct Request : CustomCell {
  Request(Promise* promise, ResumeMode mode, Value value) : promise(promise), mode(mode), value(value) {}
  void trace(Tracer& tracer) { tracer.visit_all(promise, value, next); }
  Promise* const promise;
  const ResumeMode mode;
  const Value value;
  HeapField<Request*> next;
};

struct RequestQueue : CustomCell {
  void trace(Tracer& tracer) { tracer.visit_all(first, last); }
  void push(Request* request) {
    first ? last->next.set(last, request) : first.set(this, request);
    last.set(this, request);
  }
  Request* pop() {
    Request* request = first;
    first.set(this, request->next);
    request->next.set(request, nullptr);
    return request;
  }
  HeapField<Request*> first;
  HeapField<Request*> last;
};

RequestQueue& queue_of(SuspendedFrame& generator) { return *static_cast<RequestQueue*>(generator.owner.get()); }

// No script sees such a frame, so it needs no prototype.
struct AsyncCallShape : CustomCell {
  void set_up(Realm& realm) { shape.set(this, Shape::root(realm.vm, nullptr, {.kind = SuspendedFrame::cell_kind})); }
  void trace(Tracer& tracer) { tracer.visit(shape); }
  HeapField<Shape*> shape;
};

SuspendedFrame* create_frame(Realm& realm, Closure& function, Shape* shape, FrameSort sort, Cell* owner) {
  const uint32_t count = function.info()->code()->register_count;
  ValueArray* registers = ValueArray::create(realm.heap, count);
  auto* frame = realm.heap.make<SuspendedFrame>(shape, &function, registers);
  frame->sort = sort;
  frame->owner.set(frame, owner);
  return frame;
}

Completion<Value> enter(Realm& realm, SuspendedFrame& frame, ResumeMode mode, Value value) {
  set_state(frame, State::Running);
  TRY(check_stack(realm));
  frame.mode = mode;
  frame.sent.set(&frame, value);
  return frame.closure->enter(Value::undefined(), &frame, {});
}

// https://tc39.es/ecma262/#sec-asyncgeneratorcompletestep
Completion<> answer_request(Realm& realm, SuspendedFrame& generator, Outcome outcome, bool is_done) {
  if (!outcome.is_rejected) outcome.value = realm.make_iterator_result(outcome.value, is_done);
  return PromiseCapability{queue_of(generator).pop()->promise}.settle(realm, outcome);
}

Completion<> drain_requests(Realm& realm, SuspendedFrame& generator);

Completion<> finish_awaited_return(Realm& realm, Job& job) {
  auto& generator = *job.data.as<SuspendedFrame>();
  TRY(answer_request(realm, generator, job.outcome, true));
  return drain_requests(realm, generator);
}

// https://tc39.es/ecma262/#sec-asyncgeneratordrainqueue
Completion<> drain_requests(Realm& realm, SuspendedFrame& generator) {
  set_state(generator, State::Draining);
  while (const Request* request = queue_of(generator).first) {
    Outcome outcome;
    if (request->mode == ResumeMode::Throw) outcome = {request->value, true};
    if (request->mode == ResumeMode::Return) {
      if (!await_value(realm, request->value, finish_awaited_return, &generator).is_throw()) return {};
      outcome = {TRY(catch_exception(realm.vm)), true};
    }
    TRY(answer_request(realm, generator, outcome, true));
  }
  set_state(generator, State::Completed);
  drop_variables(generator);
  return {};
}

// Runs until the generator awaits, finishes, or has answered every request.
Completion<> run_async_generator(Realm& realm, SuspendedFrame& generator, ResumeMode mode, Value value) {
  for (;;) {
    const Outcome outcome = TRY(outcome_of(realm.vm, enter(realm, generator, mode, value)));
    if (outcome.is_rejected || has_finished(generator)) {
      set_state(generator, State::Draining);
      TRY(answer_request(realm, generator, outcome, true));
      return drain_requests(realm, generator);
    }
    if (state_of(generator) == State::Awaiting) return {};
    TRY(answer_request(realm, generator, outcome, false));
    const Request* next = queue_of(generator).first;
    if (!next) break;
    mode = next->mode;
    value = next->value;
  }
  set_state(generator, State::Yielded);
  return {};
}

Completion<> resume_after_await(Realm& realm, Job& job) {
  auto& frame = *job.data.as<SuspendedFrame>();
  const ResumeMode mode = job.outcome.is_rejected ? ResumeMode::Throw : ResumeMode::Next;
  if (frame.sort == FrameSort::AsyncGenerator) return run_async_generator(realm, frame, mode, job.outcome.value);
  TRY(enter(realm, frame, mode, job.outcome.value));
  return {};
}

}  // namespace

Shape* generator_shape(Realm& realm, const FunctionInfo& function, Value prototype) {
  const Builtin fallback = function.outline().is_async ? Builtin::AsyncGeneratorPrototype : Builtin::GeneratorPrototype;
  return Shape::root(realm.vm, prototype.is_object() ? prototype.as_object() : realm.builtin(fallback),
                     {.kind = SuspendedFrame::cell_kind});
}

void finish_generator(SuspendedFrame& generator) {
  generator.point = SuspendedFrame::finished_generator;
  drop_variables(generator);
}

Completion<SuspendedFrame*> create_generator(Realm& realm, Closure& function) {
  const bool is_async = function.info()->outline().is_async;
  const Value prototype = TRY(get(realm, &function, realm.names.prototype));
  Shape* shape = generator_shape(realm, *function.info(), prototype);
  return create_frame(realm, function, shape, is_async ? FrameSort::AsyncGenerator : FrameSort::Generator,
                      is_async ? realm.heap.make<RequestQueue>() : nullptr);
}

SuspendedFrame* create_async_call(Realm& realm, Closure& function) {
  return create_frame(realm, function, realm.state<AsyncCallShape>().shape, FrameSort::AsyncFunction,
                      Promise::create(realm));
}

Completion<> await_in(Realm& realm, SuspendedFrame& frame, Value value) {
  TRY(await_value(realm, value, resume_after_await, &frame));
  set_state(frame, State::Awaiting);
  return {};
}

SuspendedFrame* frame_resumed_by(Job& job) {
  return job.code == resume_after_await ? job.data.as<SuspendedFrame>() : nullptr;
}

Promise* promise_awaited_of(SuspendedFrame& frame) {
  if (frame.sort == FrameSort::AsyncFunction) return promise_of(frame);
  const Request* request = queue_of(frame).first;
  return request ? request->promise : nullptr;
}

SuspendedFrame* as_frame(Value value, FrameSort sort) {
  auto* frame = value.try_as<SuspendedFrame>();
  return frame && frame->sort == sort ? frame : nullptr;
}

Completion<Value> resume_generator(Realm& realm, SuspendedFrame& generator, ResumeMode mode, Value value) {
  constexpr int32_t before_body = 0;
  if (generator.point == SuspendedFrame::not_suspended) return throw_type_error(realm, "Generator is already running");
  if (generator.point == before_body && mode != ResumeMode::Next) finish_generator(generator);
  if (generator.point != SuspendedFrame::finished_generator) return enter(realm, generator, mode, value);
  if (mode == ResumeMode::Throw) return realm.vm.throw_value(value);
  return realm.make_iterator_result(mode == ResumeMode::Return ? value : Value::undefined(), true);
}

Completion<Value> resume_async_generator(Realm& realm, SuspendedFrame& generator, ResumeMode mode, Value value) {
  Promise* promise = Promise::create(realm);
  queue_of(generator).push(realm.heap.make<Request>(promise, mode, value));
  const State state = state_of(generator);
  if (state == State::Completed || (state == State::NotStarted && mode != ResumeMode::Next)) {
    TRY(drain_requests(realm, generator));
  } else if (state == State::NotStarted || state == State::Yielded) {
    TRY(run_async_generator(realm, generator, mode, value));
  }
  return promise;
}

}  // namespace hunch
