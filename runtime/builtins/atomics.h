// runtime/builtins/atomics.h: what the host's event loop does for Atomics.waitAsync.
#pragma once

#include <optional>

#include "runtime/realm.h"

namespace hunch {

// Milliseconds until the next waiter times out. Empty if none ever will.
std::optional<double> next_waiter_timeout(Vm& vm);
// Resolves the promises of the waiters whose time is up.
Completion<> expire_waiters(Realm& realm);

}  // namespace hunch
