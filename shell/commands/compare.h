// shell/commands/compare.h: `hunch compare`: times two programs in turn, each run in a process of its own.
#pragma once

#include <string>
#include <vector>

namespace hunch {

inline constexpr const char* compare_description = "Runs two programs in turn, and says whether the second is faster.";

// `words` are those after `compare`. Returns the exit status.
int compare_programs(std::vector<std::string> words);

}  // namespace hunch
