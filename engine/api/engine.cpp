// engine/api/engine.cpp: the public Engine: scripts, jobs and the heap.
#include "engine/api/core.h"
#include "runtime/async/promise.h"
#include "runtime/builtins/weak.h"
#include "runtime/evaluate.h"
#include "runtime/heap/system_memory.h"
#include "runtime/operations/errors.h"

namespace hunch::v1 {

using detail::RawValue;

std::string_view version() { return HUNCH_VERSION; }

size_t default_max_heap() { return default_heap_limit(); }

Engine::Engine(const Options& options) : core_(std::make_unique<detail::Core>(*this, options)) {}
Engine::~Engine() = default;

Value Engine::evaluate(std::string_view source, const std::string& name) {
  return core_->run_for_value([&](Realm& realm) -> Completion<RawValue> {
    return run_script(realm, TRY(detail::make_source(realm, name, source)));
  });
}

void Engine::run_jobs() {
  core_->run([](Realm& realm) -> Completion<> {
    do {
      TRY(hunch::run_jobs(realm.vm));
    } while (TRY(run_finalization_callbacks(realm)));
    Promise* rejected = take_unhandled_rejection(realm.vm);
    return rejected ? realm.vm.throw_value(rejected->result()) : Completion<>();
  });
}

Value Engine::await(const Value& value) {
  return core_->run_for_value([&](Realm& realm) -> Completion<RawValue> {
    Promise* promise = Promise::create(realm);
    promise->mark_handled();
    TRY(promise->resolve(realm, core_->unwrap(value)));
    TRY(hunch::run_jobs(realm.vm));
    switch (promise->state()) {
      case Promise::State::Fulfilled: return promise->result();
      case Promise::State::Rejected: return realm.vm.throw_value(promise->result());
      case Promise::State::Pending: return throw_type_error(realm, "The promise is still pending, and no job is left");
    }
    unreachable();
  });
}

Value Engine::global() {
  return core_->run_for_value([](Realm& realm) -> Completion<RawValue> { return realm.global.get(); });
}

Value Engine::make_object() {
  return core_->run_for_value([](Realm& realm) -> Completion<RawValue> { return realm.make_object(); });
}

void Engine::interrupt() { core_->runtime().vm().request_interrupt(Interrupt::Stop); }

void Engine::collect_garbage() {
  core_->run([](Realm& realm) -> Completion<> {
    realm.heap.collect(Collection::Full);
    return {};
  });
}

size_t Engine::heap_size() const { return core_->runtime().vm().heap.used_bytes(); }

}  // namespace hunch::v1
