// host/event_loop.h: runs what a program has scheduled, in Node's order: ticks, promise jobs, then one timer.
#pragma once

#include "runtime/async/promise.h"

namespace hunch {

// Ticks and promise jobs, until there are none. A rejection that is still unhandled then is thrown.
Completion<> run_pending_jobs(Realm& realm);
// Until no timer is left, `awaited` has settled, or an exception goes uncaught.
Completion<> run_event_loop(Realm& realm, const Promise* awaited = nullptr);
// The same, without waiting for any timer.
Completion<> run_ready_tasks(Realm& realm);
// Gives the pending exception to the listeners for `uncaughtException`. Throws it again if there are none.
Completion<> offer_exception_to_listeners(Realm& realm);
// Emits `beforeExit`, and does so again after any timers that its listeners set.
Completion<> run_before_exit(Realm& realm);

}  // namespace hunch
