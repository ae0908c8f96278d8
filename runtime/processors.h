// runtime/processors.h: how many threads this process can run at once.
#pragma once

#include <sched.h>

#include <algorithm>

#include "runtime/control_groups.h"

namespace hunch {

inline size_t processor_count() {
  cpu_set_t processors;
  size_t allowed = sched_getaffinity(0, sizeof(processors), &processors) == 0 ? CPU_COUNT(&processors) : CPU_SETSIZE;
  static const size_t quota = container_processors("");
  return std::min(allowed, quota);
}

}  // namespace hunch
