// runtime/operations/awaiting_callers.cpp: follows each promise to the one job that waits for it.
#include "runtime/operations/awaiting_callers.h"

#include "frontend/bytecode/bytecodes.h"
#include "frontend/bytecode/function_code.h"
#include "runtime/async/suspension.h"

namespace hunch {
namespace {

// So that making an error inside a long chain of `then` takes no time in proportion to that chain.
constexpr size_t most_links_without_a_frame = 32;

BytecodeOffset offset_of_suspension(const SuspendedFrame& frame) {
  const FunctionCode& code = *frame.closure->info()->code();
  const uint8_t* end = code.bytecode.data() + code.bytecode.size();
  for (const uint8_t* pc = code.bytecode.data(); pc < end; pc += instruction_size(pc)) {
    bool is_suspension = opcode_at(pc) == Opcode::Suspend;
    if (is_suspension && reinterpret_cast<const bytecode::Suspend*>(pc)->point == frame.point)
      return code.offset_of(pc);
  }
  return {};
}

// The job that will hear of the result of `job`, or null.
Job* successor_of(Job& job) {
  SuspendedFrame* frame = frame_resumed_by(job);
  Promise* promise = frame ? promise_awaited_of(*frame) : promise_settled_by_reaction(job);
  Job* subscriber = promise ? promise->only_subscriber() : nullptr;
  return subscriber ? &unbound(*subscriber) : nullptr;
}

}  // namespace

void append_awaiting_callers(Vm& vm, size_t limit, std::vector<StackFrame>& frames) {
  Job* running = running_job(vm);
  Job* job = running ? successor_of(unbound(*running)) : nullptr;
  size_t links_left = most_links_without_a_frame;
  for (; job && frames.size() < limit && links_left > 0; job = successor_of(*job)) {
    SuspendedFrame* frame = frame_resumed_by(*job);
    if (frame && !frame->closure->info()->outline().source->is_builtin()) {
      frames.push_back({frame->closure->info(), offset_of_suspension(*frame)});
    } else {
      links_left--;
    }
  }
}

}  // namespace hunch
