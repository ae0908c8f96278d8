// host/io/io_loop.cpp: makes the loops, waits on them, and hands their events to JavaScript.
#include "host/io/io_loop.h"

#include <boost/unordered/unordered_flat_map.hpp>

#include "host/host.h"
#include "host/io/from_signals.h"
#include "runtime/async/jobs.h"
#include "runtime/operations/call.h"

namespace hunch {
namespace {

// A signal belongs to the whole process, so its handler has nowhere else to look.
std::atomic<uv_async_t*> alarm_of_waiting_loop = nullptr;

struct Listener {
  Value function;
  Value kept;
  Value context;
};

// The loops are never freed, as another thread may be working for them until the process ends.
struct IoState : CustomCell {
  static IoState& of(Realm& realm) { return realm.vm.state<IoState>(); }
  void trace(Tracer& tracer) {
    for (auto& [id, listener] : listeners) tracer.visit_all(listener.function, listener.kept, listener.context);
  }

  IoLoop* current = nullptr;
  IoLoop* spare = nullptr;  // For `run_alone`.
  boost::unordered_flat_map<ListenerId, Listener> listeners;
  int32_t last_id = 0;
};

struct PooledWork {
  uv_work_t request;
  ListenerId listener;
  std::function<Delivery()> work;
  Delivery result;
};

void run_pooled_work(uv_work_t* request) {
  auto& pooled = *static_cast<PooledWork*>(request->data);
  pooled.result = pooled.work();
}

void finish_pooled_work(uv_work_t* request, int) {
  std::unique_ptr<PooledWork> pooled(static_cast<PooledWork*>(request->data));
  IoLoop::of(request->loop).post(pooled->listener, std::move(pooled->result), IoLoop::Then::RemoveListener);
}

}  // namespace

Delivery deliver_number(double number) {
  return [number](Realm&, Value) -> Completion<Value> { return Value::number(number); };
}

Delivery deliver_bytes(std::string bytes) {
  return [bytes = std::move(bytes)](Realm& realm, Value) { return make_bytes(realm, bytes); };
}

ListenerId add_listener(Realm& realm, Value function, Value kept) {
  IoState& state = IoState::of(realm);
  do {
    state.last_id = state.last_id % INT32_MAX + 1;
  } while (state.listeners.contains(ListenerId{state.last_id}));
  state.listeners[ListenerId{state.last_id}] = {function, kept, async_context(realm.vm)};
  state.write_barrier();
  return ListenerId{state.last_id};
}

void remove_listener(Realm& realm, ListenerId listener) { IoState::of(realm).listeners.erase(listener); }

Completion<IoLoop*> IoLoop::create(Realm& realm) {
  auto created = std::make_unique<IoLoop>();
  int error = uv_loop_init(&created->loop_);
  if (error == 0) error = uv_async_init(&created->loop_, &created->alarm_, nullptr);
  if (error != 0)
    return throw_coded_error(realm, uv_err_name(error),
                             std::string("Cannot start the event loop: ") + uv_strerror(error));
  created->loop_.data = created.get();
  uv_unref(reinterpret_cast<uv_handle_t*>(&created->alarm_));
  uv_timer_init(&created->loop_, &created->deadline_);
  return created.release();
}

Completion<IoLoop*> IoLoop::current(Realm& realm) {
  IoState& state = IoState::of(realm);
  if (!state.current) state.current = TRY(create(realm));
  return state.current;
}

IoLoop* IoLoop::existing(Realm& realm) { return IoState::of(realm).current; }

Completion<> IoLoop::run_alone(Realm& realm, Value start, double timeout_milliseconds, Value on_timeout) {
  IoState& state = IoState::of(realm);
  IoLoop* alone = state.spare ? state.spare : TRY(create(realm));
  IoLoop* outer = state.current;
  state.spare = nullptr;
  state.current = alone;
  bool has_failed = call(realm, start, Value::undefined()).is_throw() ||
                    alone->run_to_end(realm, timeout_milliseconds, on_timeout).is_throw();
  state.current = outer;
  if (has_failed) return Thrown{};
  state.spare = alone;
  return {};
}

Completion<> IoLoop::run_to_end(Realm& realm, double timeout_milliseconds, Value on_timeout) {
  Host& host = Host::of(realm);
  double end = host.milliseconds_since_start() + timeout_milliseconds;
  while (is_alive()) {
    alarm_of_waiting_loop = &alarm_;
    TRY(realm.vm.poll_interrupts());
    wait(end - host.milliseconds_since_start());
    while (TRY(deliver_next(realm))) continue;
    if (host.milliseconds_since_start() < end || !is_alive()) continue;
    end = INFINITY;
    TRY(call(realm, on_timeout, Value::undefined()));
  }
  return {};
}

void IoLoop::wait(double milliseconds) {
  constexpr double longest_wait = 1000;  // In case a wake came just before this loop was the one that waits.
  alarm_of_waiting_loop = &alarm_;
  if (milliseconds <= 0 || !events_.empty()) {
    uv_run(&loop_, UV_RUN_NOWAIT);
    return;
  }
  uv_update_time(&loop_);
  auto stop = [](uv_timer_t* timer) { uv_stop(timer->loop); };
  uv_timer_start(&deadline_, stop, static_cast<uint64_t>(std::ceil(std::min(milliseconds, longest_wait))), 0);
  uv_run(&loop_, UV_RUN_ONCE);
  uv_timer_stop(&deadline_);
}

void IoLoop::post(ListenerId listener, Delivery delivery, Then then) {
  events_.push_back({listener, std::move(delivery), then});
  // The event may have come before libuv's own wait, which must not begin now.
  if (uv_is_active(reinterpret_cast<uv_handle_t*>(&deadline_))) uv_stop(&loop_);
}

Completion<bool> IoLoop::deliver_next(Realm& realm) {
  if (events_.empty()) return false;
  Event event = std::move(events_.front());
  events_.pop_front();
  IoState& state = IoState::of(realm);
  auto found = state.listeners.find(event.listener);
  if (found == state.listeners.end()) return true;
  Listener listener = found->second;
  if (event.then == Then::RemoveListener) state.listeners.erase(found);
  Value argument = TRY(event.delivery(realm, listener.kept));
  Value outer_context = async_context(realm.vm);
  set_async_context(realm.vm, listener.context);
  TRY(call(realm, listener.function, Value::undefined(), {argument}));
  set_async_context(realm.vm, outer_context);
  return true;
}

Completion<Value> perform(Realm& realm, Value callback, std::function<Delivery()> work, Value kept) {
  if (!callback.is_callable()) {
    Delivery result = work();
    TRY(realm.vm.poll_interrupts());  // The work may have failed because it was interrupted.
    if (realm.vm.is_terminating()) return Thrown{};
    return result(realm, kept);
  }
  IoLoop* loop = TRY(IoLoop::current(realm));
  auto* pooled = new PooledWork{.listener = add_listener(realm, callback, kept), .work = std::move(work)};
  pooled->request.data = pooled;
  uv_queue_work(loop->uv(), &pooled->request, run_pooled_work, finish_pooled_work);
  return Value::undefined();
}

void wake_io_loop() {
  if (uv_async_t* alarm = alarm_of_waiting_loop) uv_async_send(alarm);
}

}  // namespace hunch
