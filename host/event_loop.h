// host/event_loop.h: runs what a program has scheduled, in Node's order: timers, input and output, then immediates.
// After each callback come the ticks, and then the promise jobs.
#pragma once

#include "runtime/async/promise.h"

namespace hunch {

// Ticks and promise jobs, until there are none. A rejection that is still unhandled then is thrown.
Completion<> run_pending_jobs(Realm& realm);
// Until nothing is left to wait for, `awaited` has settled, or an exception goes uncaught.
Completion<> run_event_loop(Realm& realm, const Promise* awaited = nullptr);
// One turn, without waiting.
Completion<> run_ready_tasks(Realm& realm);
// Gives the pending exception to the listeners for `uncaughtException`. Throws it again if there are none.
Completion<> offer_exception_to_listeners(Realm& realm);
// Emits `beforeExit`, and does so again after any work that its listeners begin.
Completion<> run_before_exit(Realm& realm);

}  // namespace hunch
