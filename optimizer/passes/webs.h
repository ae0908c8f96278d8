// optimizer/passes/webs.h: which allocations can be removed.
//
// Allocations that meet in phis form a web, which is removed whole or not at all. In a web, two nodes may be one
// object, so no member may change after it has entered a phi, and no exit may need two that could be the same.
#pragma once

#include <boost/container/flat_map.hpp>

#include "optimizer/passes/escapes.h"

namespace hunch::ir {

struct Web {
  Node* model = nullptr;  // One of its allocations.
  bool escapes = false;
  // By offset, each place that any member fills. All of them encode it alike, so that an exit can fill it for any.
  boost::container::flat_map<uint32_t, const Field*> places;
};

class Webs {
 public:
  Webs(Graph& graph, const Escapes& escapes);

  bool has_any_to_remove() const;
  // The web of a value that can be removed, or of a refinement of one. Null for any other.
  const Web* removable(Node* value) const;

 private:
  Web* web_of(Node* value) const;
  void form(Node* model, const boost::unordered_flat_map<Node*, NodeList>& phi_users);
  void add_place(Web& web, uint32_t offset, const Field& field);
  void check_member(Node* member, Web& web);
  void check_holes(const Node& allocation, Web& web);
  void check_state(Node* state);

  Graph& graph_;
  const Escapes& escapes_;
  std::deque<Web> webs_;
  boost::unordered_flat_map<Node*, Web*> members_;
};

}  // namespace hunch::ir
