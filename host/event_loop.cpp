// host/event_loop.cpp: the turns of the loop. Ticks and timers wait in host modules, which this reaches through hooks.
#include "host/event_loop.h"

#include <algorithm>

#include "host/host.h"
#include "host/io/io_loop.h"
#include "runtime/builtins/atomics.h"
#include "runtime/builtins/weak.h"

namespace hunch {
namespace {

enum class Patience : bool { OnlyWhatIsDue, Wait };

Completion<bool> ask(Realm& realm, const char* hook, std::initializer_list<Value> arguments = {}) {
  return TRY(Host::of(realm).call_hook(realm, hook, arguments)).is_true();
}

// Calls `run_one` until it finds nothing to run.
Completion<> run_phase(Realm& realm, Completion<bool> (*run_one)(Realm&)) {
  while (true) {
    Completion<bool> has_run = run_pending_jobs(realm).is_throw() ? Thrown{} : run_one(realm);
    if (has_run.is_throw()) {
      TRY(offer_exception_to_listeners(realm));
    } else if (!has_run.value()) {
      return {};
    }
  }
}

// What the language itself leaves to the host.
Completion<bool> run_language_task(Realm& realm) {
  clear_kept_objects(realm.vm);
  if (TRY(run_finalization_callbacks(realm))) return true;
  std::optional<double> timeout = next_waiter_timeout(realm.vm);
  if (!timeout || *timeout > 0) return false;
  TRY(expire_waiters(realm));
  return true;
}

Completion<bool> run_io_callback(Realm& realm) {
  IoLoop* loop = IoLoop::existing(realm);
  return loop ? loop->deliver_next(realm) : false;
}

Completion<> run_timers(Realm& realm) {
  TRY(run_phase(realm, run_language_task));
  TRY(ask(realm, "beginTimers"));
  return run_phase(realm, [](Realm& realm) { return ask(realm, "runTimer"); });
}

Completion<> run_immediates(Realm& realm) {
  TRY(ask(realm, "beginImmediates"));
  return run_phase(realm, [](Realm& realm) { return ask(realm, "runImmediate"); });
}

Completion<bool> has_work(Realm& realm) {
  IoLoop* loop = IoLoop::existing(realm);
  if ((loop && loop->is_alive()) || next_waiter_timeout(realm.vm)) return true;
  return ask(realm, "hasTimers");
}

Completion<> run_input_and_output(Realm& realm, Patience patience) {
  double wait = 0;
  if (patience == Patience::Wait) {
    Value until_timer = TRY(Host::of(realm).call_hook(realm, "timeUntilTimer"));
    wait = until_timer.is_number() ? until_timer.as_number() : INFINITY;
    wait = std::min(wait, next_waiter_timeout(realm.vm).value_or(INFINITY));
  }
  IoLoop* loop = wait > 0 ? TRY(IoLoop::current(realm)) : IoLoop::existing(realm);
  TRY(realm.vm.poll_interrupts());
  if (loop) loop->wait(wait);
  TRY(realm.vm.poll_interrupts());
  return run_phase(realm, run_io_callback);
}

Completion<> run_turn(Realm& realm, Patience patience) {
  TRY(run_input_and_output(realm, patience));
  TRY(run_immediates(realm));
  return run_timers(realm);
}

}  // namespace

Completion<> run_pending_jobs(Realm& realm) {
  Host& host = Host::of(realm);
  TRY(ask(realm, "runTicks"));
  while (true) {
    TRY(run_jobs(realm.vm));
    if (TRY(ask(realm, "runTicks"))) continue;
    Promise* rejected = take_unhandled_rejection(realm.vm);
    if (!rejected) return {};
    bool is_heard = TRY(ask(realm, "unhandledRejection", {rejected->result(), rejected}));
    if (!is_heard && !host.ignores_rejections) return realm.vm.throw_value(rejected->result());
  }
}

Completion<> run_event_loop(Realm& realm, const Promise* awaited) {
  auto is_over = [&] { return awaited && awaited->state() != Promise::State::Pending; };
  TRY(run_timers(realm));
  while (!is_over() && TRY(has_work(realm))) TRY(run_turn(realm, Patience::Wait));
  return {};
}

Completion<> run_before_exit(Realm& realm) {
  while (true) {
    Completion<bool> is_heard = ask(realm, "beforeExit");
    if (is_heard.is_throw()) TRY(offer_exception_to_listeners(realm));
    TRY(run_phase(realm, run_language_task));
    if (!TRY(has_work(realm))) return {};
    TRY(run_event_loop(realm));
  }
}

Completion<> run_ready_tasks(Realm& realm) { return run_turn(realm, Patience::OnlyWhatIsDue); }

Completion<> offer_exception_to_listeners(Realm& realm) {
  if (realm.vm.is_terminating()) return Thrown{};
  Value exception = realm.vm.take_exception();
  bool is_heard = TRY(ask(realm, "uncaughtException", {exception}));
  set_async_context(realm.vm, Value::undefined());
  return is_heard ? Completion<>() : realm.vm.throw_value(exception);
}

}  // namespace hunch
