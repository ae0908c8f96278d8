// runtime/control_groups.h: what a container lets this process use. /proc and /sys are in `root`.
// Each gives the lowest limit on the process's control group and those around it, or SIZE_MAX.
#pragma once

#include <cstddef>
#include <string>

namespace hunch {

size_t container_memory(const std::string& root);
// Its quota of processor time, in whole processors, rounded to the nearest but at least 1.
size_t container_processors(const std::string& root);

}  // namespace hunch
