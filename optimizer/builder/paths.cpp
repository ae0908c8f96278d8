// The assembler's control flow: splitting a path in two, and merging paths with phis.
#include <algorithm>

#include "optimizer/builder/assembler.h"

namespace hunch::ir {

void Assembler::end_path() {
  block_ = nowhere_;
  is_reachable_ = false;
  facts_.clear();
}

void Assembler::terminate(Node* terminator) {
  terminator->site = current_site();
  terminator->block = block_;
  block_->nodes.push_back(terminator);
  end_path();
}

Block* Assembler::add_successor(Block* from, double frequency) {
  Block* block = graph_.create_block(frequency);
  block->predecessors.push_back(from);
  from->successors.push_back(block);
  return block;
}

Assembler::Path Assembler::set_aside() {
  Path path{is_reachable_ ? block_ : nullptr, std::move(facts_), checkpoint_, {}};
  end_path();
  return path;
}

void Assembler::resume(Path path) {
  if (!path.block) return end_path();
  block_ = path.block;
  facts_ = std::move(path.facts);
  checkpoint_ = path.checkpoint;
  is_reachable_ = true;
}

Assembler::Path Assembler::split(Node* condition, double probability) {
  if (!is_reachable_) return {};
  if (condition->is_constant()) return condition->immediate ? Path{} : set_aside();
  Path before = set_aside();
  resume(before);
  terminate(graph_.create(Op::Branch, Rep::None, {condition}));
  Block* from = before.block;
  Block* if_true = add_successor(from, from->frequency * probability);

  resume({add_successor(from, from->frequency * (1 - probability)), before.facts, before.checkpoint, {}});
  learn(condition, false);
  Path otherwise = set_aside();
  before.block = if_true;
  resume(std::move(before));
  learn(condition, true);
  return otherwise;
}

void Assembler::jump_unless(Node* condition, Label& label, double probability, Values values) {
  Path otherwise = split(condition, probability);
  otherwise.values = std::move(values);
  if (otherwise.block) label.push_back(std::move(otherwise));
}

void Assembler::jump(Label& label, Values values) {
  if (!is_reachable_) return;
  label.push_back(set_aside());
  label.back().values = std::move(values);
}

Node* Assembler::merge_values(Label& label, size_t index) {
  Node* first = label[0].values[index];
  auto all = [&](auto predicate) {
    return std::ranges::all_of(label, [&](const Path& path) { return predicate(path.values[index]); });
  };
  if (!all([](Node* value) { return value != nullptr; })) return nullptr;
  if (all([first](Node* value) { return value == first; })) return first;

  bool has_one_rep = all([first](Node* value) { return value->rep == first->rep; });
  Node* phi = graph_.create(Op::Phi, has_one_rep ? first->rep : Rep::Tagged, Type::None, {});
  Type known = Type::None;
  for (Path& path : label) {
    Node* value = path.values[index];
    value->is_published = true;
    phi->inputs.push_back(has_one_rep ? value : tagged(value));
    phi->type = phi->type | value->type;
    auto fact = std::ranges::find(path.facts, value, &Fact::node);
    known = known | (fact == path.facts.end() ? value->type : value->type & fact->type);
    if (fact != path.facts.end()) path.facts.push_back({phi, fact->type, fact->is_stale, fact->shapes});
  }
  phi->type = known;
  phi->site = current_site();
  phi->block = block_;
  block_->phis.push_back(phi);
  return phi;
}

Assembler::Values Assembler::bind(Label& waiting) {
  Label label = std::exchange(waiting, {});
  if (label.empty()) return {};
  if (label.size() == 1) {
    Values values = std::move(label[0].values);
    resume(std::move(label[0]));
    return values;
  }
  Block* merge = graph_.create_block(0);
  Node* checkpoint = label[0].checkpoint;
  for (Path& path : label) {
    block_ = path.block;
    terminate(graph_.create(Op::Goto, Rep::None, {}));
    path.block->successors.push_back(merge);
    merge->predecessors.push_back(path.block);
    merge->frequency += path.block->frequency;
    if (path.checkpoint != checkpoint) checkpoint = nullptr;
  }
  resume({merge, {}, checkpoint, {}});
  Values values(label[0].values.size());
  for (size_t i = 0; i < values.size(); i++) values[i] = merge_values(label, i);
  merge_facts(label);
  return values;
}

Node* Assembler::bind_value(Label& label) {
  Values values = bind(label);
  return values.empty() ? undefined() : values[0];
}

}  // namespace hunch::ir
