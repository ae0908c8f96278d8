#include "runtime/async/async_iteration.h"

#include "runtime/async/async_iteration.js.h"
#include "runtime/async/suspension.h"
#include "runtime/builtins/define.h"
#include "runtime/builtins/set_up.h"
#include "runtime/operations/call.h"
#include "runtime/operations/conversions.h"
#include "runtime/operations/errors.h"
#include "runtime/operations/iteration.h"
#include "runtime/operations/properties.h"

namespace hunch {
namespace {

// https://tc39.es/ecma262/#sec-async-from-sync-iterator-objects
struct AsyncFromSyncIterator : CustomObject {
  AsyncFromSyncIterator(Shape* shape, IteratorRecord record) : CustomObject(shape), record(record) {}
  void trace(Tracer& tracer) {
    Object::trace(tracer);
    tracer.visit_all(record.iterator, record.next);
  }
  const IteratorRecord record;
};

// A step whose value is being awaited.
struct PendingStep : CustomCell {
  PendingStep(Promise* promise, Object* closes, bool is_done) : promise(promise), closes(closes), is_done(is_done) {}
  void trace(Tracer& tracer) { tracer.visit_all(promise, closes); }
  Promise* const promise;
  Object* const closes;  // The iterator to close if the value is rejected, or null.
  const bool is_done;
};

Completion<> finish_step(Realm& realm, Job& job) {
  const auto& step = *job.data.as<PendingStep>();
  if (!job.outcome.is_rejected) {
    return step.promise->resolve(realm, realm.make_iterator_result(job.outcome.value, step.is_done));
  }
  const Thrown thrown = realm.vm.throw_value(job.outcome.value);
  return step.promise->complete(realm, step.closes ? iterator_close_on_throw(realm, step.closes) : thrown);
}

Completion<> forward_step(Realm& realm, const Arguments& arguments, ResumeMode mode, Promise* promise) {
  const IteratorRecord& record = arguments.receiver.as<AsyncFromSyncIterator>()->record;
  Value method = record.next;
  if (mode != ResumeMode::Next) {
    method =
        TRY(get_method(realm, record.iterator, mode == ResumeMode::Throw ? realm.names.throw_ : realm.names.return_));
    if (method.is_undefined()) {
      if (mode == ResumeMode::Return) return promise->resolve(realm, realm.make_iterator_result(arguments[0], true));
      TRY(iterator_close(realm, record.iterator));
      return throw_type_error(realm, "The iterator does not provide a 'throw' method");
    }
  }
  const Value result = TRY(call(realm, method, record.iterator, arguments.values.first(arguments.size() > 0 ? 1 : 0)));
  if (!result.is_object())
    return throw_type_error(realm, "Iterator result " + describe_value(result) + " is not an object");
  const bool is_done = to_boolean(TRY(get(realm, result.as_object(), realm.names.done)));
  const Value value = TRY(get(realm, result.as_object(), realm.names.value));
  Object* closes = is_done || mode == ResumeMode::Return ? nullptr : record.iterator;
  if (!await_value(realm, value, finish_step, realm.heap.make<PendingStep>(promise, closes, is_done)).is_throw())
    return {};
  return closes ? iterator_close_on_throw(realm, closes) : Thrown{};
}

template <ResumeMode Mode>
Completion<Value> async_from_sync_method(Realm& realm, const Arguments& arguments) {
  Promise* promise = Promise::create(realm);
  if (forward_step(realm, arguments, Mode, promise).is_throw()) TRY(promise->complete(realm, Thrown{}));
  return promise;
}

}  // namespace

Completion<Value> get_async_iterator(Realm& realm, Value iterable) {
  if (iterable.is_nullish()) return throw_type_error(realm, describe_value(iterable) + " is not async iterable");
  const Value method = TRY(get_method(realm, iterable, realm.symbols.asyncIterator));
  if (method.is_undefined()) {
    const IteratorRecord record = TRY(get_iterator(realm, iterable));
    return realm.make<AsyncFromSyncIterator>(realm.builtin(Builtin::AsyncFromSyncIteratorPrototype), record);
  }
  const Value iterator = TRY(call(realm, method, iterable));
  if (!iterator.is_object())
    return throw_type_error(realm, "Result of the Symbol.asyncIterator method is not an object");
  return iterator;
}

void set_up_async_iteration(Realm& realm) {
  Object* prototype = create_prototype(realm, Builtin::AsyncIteratorPrototype);
  define_method(realm, prototype, {realm.symbols.asyncIterator, 0, return_receiver});
  define_script_method(realm, prototype, {realm.symbols.asyncDispose, 0, js::asyncDispose});
  define_methods(realm,
                 create_prototype(realm, Builtin::AsyncFromSyncIteratorPrototype, Builtin::AsyncIteratorPrototype),
                 {{"next", 1, async_from_sync_method<ResumeMode::Next>},
                  {"return", 1, async_from_sync_method<ResumeMode::Return>},
                  {"throw", 1, async_from_sync_method<ResumeMode::Throw>}});
}

}  // namespace hunch
