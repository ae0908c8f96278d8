// optimizer/loops/counted_loop.h: how often a loop will run, and what its counters will be, worked out before it
// starts. All of that is computed in 64 bits, and is right as long as no operation in the loop wraps.
#pragma once

#include <boost/unordered/unordered_flat_set.hpp>

#include "optimizer/folding/folder.h"

namespace hunch::ir {

using NodeSet = boost::unordered_flat_set<Node*>;

class CountedLoop {
 public:
  enum class End : uint8_t { First, Last, Beyond };  // Beyond: the test that ends the loop.

  CountedLoop(Graph& graph, Loop& loop);

  // Looks for a test that limits the loop. Nothing else may be used unless this has returned true.
  bool count();

  Node* counter() const { return counter_; }  // What that test compares with the limit.
  Node* iterations() const { return iterations_; }
  Node* is_empty() const { return is_empty_; }
  // Whether the node runs only after the test has let an iteration begin.
  bool is_in_body(const Node* node) const { return body_->dominates(node->block); }

  // Whether an Int32 changes by the same amount in each iteration.
  bool is_linear(Node* node);
  Node* value_at(Node* linear, End end);
  // That amount, for a counter plus or minus invariants. Null for any other value.
  Node* step_of(Node* value);

  // These add to the end of the preheader.
  Node* emit(Op op, std::initializer_list<Node*> inputs, Payload payload = {});
  // If it fails, the check that is blamed is not hoisted again. If that is no check, the loop is not counted again.
  Node* guard(Node* condition, const Node* blamed);
  Node* guard(Node* condition, DeoptReason reason);

  Graph& graph;
  Loop& loop;

 private:
  struct Term {
    Node* amount;
    bool is_added;
  };
  using Terms = boost::container::small_vector<Term, 2>;

  Node* strip_terms(Node* value, Terms& terms) const;
  bool compute_is_linear(Node* node);
  Node* compute_value_at(Node* linear, End end);
  bool count_by(Block* block);

  Node* back_edge_;
  Block* body_ = nullptr;
  Node* counter_ = nullptr;
  Node* is_empty_ = nullptr;
  Node* last_iteration_ = nullptr;  // Counting from 0.
  Node* iterations_ = nullptr;
  boost::unordered_flat_map<Node*, bool> linear_;
  boost::unordered_flat_map<std::pair<Node*, End>, Node*> values_;
};

}  // namespace hunch::ir
