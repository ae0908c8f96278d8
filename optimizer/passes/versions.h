// optimizer/passes/versions.h: a version for each region of the heap, along a walk over the blocks in order.
//
// A version changes wherever something may write to its region. Versions only grow along the walk, so the newest among
// several regions stands for them all.
#pragma once

#include <array>

#include "optimizer/graph/graph.h"

namespace hunch::ir {

class Versions {
 public:
  explicit Versions(const Graph& graph) : at_end_(graph.blocks.size()) {}

  void enter(const Block& block) {
    now_ = &at_end_[block.index];
    if (block.predecessors.empty()) return;
    *now_ = at_end_[block.predecessors[0]->index];
    if (block.is_loop_header()) return write(block.loop->writes());
    newest_++;
    for (const Block* other : std::span(block.predecessors).subspan(1)) {
      for (int i = 0; i < region::count; i++) {
        if ((*now_)[i] != at_end_[other->index][i]) (*now_)[i] = newest_;
      }
    }
  }

  void write(Regions regions) {
    newest_++;
    for_each_region(regions, [this](int each) { (*now_)[each] = newest_; });
  }

  uint32_t of(Regions regions) const {
    uint32_t version = 0;
    for_each_region(regions, [&](int each) { version = std::max(version, (*now_)[each]); });
    return version;
  }

 private:
  using ByRegion = std::array<uint32_t, region::count>;

  static void for_each_region(Regions regions, auto visit) {
    for (; regions != region::none; regions &= regions - 1) visit(std::countr_zero(regions));
  }

  std::vector<ByRegion> at_end_;  // Of each block.
  ByRegion* now_ = nullptr;
  uint32_t newest_ = 0;
};

}  // namespace hunch::ir
