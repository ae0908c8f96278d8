// codegen/quick/slots.h: numbers the slots of a frame. Values whose lives do not overlap share one.
#pragma once

#include "codegen/quick/allocator.h"

namespace hunch::lowered {

struct Slots {
  Slots(const Code& code, const Liveness& liveness, const Allocator& allocator);

  std::vector<uint32_t> by_value;  // Only for a value that has one.
  uint32_t count = 0;
};

}  // namespace hunch::lowered
