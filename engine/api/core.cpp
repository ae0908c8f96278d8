// engine/api/core.cpp: the life of a core, and the bounds of each call into it.
#include "engine/api/core.h"

#include <cstring>

#include "engine/api/observers.h"
#include "runtime/async/jobs.h"
#include "runtime/builtins/weak.h"

namespace hunch::v1::detail {
namespace {

constexpr uint32_t stopping_interrupts = raw(Interrupt::Timeout) | raw(Interrupt::HeapLimit) | raw(Interrupt::Stop);

// The collector takes any word of a frame for a pointer, and a new frame does not overwrite all of an old one. What a
// stopped script left on the stacks could otherwise keep the heap full.
[[gnu::noinline]] void wipe_dead_frames(Vm& vm) {
  constexpr size_t bytes = 32 << 10;
  explicit_bzero(vm.stack_top, bytes);
  if (!vm.is_stack_full()) explicit_bzero(alloca(bytes), bytes);
}

}  // namespace

HostData::~HostData() { core.discard(std::move(data)); }

Core::Core(Engine& engine, const Options& options)
    : engine(engine),
      runtime_(std::make_unique<Runtime>(EngineOptions{
          .has_jit = options.jit, .is_deterministic = options.deterministic, .max_heap_bytes = options.max_heap})),
      roots_(std::make_unique<Roots>(*this, runtime_->vm())) {
  if (options.timeout.count() > 0) alarm_ = std::make_unique<Alarm>(runtime_->vm(), options.timeout);
}

Core::~Core() {
  // Destructors of the host's run below, and may try to use the engine.
  is_dismissed_ = true;
  occupancies_ = 1;
  alarm_.reset();
  if (observers) {
    runtime_->vm().attach_to_thread();
    observers.reset();
  }
  roots_.reset();
  modules.reset();
  runtime_.reset();
  classes = {};
  release_garbage();
}

void Core::dismiss() {
  Vm& vm = runtime_->vm();
  is_dismissed_ = true;
  if (occupant_ == std::this_thread::get_id()) {
    is_orphan_ = true;
    roots_->disown();
    vm.termination |= raw(Interrupt::Stop);
    return vm.request_interrupt(Interrupt::Stop);
  }
  for (std::thread::id nobody; !occupant_.compare_exchange_strong(nobody, std::this_thread::get_id()); nobody = {}) {
    vm.request_interrupt(Interrupt::Stop);
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  delete this;
}

void Core::occupy() {
  std::thread::id me = std::this_thread::get_id();
  std::thread::id nobody;
  bool is_mine = occupant_.load(std::memory_order_relaxed) == me || occupant_.compare_exchange_strong(nobody, me);
  if (!is_mine) throw std::logic_error("hunch::Engine: another thread is using it");
  occupancies_++;
}

void Core::vacate() {
  occupancies_--;
  if (occupancies_ > 0) return;
  if (is_orphan_) {
    delete this;
  } else {
    occupant_.store({}, std::memory_order_release);
  }
}

Core& Core::of(const Value& value) {
  if (!value.root_) throw Error("TypeError", "The value is undefined");
  if (!value.root_->core)
    throw std::logic_error("hunch::Value: its engine has been destroyed, or its holder collected");
  return *value.root_->core;
}

Value Core::wrap(RawValue value) {
  Value result;
  result.root_ = value.is_cell() ? roots_->add(value) : roots_->shared;
  result.bits_ = value.bits();
  return result;
}

RawValue Core::peek(const Value& value) {
  if (!value.root_) return RawValue::undefined();
  of(value);
  return RawValue::from_bits(value.bits_);
}

RawValue Core::unwrap(const Value& value) const {
  RawValue raw_value = peek(value);
  if (raw_value.is_cell() && value.root_->core != this)
    throw std::logic_error("hunch::Value: it belongs to another engine");
  return raw_value;
}

Core::Visit::Visit(Core& core) : occupancy_(core), core_(core) {
  if (core.is_in_listener_) throw std::logic_error("hunch::Engine: an event listener cannot use the engine");
  if (core.is_dismissed_) throw std::logic_error("hunch::Engine: it is being destroyed");
  if (core.depth_ > 0) {
    if (core.is_stopping()) core.throw_to_host();
    core.depth_++;
    return;
  }
  Vm& vm = core.runtime_->vm();
  // A thread's id can be used again, with another stack.
  auto here = reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
  std::thread::id me = core.occupant_.load(std::memory_order_relaxed);
  if (core.thread_ != me || here > vm.native_stack_base || here < vm.native_stack_limit) {
    vm.attach_to_thread();
    core.thread_ = me;
  }
  if (vm.has_interrupt()) __atomic_fetch_and(&vm.interrupts, ~stopping_interrupts, __ATOMIC_SEQ_CST);
  if (core.alarm_) core.alarm_->start();
  if (core.observers) core.observers->resume_sampling();
  core.depth_ = 1;
}

Core::Visit::~Visit() {
  core_.depth_--;
  if (core_.depth_ > 0) return;
  if (core_.alarm_) core_.alarm_->cancel();
  if (core_.observers) core_.observers->pause_sampling();
  clear_kept_objects(core_.runtime_->vm());
  if (core_.is_stopping()) recover_from_stop();
  if (!core_.garbage_.empty()) core_.release_garbage();
}

void Core::Visit::recover_from_stop() {
  Vm& vm = core_.runtime_->vm();
  uint32_t reasons = std::exchange(vm.termination, 0);
  vm.take_exception();
  drop_jobs(vm);
  if (!(reasons & raw(Interrupt::HeapLimit))) return;
  wipe_dead_frames(vm);
  vm.heap.collect(Collection::Full);
}

// A short call may be over before anything has looked for an interrupt. It may also have let go of much since.
void Core::stop_if_heap_is_full() {
  Vm& vm = runtime_->vm();
  uint32_t pending = __atomic_load_n(&vm.interrupts, __ATOMIC_RELAXED);
  if (is_stopping() || !(pending & raw(Interrupt::HeapLimit))) return;
  if (!vm.heap.has_room_for(0)) vm.termination |= raw(Interrupt::HeapLimit);
}

void Core::release_garbage() {
  while (!garbage_.empty()) std::exchange(garbage_, {}).clear();
}

void Core::call_listener(const std::function<void()>& listener) {
  if (listener_failure_) return;
  is_in_listener_ = true;
  try {
    listener();
  } catch (...) {
    listener_failure_ = std::current_exception();
    runtime_->vm().termination |= raw(Interrupt::Stop);
    runtime_->vm().request_interrupt(Interrupt::Stop);
  }
  is_in_listener_ = false;
}

}  // namespace hunch::v1::detail
