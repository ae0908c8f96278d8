// deopt/frame_calls.h: reads from the frames of both tiers how each was called.
#pragma once

#include "runtime/operations/frame_calls.h"

namespace hunch {

// In the order of `walk_stack`.
std::vector<FrameCall> walk_calls(Vm& vm, size_t limit);

}  // namespace hunch
