// The order of blocks, their dominators and their loops. The builder makes only reducible graphs.
#include <algorithm>

#include "optimizer/graph/graph.h"

namespace hunch::ir {

constexpr uint32_t unreached = UINT32_MAX;

Block* Loop::only_exit() const {
  Block* exit = nullptr;
  for (Block* block : blocks) {
    for (Block* successor : block->successors) {
      if (contains(successor)) continue;
      if (exit) return nullptr;
      exit = successor;
    }
  }
  return exit;
}

Regions Loop::writes() const {
  Regions regions = region::none;
  for (Block* block : blocks) {
    for (Node* node : block->nodes) {
      if (!node->initializes) regions |= node->writes;
    }
  }
  return regions;
}

void Graph::analyze_control_flow() {
  order_blocks();
  if (join_blocks()) order_blocks();
  find_dominators();
  find_loops();
}

// Reverse postorder.
void Graph::order_blocks() {
  for (Block* block : blocks) block->index = unreached;
  std::vector<Block*> order;
  std::vector<std::pair<Block*, size_t>> path{{blocks[0], blocks[0]->successors.size()}};
  blocks[0]->index = 0;
  while (!path.empty()) {
    auto& [block, remaining] = path.back();
    if (remaining == 0) {
      order.push_back(block);
      path.pop_back();
      continue;
    }
    remaining--;
    Block* next = block->successors[remaining];
    if (next->index != unreached) continue;
    next->index = 0;
    path.emplace_back(next, next->successors.size());
  }
  for (Block* block : blocks) {
    while (block->index == unreached && !block->successors.empty()) remove_edge(block, block->successors.back());
  }
  blocks.assign(order.rbegin(), order.rend());
  for (uint32_t i = 0; i < blocks.size(); i++) blocks[i]->index = i;
}

bool Graph::join_blocks() {
  bool has_joined = false;
  for (Block* block : blocks) {
    while (block->successors.size() == 1 && block->successors[0]->predecessors.size() == 1) {
      Block* next = block->successors[0];
      for (Node* phi : next->phis) phi->replacement = phi->input(0);
      for (Node* node : next->nodes) node->block = block;
      block->nodes.pop_back();
      block->nodes.insert(block->nodes.end(), next->nodes.begin(), next->nodes.end());
      block->successors = std::exchange(next->successors, {});
      for (Block* successor : block->successors) std::ranges::replace(successor->predecessors, next, block);
      has_joined = true;
    }
  }
  if (has_joined) apply_replacements();
  return has_joined;
}

static Block* common_dominator(Block* one, Block* other) {
  while (one != other) {
    if (one->index > other->index) {
      one = one->dominator;
    } else {
      other = other->dominator;
    }
  }
  return one;
}

void Graph::find_dominators() {
  // One pass is enough: in a reducible graph, a back edge never changes a dominator.
  for (Block* block : blocks) {
    block->dominator = nullptr;
    for (Block* other : block->predecessors) {
      if (other->index >= block->index) continue;
      block->dominator = block->dominator ? common_dominator(block->dominator, other) : other;
    }
  }
  // Each block gets a range of numbers that contains the ranges of all that it dominates.
  std::vector<uint32_t> sizes(blocks.size(), 1);
  for (size_t i = blocks.size() - 1; i > 0; i--) sizes[blocks[i]->dominator->index] += sizes[i];
  for (Block* block : blocks) {
    block->first_dominated = block->dominator ? block->dominator->last_dominated + 1 : 0;
    block->last_dominated = block->first_dominated;
    if (block->dominator) block->dominator->last_dominated += sizes[block->index];
  }
}

void Graph::find_loops() {
  loops.clear();
  for (Block* block : blocks) block->loop = nullptr;
  std::vector<Loop*> last_visitor(blocks.size());
  for (size_t i = blocks.size(); i-- > 0;) {
    Block* header = blocks[i];
    if (header->predecessors.size() != 2 || header->predecessors[1]->index < header->index) continue;
    Loop& loop = loops.emplace_back();
    loop.header = header;
    std::vector<Block*> waiting{header, loop.latch()};
    while (!waiting.empty()) {
      Block* block = waiting.back();
      waiting.pop_back();
      if (last_visitor[block->index] == &loop) continue;
      last_visitor[block->index] = &loop;
      loop.blocks.push_back(block);
      if (!block->loop) block->loop = &loop;
      if (block->loop != &loop && block->loop->header == block && !block->loop->parent) block->loop->parent = &loop;
      loop.is_innermost &= block->loop == &loop;
      if (block != header) waiting.insert(waiting.end(), block->predecessors.begin(), block->predecessors.end());
    }
    std::ranges::sort(loop.blocks, {}, &Block::index);
  }
}

}  // namespace hunch::ir
