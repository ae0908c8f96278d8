// reports/profile/call_tree.h: the sampled stacks as one tree of functions, for a flame graph or a `.cpuprofile`.
#pragma once

#include "reports/profile/account.h"

namespace hunch {

struct CallTree {
  struct Node {
    size_t parent = 0;  // An earlier index. The root is its own.
    std::string name;
    FunctionId function{};  // None for a builtin, a regular expression or a part of the engine.
    RunPart part{};         // Of those.
    double own_ms = 0;
  };

  explicit CallTree(const Recording& recording);

  std::vector<Node> nodes;
  std::vector<std::optional<size_t>> nodes_of_samples;  // Empty for the recorder's.
};

// In the format of Chrome's `.cpuprofile`.
std::string cpu_profile_as_json(const Recording& recording);

}  // namespace hunch
