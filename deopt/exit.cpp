// Leaving optimized code: rebuilds removed objects and interpreter frames from a frame state, and runs the frames.
#include <bit>
#include <cstring>

#include "deopt/optimized_code.h"
#include "frontend/bytecode/function_code.h"
#include "runtime/operations/errors.h"

namespace hunch {
namespace {

Value decode(uint64_t bits, ValueFormat format) {
  auto real = std::bit_cast<double>(bits);
  switch (format) {
    case ValueFormat::Bits:
    case ValueFormat::Bits32: return Value::from_bits(bits);
    case ValueFormat::Int32: return Value::int32(static_cast<int32_t>(bits));
    case ValueFormat::Number: return Value::purified(real);
    case ValueFormat::Double: return real == real ? Value::float64(real) : Value::nan();
    case ValueFormat::Boolean: return Value::boolean(bits & 1);
  }
  unreachable();
}

class FrameRebuilder {
 public:
  FrameRebuilder(OptimizedCode& code, const Exit& exit, const uint64_t* live)
      : vm_(code.vm()), code_(code), exit_(exit), live_(live), objects_(vm_.heap) {}

  // Leaves the innermost frame on top, and returns it.
  InterpreterFrame& rebuild() {
    materialize_objects();
    InterpreterFrame* frame = nullptr;
    for (const ExitFrame& state : exit_.frames) {
      frame = frame ? &push_inlined(state, *frame) : &push_outermost(state);
      frame->set_pc(frame->vector().bytecode + raw(state.offset));
      for (const auto& [id, value] : state.registers) (*frame)[id] = read(value);
    }
    return *frame;
  }

 private:
  Value read(ExitValue value) const {
    if (value.source == ExitValue::Source::Object) return objects_[value.payload];
    return decode(value.source == ExitValue::Source::Live ? live_[value.payload] : value.payload, value.format);
  }

  // All are allocated before any is filled, as they may refer to each other.
  void materialize_objects() {
    for (const ExitObject& object : exit_.objects) {
      void* memory = vm_.heap.allocate(object.size);
      std::memcpy(memory, &object.header, sizeof(object.header));
      objects_.push_back(static_cast<Cell*>(memory));
    }
    for (size_t i = 0; i < objects_.size(); i++) {
      for (const auto& [offset, value] : exit_.objects[i].fields) {
        uint64_t bits = read(value).bits();
        std::memcpy(reinterpret_cast<char*>(objects_[i]) + offset, &bits, value.format == ValueFormat::Bits32 ? 4 : 8);
      }
      objects_[i]->write_barrier();
    }
  }

  template <class ArgumentAt>
  InterpreterFrame& push(const ExitFrame& state, ReturnTo return_to, uint32_t count, ArgumentAt argument_at) {
    FeedbackVector& vector = *FeedbackVector::of(*state.function);
    InterpreterFrame& frame = push_frame(vm_, vector, return_to, count, argument_at);
    std::fill_n(frame.registers(), vector.register_count, Value::undefined());
    return frame;
  }

  InterpreterFrame& push_outermost(const ExitFrame& state) {
    auto* values = state.arguments.empty() ? nullptr : read(state.arguments[0]).as<Value>();
    if (code_.osr_loop) {
      InterpreterFrame& waiting = InterpreterFrame::of(values);
      vm_.top_frame = &waiting;
      return waiting;
    }
    uint32_t count = values ? read(state.arguments[1]).as_int32() : 0;
    return push(state, {}, count, [values](uint32_t i) { return values[i]; });
  }

  InterpreterFrame& push_inlined(const ExitFrame& state, const InterpreterFrame& caller) {
    return push(state, return_point_of(caller.pc()), static_cast<uint32_t>(state.arguments.size()),
                [&](uint32_t i) { return read(state.arguments[i]); });
  }

  Vm& vm_;
  OptimizedCode& code_;
  const Exit& exit_;
  const uint64_t* live_;
  RootedVector<Cell*> objects_;
};

void record_failure(OptimizedCode& code, GuardInfo& guard, uint64_t tested) {
  DeoptClient& client = DeoptClient::of(code.vm());
  if (client.stress_period != 0 && client.stress_countdown == 0) {
    client.stress_countdown = client.stress_period;
    return;
  }
  if (guard.reason == DeoptReason::Superseded) return;
  code.failures++;
  code.has_missed_cold_path |= guard.reason == DeoptReason::NeverExecuted && !guard.is_hoisted;
  if (guard.failures++ == 0) {
    const Site& site = code.sites[raw(guard.site)];
    FunctionHistory& history = FunctionHistory::of(*FeedbackVector::of(*site.function));
    if (guard.is_hoisted) {
      history.record_failed_hoisting(site.bet);
    } else {
      history.record_lost(site.bet, guard.reason);
    }
  }
  client.guard_failed(code, guard, guard.tested ? decode(tested, *guard.tested) : Value::hole());
}

bool has_handler(const ExitFrame& frame) { return frame.function->code()->handler_for(frame.offset) != nullptr; }

}  // namespace

Value take_exit(OptimizedCode* code, uint32_t exit_index, const uint64_t* live) {
  Vm& vm = code->vm();
  const Exit& exit = code->exits[exit_index];
  OptimizedCode* volatile running = code;  // The machine code must outlive this call, which returns into it.
  if (code->links_frame) vm.top_frame = vm.top_frame->caller;
  Value result = Value::from_bits(live[0]);
  bool is_throwing = exit.follows_call && result.is_exception();
  if (is_throwing && (vm.is_terminating() || std::ranges::none_of(exit.frames, has_handler))) return result;

  InterpreterFrame& frame = FrameRebuilder(*code, exit, live).rebuild();
  if (!exit.follows_call) {
    record_failure(*code, code->guards[static_cast<uint32_t>(live[0])], live[1]);
  } else if (is_throwing) {
    DeoptClient::of(vm).handler_missed(*code);
  } else {
    complete_instruction(frame, result);
  }
  if (vm.stack_top > vm.stack_limit && !is_throwing) {
    static_cast<void>(throw_stack_overflow(code->vector.realm));
    is_throwing = true;
  }
  if (code->osr_loop) return is_throwing ? osr_exit_throw : osr_exit_resume;
  result = resume_interpreter(vm, is_throwing);
  static_cast<void>(running->id);
  return result;
}

}  // namespace hunch
