#include "deopt/optimized_code.h"

#include <algorithm>

#include "frontend/bytecode/function_code.h"
#include "runtime/target.h"

namespace hunch {

LoopSlot& OptimizedCode::loop_slot() const {
  return vector[reinterpret_cast<const bytecode::Loop*>(vector.bytecode + raw(*osr_loop))->slot];
}

OptimizedCode* OptimizedCode::predecessor() const {
  FunctionHistory& history = FunctionHistory::of(vector);
  if (!osr_loop) return history.code;
  auto found = std::ranges::find(history.osr_code, osr_loop, &OptimizedCode::osr_loop);
  return found == history.osr_code.end() ? nullptr : *found;
}

void OptimizedCode::link() {
  target::notice_published_code();
  charge_.emplace(heap(), machine_code->size);
  FunctionHistory& history = FunctionHistory::of(vector);
  if (osr_loop) {
    history.osr_code.push_back(this);
    loop_slot().osr_entry = machine_code->entry;
  } else {
    history.code = this;
    vector.function.entry = machine_code->entry;
  }
  history.write_barrier();
  state = State::Linked;
}

void OptimizedCode::unlink() {
  if (state != State::Linked) return;
  state = State::Unlinked;
  FunctionHistory& history = FunctionHistory::of(vector);
  history.cold_path_recompilations += has_missed_cold_path;
  if (osr_loop) {
    std::erase(history.osr_code, this);
    history.past_osr_entries += entries;
    loop_slot().osr_entry = nullptr;
  } else {
    history.code = nullptr;
    vector.function.entry = interpret;
  }
}

void OptimizedCode::invalidate() {
  unlink();
  state = State::Invalidated;
  for (Frame* frame = vm().top_frame; frame; frame = frame->caller) {
    if (frame->owner == this) reinterpret_cast<OptimizedFrame*>(frame)->lowest_failure = 0;
  }
}

std::vector<StackFrame> OptimizedCode::frames_at(SiteId id) const {
  std::vector<StackFrame> frames;
  for (; id != SiteId::None; id = sites[raw(id)].caller)
    frames.push_back({sites[raw(id)].function, sites[raw(id)].offset});
  return frames;
}

void OptimizedCode::trace(Tracer& tracer) {
  tracer.visit(&vector);
  tracer.visit_range(roots_);
}

std::vector<StackFrame> walk_stack(Vm& vm, size_t limit) {
  std::vector<StackFrame> stack;
  auto add = [&](FunctionInfo& function, BytecodeOffset offset) {
    if (stack.size() < limit && !function.outline().source->is_builtin()) stack.push_back({&function, offset});
  };
  for (Frame* frame = vm.top_frame; frame && stack.size() < limit; frame = frame->caller) {
    if (frame->is_interpreted()) {
      auto& interpreted = static_cast<InterpreterFrame&>(*frame);
      add(interpreted.vector().function, BytecodeOffset(interpreted.pc() - interpreted.vector().bytecode));
      continue;
    }
    auto& optimized = *reinterpret_cast<OptimizedFrame*>(frame);
    for (SiteId id = optimized.site; id != SiteId::None;) {
      const Site& site = optimized.code->sites[raw(id)];
      add(*site.function, site.offset);
      id = site.caller;
    }
  }
  return stack;
}

}  // namespace hunch
