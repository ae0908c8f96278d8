// codegen/lowering/context.h: the owners of the lowering's state, and its families of operations.
// All reasoning about JavaScript is done by now. A node may rely on the types of its inputs, and on nothing else.
#pragma once

#include "codegen/lowering/exits.h"
#include "codegen/lowering/frame.h"
#include "codegen/lowering/join.h"
#include "optimizer/graph/layout.h"

namespace hunch::lowered {

struct Context {
  Context(const ir::Graph& graph, const CodegenOptions& options, Code& code)
      : vm(graph.code.vm()),
        effort(graph.code.effort),
        out(code),
        values(graph, out),
        exits(graph, options, out, values),
        frame(graph, options, out) {}

  Id input(const ir::Node& node, size_t index) { return values.of(node.input(index)); }

  Vm& vm;
  const Effort effort;
  Writer out;
  NodeValues values;
  Exits exits;
  Frame frame;
};

template <class Function>
Id call_helper(Writer& out, Kind result, Function* helper, std::initializer_list<Id> arguments) {
  return out.call(result, out.word(reinterpret_cast<uintptr_t>(helper)), {arguments.begin(), arguments.size()});
}

// For a helper that is marked `preserve_most`.
template <class Function>
Id call_sparingly(Writer& out, Kind result, Function* helper, std::initializer_list<Id> arguments) {
  return out.call(result, out.word(reinterpret_cast<uintptr_t>(helper)), {arguments.begin(), arguments.size()},
                  Convention::Sparing);
}

// Each is in the file of its family, and gives the node's value, if it has one.
Id lower_arithmetic(Context& context, const ir::Node& node);
Id lower_checked(Context& context, const ir::Node& node);
Id lower_guard(Context& context, const ir::Node& node);
Id lower_memory(Context& context, const ir::Node& node);
Id lower_typed_access(Context& context, const ir::Node& node);
Id lower_string(Context& context, const ir::Node& node);
Id lower_call(Context& context, const ir::Node& node);
Id lower_probe(Context& context, const ir::Node& node);

// In memory.cpp.
Test is_present(Context& context, const ir::Node& node);
Access access_in(const ir::Block& block, Width width);

}  // namespace hunch::lowered
