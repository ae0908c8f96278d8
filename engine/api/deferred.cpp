// engine/api/deferred.cpp: the public Deferred: a promise, and the functions that settle it.
#include "engine/api/core.h"
#include "runtime/async/promise.h"

namespace hunch::v1 {

using detail::Core;

detail::PromiseParts detail::make_promise(Engine& engine) {
  Core& core = Core::of(engine);
  return core.run([&](Realm& realm) -> Completion<PromiseParts> {
    auto capability = PromiseCapability::with_functions(realm, Promise::create(realm));
    return PromiseParts{core.wrap(capability.promise), core.wrap(capability.resolve), core.wrap(capability.reject)};
  });
}

Deferred::Deferred(Engine& engine) : parts_(detail::make_promise(engine)) {}

void Deferred::reject(const Value& reason) const { parts_.reject.call(reason); }

void Deferred::reject(const Error& error) const {
  Core& core = Core::of(parts_.promise);
  reject(core.run_for_value([&](Realm&) -> Completion<detail::RawValue> { return core.to_script_error(error); }));
}

}  // namespace hunch::v1
