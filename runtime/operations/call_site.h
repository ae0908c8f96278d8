// runtime/operations/call_site.h: one recorded frame, as Error.prepareStackTrace sees it.
#pragma once

#include "frontend/source.h"
#include "runtime/realm.h"
#include "runtime/tiers.h"

namespace hunch {

class StackTrace;

LineColumn locate_frame(const StackFrame& frame);
Object* create_call_site(Realm& realm, StackTrace* trace, size_t index);

}  // namespace hunch
