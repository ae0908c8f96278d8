// runtime/heap/idle_memory.h: which of a chunk's memory can go back to the system.
#pragma once

#include <span>
#include <vector>

namespace hunch {

// The system takes back whole pages, and one of 64 KiB holds two blocks, of which one may be in use.
std::vector<std::span<char>> unused_pages_of(char* chunk, size_t page_size);

}  // namespace hunch
