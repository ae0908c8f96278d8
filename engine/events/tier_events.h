// engine/events/tier_events.h: describes compiled code, and what goes wrong with it, as events.
#pragma once

#include "engine/events/catalog.h"
#include "engine/tier_observer.h"

namespace hunch {

CodeId id_of(const OptimizedCode& code);
// The function's start, or the loop of OSR code.
Location locate_code(Catalog& catalog, const OptimizedCode& code);

event::Compile describe_compilation(Catalog& catalog, const OptimizedCode& code, const CompileReport& report);
// These two look at the stack.
event::Deopt describe_failure(Catalog& catalog, const OptimizedCode& code, const GuardInfo& guard, Value tested);
event::Invalidate describe_invalidation(Catalog& catalog, const OptimizedCode& code, BreakReason reason);

event::Listing list_bytecode(Catalog& catalog, FunctionInfo& function);
event::Listing list_code(Catalog& catalog, const OptimizedCode& code, const char* form, Listing lines);

}  // namespace hunch
