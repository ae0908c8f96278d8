// shell/repl.h: reads code from standard input, evaluates it and prints the results, until the input ends.
#pragma once

#include "runtime/realm.h"

namespace hunch {

// Throws only when the program is ending, as after `process.exit()`.
Completion<> run_repl(Realm& realm);

}  // namespace hunch
