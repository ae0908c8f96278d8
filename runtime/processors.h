// runtime/processors.h: how many threads this process can run at once.
#pragma once

#include <sched.h>

#include <cstddef>

namespace hunch {

inline size_t processor_count() {
  cpu_set_t processors;
  return sched_getaffinity(0, sizeof(processors), &processors) == 0 ? CPU_COUNT(&processors) : CPU_SETSIZE;
}

}  // namespace hunch
