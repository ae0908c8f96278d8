// optimizer/passes/claim_authors.h: which pass last changed what each node claims, so that a false claim can name it.
#pragma once

#include "optimizer/graph/graph.h"

namespace hunch::ir {

class ClaimAuthors {
 public:
  void note_changes(const Graph& graph, const char* pass);
  const char* author_of(const Node& node) const { return entries_[node.id].author; }

 private:
  struct Claims {
    bool operator==(const Claims&) const = default;
    Op op{};
    Type type{};
    const Shapes* shapes = nullptr;
    int32_t lowest = 0;
    int32_t highest = 0;
    Payload payload;
  };
  struct Entry {
    Claims claims;
    const char* author = nullptr;
  };

  std::vector<Entry> entries_;  // By node.
};

}  // namespace hunch::ir
