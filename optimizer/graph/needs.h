// optimizer/graph/needs.h: whether a node's inputs are what its row of the operation table asks for.
#pragma once

#include <string>

#include "optimizer/graph/node.h"

namespace hunch::ir {

// What is wrong with the first input that falls short. Empty if none does.
std::string find_unmet_need(const Node& node);

}  // namespace hunch::ir
