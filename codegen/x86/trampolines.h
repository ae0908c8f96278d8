// codegen/x86/trampolines.h: what an exit calls to have all registers saved.
#pragma once

namespace hunch::x86 {

// Call it with the number of the departure pushed, and then the QuickExits.
const void* quick_exit_trampoline();

}  // namespace hunch::x86
