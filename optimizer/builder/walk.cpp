// The walk over a function's bytecode: in order, merging the jumps to each instruction before it is built.
//
// A path can start inside a loop: at an OSR entry, or where a generator resumes. The rest of that iteration is built
// first, as plain code that ends at the header. The loop then has one way in, which keeps the graph reducible.
#include "optimizer/builder/branches.h"
#include "optimizer/builder/loops.h"

namespace hunch::ir {

static bool waits_for_paths_inside(const Activation& frame, BytecodeOffset offset) {
  const BytecodeAnalysis::LoopRange* loop = frame.analysis.loop_with_header(offset);
  if (!loop) return false;
  auto later = frame.labels.upper_bound(offset);
  return later != frame.labels.end() && loop->contains(later->first);
}

static BytecodeOffset first_ready_label(const Activation& frame) {
  auto label = frame.labels.begin();
  while (waits_for_paths_inside(frame, label->first)) ++label;
  return label->first;
}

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
    if (waits_for_paths_inside(frame, frame.offset())) {
      jump_to(out, frame, frame.offset());
    } else {
      merge_jumps(out, frame);
    }
    if (out.is_reachable()) {
      frame.begin_instruction();
      if (const auto* loop = frame.analysis.loop_with_header(frame.offset())) begin_loop(out, frame, *loop);
      visit_instruction(frame.code.at(frame.offset()), [&](const auto& op) { build(builder, frame, op); });
    }
    if (!out.is_reachable() && frame.labels.empty()) return;
    frame.move_to(out.is_reachable() ? frame.next_offset() : first_ready_label(frame));
  }
}

}  // namespace hunch::ir
