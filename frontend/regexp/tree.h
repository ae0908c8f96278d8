// frontend/regexp/tree.h: a parsed regular expression.
// Invariant: the flags `i`, `m` and `s` are already applied, so a node means the same wherever it stands.
#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "frontend/regexp/character_set.h"
#include "frontend/regexp/flags.h"
#include "frontend/regexp/unicode.h"

namespace hunch::regexp {

enum class NodeId : uint32_t {};
enum class Direction : uint8_t { Forward, Backward };

// No string is this long, so larger counts are lowered to it.
inline constexpr uint32_t unbounded = INT32_MAX;

struct CharacterNode {
  char32_t character;
};
struct SetNode {
  CharacterSet set;
};
struct SequenceNode {
  std::vector<NodeId> terms;
};
struct ChoiceNode {
  std::vector<NodeId> alternatives;
};
struct CaptureNode {
  NodeId body;
  uint32_t group;
};
struct RepeatNode {
  NodeId body;
  uint32_t minimum;
  uint32_t maximum;
  bool greedy;
  uint32_t first_group;  // The groups inside the body, which every round clears.
  uint32_t end_group;
};
enum class Assertion : uint8_t { Start, End, LineStart, LineEnd, WordBoundary, NotWordBoundary };
struct AssertionNode {
  Assertion assertion;
  CaseRule case_rule;  // Folding makes word characters of U+017F and U+212A.
};
struct LookaroundNode {
  NodeId body;
  Direction direction;
  bool negated;
};
struct BackReferenceNode {
  std::vector<uint32_t> groups;  // Several when they share a name; at most one of them has matched.
  CaseRule case_rule;
};

using Node = std::variant<CharacterNode, SetNode, SequenceNode, ChoiceNode, CaptureNode, RepeatNode, AssertionNode,
                          LookaroundNode, BackReferenceNode>;

struct GroupName {
  std::u16string name;
  std::vector<uint32_t> groups;
};

struct Tree {
  std::vector<Node> nodes;  // Children come before their parents.
  NodeId root{};
  Flags flags;
  uint32_t group_count = 1;      // Group 0 is the whole match.
  std::vector<GroupName> names;  // In order of first appearance.

  const Node& operator[](NodeId id) const { return nodes[static_cast<size_t>(id)]; }
};

}  // namespace hunch::regexp
