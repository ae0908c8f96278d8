// runtime/regexp/analysis.h: finds the work that a program can skip.
#pragma once

#include "runtime/regexp/program.h"

namespace hunch::regexp {

// Fills in the filters and the search plan, and makes runs possessive where that changes no match.
void analyze(Program& program);

}  // namespace hunch::regexp
