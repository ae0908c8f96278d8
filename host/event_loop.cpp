// host/event_loop.cpp: the queues of ticks and timers are in host modules, which this reaches through hooks.
#include "host/event_loop.h"

#include <unistd.h>

#include <algorithm>

#include "host/host.h"
#include "runtime/builtins/atomics.h"
#include "runtime/builtins/weak.h"

namespace hunch {
namespace {

enum class Patience : bool { OnlyWhatIsDue, Wait };

// Returns whether any listener heard it.
Completion<bool> emit(Realm& realm, const char* event, Value first, Value second) {
  return TRY(Host::of(realm).call_hook(realm, "emit", {realm.string(event), first, second})).is_true();
}

Completion<bool> run_waiters(Realm& realm, Patience patience) {
  constexpr double longest_sleep = 20;
  std::optional<double> timeout = next_waiter_timeout(realm.vm);
  if (!timeout || patience == Patience::OnlyWhatIsDue) return false;
  usleep(1000 * std::clamp(*timeout, 0.0, longest_sleep));
  return true;
}

// Returns whether there may be more to do.
Completion<bool> run_next_task(Realm& realm, Patience patience, const Promise* awaited) {
  TRY(run_pending_jobs(realm));
  if (awaited && awaited->state() != Promise::State::Pending) return false;
  TRY(realm.vm.poll_interrupts());
  clear_kept_objects(realm.vm);
  if (TRY(run_finalization_callbacks(realm))) return true;
  if (std::optional<double> timeout = next_waiter_timeout(realm.vm); timeout && *timeout <= 0) {
    TRY(expire_waiters(realm));
    return true;
  }
  if (TRY(Host::of(realm).call_hook(realm, "runTimer", {Value::boolean(patience == Patience::Wait)})).is_true())
    return true;
  return run_waiters(realm, patience);
}

Completion<> run_tasks(Realm& realm, Patience patience, const Promise* awaited = nullptr) {
  while (true) {
    Completion<bool> has_more = run_next_task(realm, patience, awaited);
    if (has_more.is_throw()) {
      TRY(offer_exception_to_listeners(realm));
    } else if (!has_more.value()) {
      return {};
    }
  }
}

}  // namespace

Completion<> run_pending_jobs(Realm& realm) {
  Host& host = Host::of(realm);
  TRY(host.call_hook(realm, "runTicks"));
  while (true) {
    TRY(run_jobs(realm.vm));
    if (TRY(host.call_hook(realm, "runTicks")).is_true()) continue;
    Promise* rejected = take_unhandled_rejection(realm.vm);
    if (!rejected) return {};
    bool is_heard = TRY(emit(realm, "unhandledRejection", rejected->result(), rejected));
    if (!is_heard && !host.ignores_rejections) return realm.vm.throw_value(rejected->result());
  }
}

Completion<> run_event_loop(Realm& realm, const Promise* awaited) { return run_tasks(realm, Patience::Wait, awaited); }

Completion<> run_before_exit(Realm& realm) {
  Host& host = Host::of(realm);
  while (TRY(host.call_hook(realm, "beforeExit")).is_true()) {
    TRY(run_pending_jobs(realm));
    if (!TRY(host.call_hook(realm, "hasTimers")).is_true()) break;
    TRY(run_event_loop(realm));
  }
  return {};
}

Completion<> run_ready_tasks(Realm& realm) { return run_tasks(realm, Patience::OnlyWhatIsDue); }

Completion<> offer_exception_to_listeners(Realm& realm) {
  if (realm.vm.is_terminating()) return Thrown{};
  Value exception = realm.vm.take_exception();
  if (TRY(emit(realm, "uncaughtException", exception, realm.string("uncaughtException")))) return {};
  return realm.vm.throw_value(exception);
}

}  // namespace hunch
