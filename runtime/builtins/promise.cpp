// runtime/builtins/promise.cpp: the Promise constructor and its methods.
// https://tc39.es/ecma262/#sec-promise-constructor
#include "runtime/async/promise.h"

#include "runtime/builtins/define.h"
#include "runtime/builtins/set_up.h"
#include "runtime/operations/call.h"
#include "runtime/operations/error_object.h"
#include "runtime/operations/errors.h"
#include "runtime/operations/properties.h"

namespace hunch {
namespace {

Completion<Value> promise_constructor(Realm& realm, const Arguments& arguments) {
  if (arguments.new_target.is_undefined()) return throw_requires_new(realm, arguments);
  if (!arguments[0].is_callable()) {
    return throw_type_error(realm, "Promise resolver " + describe_value(arguments[0]) + " is not a function");
  }
  Object* prototype = TRY(prototype_for_new(realm, arguments, Builtin::PromisePrototype));
  const auto capability = PromiseCapability::with_functions(realm, Promise::create(realm, prototype));
  const Outcome outcome =
      TRY(outcome_of(realm.vm, call(realm, arguments[0], Value::undefined(), {capability.resolve, capability.reject})));
  if (outcome.is_rejected) TRY(capability.settle(realm, outcome));
  return capability.promise;
}

Completion<Value> then(Realm& realm, const Arguments& arguments) {
  Promise* promise = TRY(receiver_as<Promise>(realm, arguments, "Promise.prototype"));
  Object* constructor = TRY(species_constructor(realm, promise, Builtin::Promise));
  const PromiseCapability derived = TRY(PromiseCapability::create(realm, constructor));
  perform_then(realm, *promise, arguments[0], arguments[1], derived);
  return derived.promise;
}

Completion<Value> resolve(Realm& realm, const Arguments& arguments) {
  if (!arguments.receiver.is_object()) return throw_incompatible_receiver(realm, arguments, "Promise");
  return promise_resolve(realm, arguments.receiver, arguments[0]);
}

Completion<Value> reject(Realm& realm, const Arguments& arguments) {
  const PromiseCapability capability = TRY(PromiseCapability::create(realm, arguments.receiver));
  TRY(capability.settle(realm, {arguments[0], true}));
  return capability.promise;
}

Completion<Value> try_calling(Realm& realm, const Arguments& arguments) {
  const PromiseCapability capability = TRY(PromiseCapability::create(realm, arguments.receiver));
  const Outcome outcome = TRY(outcome_of(realm.vm, call(realm, arguments[0], Value::undefined(), arguments.from(1))));
  TRY(capability.settle(realm, outcome));
  return capability.promise;
}

Completion<Value> with_resolvers(Realm& realm, const Arguments& arguments) {
  PromiseCapability capability = TRY(PromiseCapability::create(realm, arguments.receiver));
  if (capability.resolve.is_hole()) {
    capability = PromiseCapability::with_functions(realm, static_cast<Promise*>(capability.promise));
  }
  Object* result = realm.make_object();
  result->put_own(realm.key("promise"), capability.promise);
  result->put_own(realm.names.resolve, capability.resolve);
  result->put_own(realm.names.reject, capability.reject);
  return result;
}

Completion<Value> promise_species(Realm& realm, const Arguments& arguments) {
  if (!arguments[0].is_object()) return throw_type_error(realm, "Promise.prototype.finally called on a non-object");
  return species_constructor(realm, arguments[0].as_object(), Builtin::Promise);
}

Completion<Value> all_rejected(Realm& realm, const Arguments& arguments) {
  Object* error =
      create_error(realm, realm.builtin(Builtin::AggregateErrorPrototype), realm.string("All promises were rejected"));
  error->put_own(realm.key("errors"), arguments[0], Attributes::method());
  return error;
}

// The handlers that scripts can see have to be anonymous, so no arrow function here is assigned to a name.
constexpr std::string_view finally_source = R"js(function (onFinally) {
  const species = %PromiseSpecies(this);
  if (!%IsCallable(onFinally)) return this.then(onFinally, onFinally);
  return this.then(
      (value) => %Call(%PromiseResolve, species, onFinally()).then(() => value),
      (reason) => %Call(%PromiseResolve, species, onFinally()).then(() => { throw reason; }));
})js";

