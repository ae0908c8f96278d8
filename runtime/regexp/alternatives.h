// runtime/regexp/alternatives.h: one way through a choice, seen as some literal text and then other terms.
// Alternatives that begin with different units cannot both match, so the compiler may reorder them, and share their
// starts.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "frontend/regexp/tree.h"

namespace hunch::regexp {

struct Alternative {
  std::u16string text;
  std::span<const NodeId> rest;
  size_t priority = 0;  // The lowest is tried first.
};
using Alternatives = std::span<Alternative>;

// These look at the text from `depth` on.

// How many of the first alternatives all have more text, or 1 if the first has none.
size_t count_leading_literals(Alternatives alternatives, size_t depth);
// How many units all have in common.
size_t count_shared_units(Alternatives alternatives, size_t depth);
// Keeps the order of those that have the same next unit.
void sort_by_next_unit(Alternatives alternatives, size_t depth);
// Of sorted ones that differ in their next unit: a place near the middle where that unit changes.
size_t find_middle(Alternatives alternatives, size_t depth);

}  // namespace hunch::regexp
