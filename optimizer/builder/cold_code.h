// optimizer/builder/cold_code.h: code that has never run is an exit, until a function has taken too many of those.
#pragma once

#include "optimizer/builder/builder.h"

namespace hunch::ir {

// Ends the path with an exit, and returns true, if this instruction has never run and may be left out.
bool leave_out_if(Emitter& out, const Activation& frame, bool has_never_run);
// Whether the code at `offset` would soon be left out.
bool leads_to_exit(const Graph& graph, const Activation& frame, BytecodeOffset offset);

}  // namespace hunch::ir
