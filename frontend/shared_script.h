// frontend/shared_script.h: a script that is compiled once, for any number of engines on any threads.
// Invariant: all of its functions are compiled at once, so nothing in it changes afterwards. `compile_function` gives
// each engine a copy of the bytecode, whose forms are that engine's own.
#pragma once

#include "frontend/compiler.h"

namespace hunch {

// Gives an outline or an error, and no code.
Compilation compile_shared_script(std::shared_ptr<const Source> source, StackLimit limit);

}  // namespace hunch
