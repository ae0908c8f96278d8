// shell/uncaught.h: tells the user of an exception that nothing caught.
#pragma once

#include "runtime/realm.h"

namespace hunch {

// On standard error: `Uncaught TypeError: ...`, the source line with a caret, and the stack. Gives that text.
std::string report_uncaught(Realm& realm, Value exception);

}  // namespace hunch
