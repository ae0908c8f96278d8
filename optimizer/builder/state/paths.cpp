// Splitting and ending paths. Each arm of a branch begins with a refinement of the value that was tested.
#include "optimizer/builder/state/emitter.h"

namespace hunch::ir {

static void add_edge(Block* from, Block* to) {
  from->successors.push_back(to);
  to->predecessors.push_back(from);
}

void Emitter::terminate(Node* terminator) {
  terminator->site = activations_.top().site();
  terminator->block = block_;
  block_->nodes.push_back(terminator);
  resume({});
}

Path Emitter::set_aside() {
  Path path{is_reachable() ? block_ : nullptr, std::move(facts_), checkpoint_, {}};
  resume({});
  return path;
}

void Emitter::resume(Path path) {
  block_ = path.block ? path.block : nowhere_;
  facts_ = std::move(path.facts);
  if (path.block) checkpoint_ = path.checkpoint;
}

std::vector<Path> Emitter::fork(Node* terminator, std::span<const double> frequencies) {
  std::vector<Path> paths;
  for (double frequency : frequencies) {
    Block* successor = graph.create_block(frequency);
    add_edge(block_, successor);
    paths.push_back({successor, facts_, checkpoint_, {}});
  }
  terminate(terminator);
  return paths;
}

Path Emitter::split(Node* condition, double probability) {
  if (!is_reachable()) return {};
  if (condition->is_constant()) return condition->is_true() ? Path{} : set_aside();
  double frequencies[] = {block_->frequency * probability, block_->frequency * (1 - probability)};
  std::vector<Path> arms = fork(graph.create(Op::Branch, {condition}), frequencies);
  resume(std::move(arms.back()));
  learn(condition, false, nullptr);
  Path otherwise = set_aside();
  resume(std::move(arms.front()));
  learn(condition, true, nullptr);
  return otherwise;
}

void Emitter::jump_unless(Node* condition, Label& label, double probability, Values values) {
  Path otherwise = split(condition, probability);
  otherwise.values = std::move(values);
  if (otherwise.block) label.push_back(std::move(otherwise));
}

void Emitter::jump(Label& label, Values values) {
  if (!is_reachable()) return;
  label.push_back(set_aside());
  label.back().values = std::move(values);
}

void Emitter::go_to(Block* successor, Node* terminator) {
  add_edge(block_, successor);
  terminate(terminator);
}

}  // namespace hunch::ir
