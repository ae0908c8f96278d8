// optimizer/graph/barriers.h: which stores have to tell the collector, and whether they do.
#pragma once

#include <span>

#include "optimizer/graph/node.h"

namespace hunch::ir {

// Whether the store may make an old cell point to a young one, unseen by the collector.
bool needs_barrier(const Node& store);

// Whether the store with which `rest` begins gets its barrier before anything but more stores happens.
bool has_barrier(std::span<Node* const> rest);

}  // namespace hunch::ir
