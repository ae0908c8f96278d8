// optimizer/options.h: the ways in which testing changes what the optimizer does.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace hunch {

namespace ir {
class Graph;
}

struct OptimizerOptions {
  bool verifies_graph = false;  // After each pass.
  bool checks_claims = false;   // As the code runs.
  bool counts_loops = false;    // For a recorder.
  std::vector<std::string> skipped_passes;
  size_t most_facts = 96;  // Each branch copies what the builder knows. A forgotten fact costs a guard, and no more.
  // Called with the name of each pass that has just run, before the graph is verified.
  std::function<void(ir::Graph&, const char*)> after_pass;
};

// The passes that can be skipped.
std::vector<std::string> optional_pass_names();

}  // namespace hunch
