// runtime/heap/system_memory.h: keeps the heap within the memory that the system lets this process have.
#pragma once

#include <cstddef>

namespace hunch {

// 4 GiB, or less if a container or `ulimit` would end the process before a heap of that size was full.
size_t default_heap_limit();

// Ends the process with a message and status 3. It is for memory that the system refuses.
[[noreturn]] void out_of_memory();

}  // namespace hunch
