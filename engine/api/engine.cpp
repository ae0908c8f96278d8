// engine/api/engine.cpp: the public Engine: scripts, jobs and the heap.
#include <malloc.h>

#include "engine/api/core.h"
#include "runtime/async/promise.h"
#include "runtime/builtins/json.h"
#include "runtime/builtins/weak.h"
#include "runtime/evaluate.h"
#include "runtime/heap/system_memory.h"
#include "runtime/operations/errors.h"
#include "runtime/threads/workers.h"

namespace hunch::v1 {

using detail::RawValue;

std::string_view version() { return HUNCH_VERSION; }

size_t default_max_heap() { return default_heap_limit(); }

void set_max_threads(size_t count) { Workers::set_most_threads(count); }

Engine::Engine(const Options& options) : core_(new detail::Core(*this, options)) {
  if (options.log.empty()) return;
  try {
    start_log(options.log);
  } catch (...) {
    core_->dismiss();
    throw;
  }
}

Engine::~Engine() { core_->dismiss(); }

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

Value Engine::parse_json(std::string_view text) {
  return core_->run_for_value([&](Realm& realm) -> Completion<RawValue> {
    return hunch::parse_json(realm, TRY(detail::make_text(realm, detail::without_byte_order_mark(text))));
  });
}

void Engine::interrupt() { core_->runtime().vm().request_interrupt(Interrupt::Stop); }

void Engine::collect_garbage() {
  core_->run([](Realm& realm) -> Completion<> {
    realm.vm.release_memory();
    return {};
  });
  malloc_trim(0);  // Large cells and the compiler's memory come from `malloc`.
}

size_t Engine::heap_size() const {
  detail::Core::Occupancy occupancy(*core_);
  return core_->runtime().vm().heap.used_bytes();
}

}  // namespace hunch::v1
