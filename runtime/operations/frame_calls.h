// runtime/operations/frame_calls.h: lets the tiers say how each running function was called, for stack hooks.
#pragma once

#include <vector>

#include "runtime/vm.h"

namespace hunch {

// Optimized code does not keep these, and leaves all three undefined.
struct FrameCall {
  Value callee;
  Value receiver;
  Value new_target;
};

struct CallWalking : CustomCell {
  // Gives one for each frame of Tiers::capture_stack. May be null.
  std::vector<FrameCall> (*walk)(Vm& vm, size_t limit) = nullptr;
};

}  // namespace hunch
