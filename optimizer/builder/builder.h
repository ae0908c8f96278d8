// optimizer/builder/builder.h: turns bytecode and feedback into a graph, in one forward pass, inlining as it goes.
//
// Each instruction reads its slot and places a bet: guards, and the code that is right if they hold. Where there is no
// good bet, or it has been lost, the instruction calls the interpreter's own slow path.
// Invariant: within one instruction, every guard comes before the first side effect, and registers are written last.
#pragma once

#include "optimizer/builder/guards.h"
#include "optimizer/builder/state/inlining_budget.h"
#include "optimizer/graph/layout.h"

namespace hunch::ir {

// The owners of the builder's state. The work is done by functions, which take the owners that they need.
struct Builder {
  Builder(Graph& graph, size_t most_facts)
      : activations(graph),
        assumptions(graph, activations),
        out(graph, activations, assumptions, most_facts),
        inlining(graph.code.effort) {}

  Activation& frame() { return activations.top(); }

  Activations activations;
  Assumptions assumptions;
  Emitter out;
  InliningBudget inlining;
};

// Builds the function on top, from `start` to wherever it can get.
void walk(Builder& builder, BytecodeOffset start);

// One for each instruction, in the file of its family. `frame` is the one on top.
#define HUNCH_DECLARE(name, operands) void build(Builder& builder, Activation& frame, const bytecode::name& op);
HUNCH_BYTECODES(HUNCH_DECLARE, HUNCH_NO_OPERAND)
#undef HUNCH_DECLARE

}  // namespace hunch::ir
