// runtime/builtins/promise.cpp: the Promise constructor and its methods.
// https://tc39.es/ecma262/#sec-promise-constructor
#include "runtime/async/promise.h"

#include "runtime/builtins/define.h"
#include "runtime/builtins/promise.js.h"
#include "runtime/builtins/set_up.h"
#include "runtime/operations/call.h"
#include "runtime/operations/error_object.h"
#include "runtime/operations/errors.h"
#include "runtime/operations/properties.h"
#include "runtime/operations/species.h"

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
  Object* constructor = TRY(promise_species(realm, *promise));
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

}  // namespace

void set_up_promise(Realm& realm) {
  Object* prototype = create_prototype(realm, Builtin::PromisePrototype);
  Object* constructor = define_constructor(realm, "Promise", 1, promise_constructor, prototype);
  realm.set_builtin(Builtin::Promise, constructor);
  define_script_methods(
      realm, constructor,
      {{"all", 1, js::all}, {"allSettled", 1, js::allSettled}, {"any", 1, js::any}, {"race", 1, js::race}});
  define_internal(realm, "%PromiseResolve", define_method(realm, constructor, {"resolve", 1, resolve}));
  define_internal(realm, "%WithResolvers", define_method(realm, constructor, {"withResolvers", 0, with_resolvers}));
  define_methods(realm, constructor, {{"reject", 1, reject}, {"try", 1, try_calling}});
  define_species(realm, constructor);

  realm.set_builtin(Builtin::PromiseThen, define_method(realm, prototype, {"then", 2, then}));
  define_script_methods(realm, prototype, {{"catch", 1, js::promiseCatch}, {"finally", 1, js::promiseFinally}});
  define_to_string_tag(realm, prototype, "Promise");

  define_internal_functions(realm, {{"%PromiseSpecies", 1, promise_species}, {"%AllRejected", 1, all_rejected}});
  define_internal_scripts(realm, {{"%CombinePromises", 4, js::combine}});
}

}  // namespace hunch
