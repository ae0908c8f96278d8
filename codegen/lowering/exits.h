// codegen/lowering/exits.h: the ways out of optimized code. Each frame state becomes one Exit, with its live values.
#pragma once

#include "codegen/backend.h"
#include "codegen/lowering/node_values.h"

namespace hunch::lowered {

class Exits {
 public:
  Exits(const ir::Graph& graph, const CodegenOptions& options, Writer& out, NodeValues& values);

  // Call once for each check, before its tests.
  void begin_check(const ir::Node& check);
  Departure for_check(const ir::Node& check);
  Departure after_call(const ir::Node& call, Id result);

 private:
  ExitId add(ir::Node* state, bool follows_call);
  void add_frame(Exit& exit, ir::Node* state);
  size_t add_object(Exit& exit, const ir::Node& object);
  ExitValue locate(Exit& exit, ir::Node* value);

  OptimizedCode& code_;
  const CodegenOptions& options_;
  Writer& out_;
  NodeValues& values_;
  std::vector<ExitId> by_state_;

  // Of the exit that is being added.
  std::vector<Id> live_;
  std::vector<const ir::ObjectLayout*> objects_;
  struct LiveIndex {
    ExitId exit = ExitId::None;
    uint32_t index = 0;
  };
  std::vector<LiveIndex> live_indexes_;  // By node.
};

}  // namespace hunch::lowered
