// optimizer/builder/state/facts.h: what is known on the path that is being built.
//
// Invariant: forgetting is safe. A fact only saves a guard or a load, and any may be dropped at any time. Nothing here
// says that an object has not escaped: the passes find that out.
#pragma once

#include <vector>

#include "optimizer/graph/node.h"

namespace hunch::ir {

struct Fact {
  bool has_shapes_now() const { return refined->has_own_shapes() && (is_fresh || refined->shapes->are_stable()); }

  Node* value = nullptr;                  // An origin.
  Node* refined = nullptr;                // Its latest refinement, or itself.
  const Shapes* likely_shapes = nullptr;  // It had one of these, but may have left it since.
  bool is_fresh = false;                  // Nothing can have changed its shape since `refined`.
};

class Facts {
 public:
  // Names a place in a cell that is written only once: an offset, or the address of a field's Shape.
  enum class Place : uintptr_t {};

  Facts() = default;
  explicit Facts(size_t capacity) : capacity_(capacity) {}

  // Without an entry, this is what the node itself claims.
  Fact about(Node* value) const;
  const Fact* find(Node* value) const;
  const std::vector<Fact>& all() const { return facts_; }
  void add(Fact fact);
  // Of a refinement or an allocation that has just been made.
  void learn(Node* refined);
  void note_writes(Regions writes);
  void note_object_leaving(const Shapes& shapes);

  Node* content_of(Node* owner, Place place) const;  // May be null.
  void learn_content(Node* owner, Place place, Node* value);
  // What is left of these facts where other paths join: the contents on which all agree, and nothing about values.
  Facts shared_with(std::span<const Facts* const> others) const;

 private:
  struct Content {
    bool operator==(const Content&) const = default;
    Node* owner;
    Place place;
    Node* value;
  };

  size_t capacity_ = 0;  // Of each list.
  std::vector<Fact> facts_;
  std::vector<Content> contents_;
};

}  // namespace hunch::ir
