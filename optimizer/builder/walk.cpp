// The walk over a function's bytecode: in order, merging the jumps to each instruction before it is built.
#include "optimizer/builder/branches.h"
#include "optimizer/builder/loops.h"

namespace hunch::ir {

static void merge_jumps(Emitter& out, Activation& frame) {
  auto label = frame.labels.find(frame.offset());
  if (label == frame.labels.end()) return;
  jump_to(out, frame, frame.offset());
  frame.registers = out.bind(label->second);
  frame.labels.erase(label);
}

void walk(Builder& builder, BytecodeOffset start) {
  Activation& frame = builder.frame();
  Emitter& out = builder.out;
  frame.move_to(start);
  while (true) {
    merge_jumps(out, frame);
    if (out.is_reachable()) {
      frame.begin_instruction();
      if (const auto* loop = frame.analysis.loop_with_header(frame.offset())) begin_loop(out, frame, *loop);
      visit_instruction(frame.code.at(frame.offset()), [&](const auto& op) { build(builder, frame, op); });
    }
    if (!out.is_reachable() && frame.labels.empty()) return;
    // Only a loop around an OSR entry leaves a label behind. It is now built whole, which keeps the graph reducible.
    frame.move_to(out.is_reachable() ? frame.next_offset() : frame.labels.begin()->first);
  }
}

}  // namespace hunch::ir
