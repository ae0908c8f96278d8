// codegen/aarch64/trampolines.h: what an exit calls to have all registers saved.
#pragma once

#include "codegen/aarch64/instructions.h"

namespace hunch::aarch64 {

// Call it with the number of the departure and the QuickExits in these two.
inline constexpr Register holds_departure = scratch;
inline constexpr Register holds_exits = offset_scratch;
const void* quick_exit_trampoline();

}  // namespace hunch::aarch64