// What the four combinators share. `subscribe(promise, record, resolve, reject)` watches one promise, and calls
// `record` at most once. When every promise has been recorded, `finish(results, resolve, reject, isAtOnce)` runs.
constexpr std::string_view combine_source = R"js(function (constructor, iterable, subscribe, finish) {
  const {promise, resolve, reject} = %Call(%WithResolvers, constructor);
  try {
    const toPromise = constructor.resolve;
    if (!%IsCallable(toPromise)) %ThrowTypeError("Promise resolve is not a function");
    const results = [];
    let remaining = 1;
    for (const item of iterable) {
      const index = results.length;
      let isRecorded = false;
      %DefineKeyed(results, index, undefined);
      const next = %Call(toPromise, constructor, item);
      remaining++;
      subscribe(next, (result) => {
        if (isRecorded) return;
        isRecorded = true;
        %DefineKeyed(results, index, result);
        if (--remaining === 0) return finish(results, resolve, reject, false);
      }, resolve, reject);
    }
    if (--remaining === 0) finish(results, resolve, reject, true);
  } catch (error) {
    reject(error);
  }
  return promise;
})js";

constexpr std::string_view all_source = R"js(function (iterable) {
  return %CombinePromises(this, iterable,
      (next, record, resolve, reject) => next.then(record, reject),
      (values, resolve) => resolve(values));
})js";

constexpr std::string_view all_settled_source = R"js(function (iterable) {
  return %CombinePromises(this, iterable,
      (next, record) => next.then(
          (value) => record({status: "fulfilled", value}),
          (reason) => record({status: "rejected", reason})),
      (values, resolve) => resolve(values));
})js";

constexpr std::string_view any_source = R"js(function (iterable) {
  return %CombinePromises(this, iterable,
      (next, record, resolve) => next.then(resolve, record),
      (errors, resolve, reject, isAtOnce) => {
        if (isAtOnce) throw %AllRejected(errors);
        return reject(%AllRejected(errors));
      });
})js";

constexpr std::string_view race_source = R"js(function (iterable) {
  return %CombinePromises(this, iterable, (next, record, resolve, reject) => next.then(resolve, reject), () => {});
})js";

}  // namespace

void set_up_promise(Realm& realm) {
  Object* prototype = create_prototype(realm, Builtin::PromisePrototype);
  Object* constructor = define_constructor(realm, "Promise", 1, promise_constructor, prototype);
  realm.set_builtin(Builtin::Promise, constructor);
  define_script_methods(realm, constructor,
                        {{"all", 1, all_source},
                         {"allSettled", 1, all_settled_source},
                         {"any", 1, any_source},
                         {"race", 1, race_source}});
  define_internal(realm, "%PromiseResolve", define_method(realm, constructor, {"resolve", 1, resolve}));
  define_internal(realm, "%WithResolvers", define_method(realm, constructor, {"withResolvers", 0, with_resolvers}));
  define_methods(realm, constructor, {{"reject", 1, reject}, {"try", 1, try_calling}});
  define_species(realm, constructor);

  realm.set_builtin(Builtin::PromiseThen, define_method(realm, prototype, {"then", 2, then}));
  define_script_methods(realm, prototype,
                        {{"catch", 1, "function (onRejected) { return this.then(undefined, onRejected); }"},
                         {"finally", 1, finally_source}});
  define_to_string_tag(realm, prototype, "Promise");

  define_internal_functions(realm, {{"%PromiseSpecies", 1, promise_species}, {"%AllRejected", 1, all_rejected}});
  define_internal_scripts(realm, {{"%CombinePromises", 4, combine_source}});
}

}  // namespace hunch
