// optimizer/builder/loops.h: a loop's header, with a phi for each register that the loop assigns.
#pragma once

#include "optimizer/builder/builder.h"

namespace hunch::ir {

void begin_loop(Emitter& out, Activation& frame, const BytecodeAnalysis::LoopRange& loop);
// Quick code counts its work, to ask for better code in time.
void count_hotness(Emitter& out, Cost cost);

}  // namespace hunch::ir
