#include "optimizer/builder/state/facts.h"

#include <algorithm>

namespace hunch::ir {

// The oldest entries tend to be about parameters, which are used throughout, so some from the middle go.
template <class Entry>
static void add_within(size_t capacity, std::vector<Entry>& entries, Entry entry) {
  if (capacity == 0) return;
  if (entries.size() >= capacity) entries.erase(entries.begin() + capacity / 4, entries.begin() + capacity / 2 + 1);
  entries.push_back(entry);
}

const Fact* Facts::find(Node* value) const {
  auto found = std::ranges::find(facts_, origin(value), &Fact::value);
  return found == facts_.end() ? nullptr : &*found;
}

Fact Facts::about(Node* value) const {
  const Fact* fact = value->rep == Rep::Tagged ? find(value) : nullptr;
  if (fact && is(fact->refined->type, value->type)) return *fact;
  return {origin(value), value, value->has_own_shapes() ? value->shapes : nullptr};
}

void Facts::add(Fact fact) {
  auto found = std::ranges::find(facts_, fact.value, &Fact::value);
  if (found == facts_.end()) return add_within(capacity_, facts_, fact);
  *found = fact;
}

void Facts::learn(Node* refined) {
  const Shapes* shapes = refined->has_own_shapes() ? refined->shapes : about(origin(refined)).likely_shapes;
  add({origin(refined), refined, shapes, true});
}

void Facts::note_writes(Regions writes) {
  for (Fact& fact : facts_) {
    if (fact.refined->shapes && (fact.refined->shapes->left_by & writes) != 0) fact.is_fresh = false;
  }
}

void Facts::note_object_leaving(const Shapes& shapes) {
  for (Fact& fact : facts_) {
    if (fact.refined->shapes && fact.refined->shapes->overlaps(shapes)) fact.is_fresh = false;
  }
}

Node* Facts::content_of(Node* owner, Place place) const {
  auto found = std::ranges::find_if(contents_, [owner = origin(owner), place](const Content& content) {
    return content.owner == owner && content.place == place;
  });
  return found == contents_.end() ? nullptr : found->value;
}

void Facts::learn_content(Node* owner, Place place, Node* value) {
  owner = origin(owner);
  std::erase_if(contents_, [=](const Content& content) { return content.owner == owner && content.place == place; });
  add_within(capacity_ / 2, contents_, {owner, place, value});
}

Facts Facts::shared_with(std::span<const Facts* const> others) const {
  Facts shared(capacity_);
  for (const Content& content : contents_) {
    auto agrees = [&content](const Facts* other) { return std::ranges::count(other->contents_, content) != 0; };
    if (std::ranges::all_of(others, agrees)) shared.contents_.push_back(content);
  }
  return shared;
}

}  // namespace hunch::ir
