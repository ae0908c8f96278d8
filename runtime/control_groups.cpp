#include "runtime/control_groups.h"

#include <algorithm>
#include <cstdint>
#include <fstream>
#include <vector>

namespace hunch {
namespace {

// The folders of the process's group for that controller, and of the groups around it.
// A container may see its own group at the top of a hierarchy, although the group is named by its path from outside.
std::vector<std::string> folders_for(const std::string& root, const std::string& controller) {
  std::vector<std::string> folders;
  std::ifstream groups(root + "/proc/self/cgroup");
  std::string number;
  std::string controllers;
  std::string group;
  // Each line is `number:controllers:group`. Version 2 of control groups names no controller.
  while (std::getline(groups, number, ':') && std::getline(groups, controllers, ':') && std::getline(groups, group)) {
    bool is_listed = ("," + controllers + ",").find("," + controller + ",") != std::string::npos;
    if (!is_listed && !controllers.empty()) continue;
    std::string hierarchy = root + "/sys/fs/cgroup";
    if (is_listed) hierarchy += "/" + controller;
    folders.push_back(hierarchy + group);
    for (size_t slash = group.rfind('/'); slash != std::string::npos; slash = group.rfind('/')) {
      group.resize(slash);
      folders.push_back(hierarchy + group);
    }
  }
  return folders;
}

}  // namespace

size_t container_memory(const std::string& root) {
  size_t lowest = SIZE_MAX;
  for (const std::string& folder : folders_for(root, "memory")) {
    for (const char* file : {"/memory.max", "/memory.limit_in_bytes"}) {
      size_t limit = 0;
      // No limit is written `max`.
      if (std::ifstream(folder + file) >> limit) lowest = std::min(lowest, limit);
    }
  }
  return lowest;
}

size_t container_processors(const std::string& root) {
  size_t lowest = SIZE_MAX;
  for (const std::string& folder : folders_for(root, "cpu")) {
    // No limit is written `max` in version 2, and -1 in version 1.
    int64_t quota = 0;
    int64_t period = 0;
    if (!(std::ifstream(folder + "/cpu.max") >> quota >> period)) {
      std::ifstream(folder + "/cpu.cfs_quota_us") >> quota;
      std::ifstream(folder + "/cpu.cfs_period_us") >> period;
    }
    if (quota > 0 && period > 0) lowest = std::min<size_t>(lowest, std::max<int64_t>((quota + period / 2) / period, 1));
  }
  return lowest;
}

}  // namespace hunch
