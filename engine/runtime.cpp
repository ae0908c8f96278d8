#include "engine/runtime.h"

#include "engine/internals.h"
#include "engine/tiering.h"
#include "runtime/heap/system_memory.h"

namespace hunch {

Runtime::Runtime(const EngineOptions& options) : options_(options), tiering_(std::make_unique<Tiering>(vm_, options)) {
  vm_.tiers = tiering_.get();
  vm_.interpreter_entry = interpret;
  vm_.heap.set_limit(options.max_heap_bytes != 0 ? options.max_heap_bytes : default_heap_limit());
  if (options.is_deterministic) {
    vm_.random_state[0] = 0x9E37'79B9'7F4A'7C15;
    vm_.random_state[1] = 0xD1B5'4A32'D192'ED03;
  }
  vm_.heap.may_mark_in_background = !options.is_deterministic;
  vm_.heap.set_stress_interval(options.stress_gc);
  if (options.verifies) vm_.heap.start_verifying();
  realms_.push_back(&create_realm());
}

Runtime::~Runtime() = default;

Realm& Runtime::create_realm() {
  Realm& realm = *Realm::create(vm_);
  if (options_.exposes_internals) define_internals(realm);
  return realm;
}

}  // namespace hunch
