// interpreter/frame.h: the chain of running functions.
//
// An interpreter frame lies on the engine's own stack:   arguments (if the function reads them) | header | registers
// Optimized code links a bare Frame on the native stack into the same chain.
#pragma once

#include <algorithm>
#include <atomic>
#include <utility>

#include "feedback/feedback_vector.h"
#include "frontend/bytecode/bytecodes.h"

namespace hunch {

struct Frame {
  Frame* caller;
  Cell* owner;         // The FeedbackVector, or the optimized code.
  uintptr_t position;  // The address of the running instruction, or optimized code's number for its site.

  bool is_interpreted() const { return owner->try_as<FeedbackVector>() != nullptr; }
};

// What becomes of a frame's result.
enum class ReturnKind : uint8_t {
  Value,        // It goes to the caller's `result` register.
  Constructed,  // Likewise, but `this` stands in for a primitive.
  Discarded,    // Of a setter.
  Native,       // It is returned to C++ or to optimized code.
};

struct ReturnTo {
  const uint8_t* pc = nullptr;
  Register result{};
  ReturnKind kind = ReturnKind::Native;
};

struct InterpreterFrame : Frame {
  static InterpreterFrame& of(Value* registers) { return reinterpret_cast<InterpreterFrame*>(registers)[-1]; }

  Value* registers() { return reinterpret_cast<Value*>(this + 1); }
  Value& operator[](Register id) { return registers()[raw(id)]; }
  FeedbackVector& vector() const { return *static_cast<FeedbackVector*>(owner); }
  const uint8_t* pc() const { return reinterpret_cast<const uint8_t*>(position); }
  void set_pc(const uint8_t* pc) { position = reinterpret_cast<uintptr_t>(pc); }
  std::span<const Value> arguments() const { return {base, argument_count}; }
  Closure* callee() { return (*this)[fixed_register::callee].as<Closure>(); }

  Value* base;  // Where the frame begins.
  const uint8_t* return_pc;
  uint32_t argument_count;
  Register result;
  ReturnKind return_kind;
};

// Links a new frame, whose registers the caller then sets. `argument_at(i)` gives the ith of `count` arguments.
// Does not check for room: the stack has enough beyond its limit for any one call, or any one exit.
template <class ArgumentAt>
[[gnu::always_inline]] inline InterpreterFrame& push_frame(Vm& vm, FeedbackVector& vector, ReturnTo return_to,
                                                           uint32_t count, ArgumentAt argument_at) {
  Value* base = vm.stack_top;
  auto* frame = reinterpret_cast<InterpreterFrame*>(base);
  if (vector.reads_arguments) [[unlikely]] {
#pragma clang loop vectorize(disable) unroll(disable)
    for (uint32_t i = 0; i < count; i++) base[i] = argument_at(i);
    frame = reinterpret_cast<InterpreterFrame*>(base + count);
  }
  frame->caller = vm.top_frame;
  frame->owner = &vector;
  frame->set_pc(vector.bytecode);
  frame->base = base;
  frame->return_pc = return_to.pc;
  frame->argument_count = count;
  frame->result = return_to.result;
  frame->return_kind = return_to.kind;
  vm.stack_top = frame->registers() + vector.register_count;
  std::atomic_signal_fence(std::memory_order_release);  // A sampler may read the top frame at any moment.
  vm.top_frame = frame;
  return *frame;
}

// Links a frame for a call, and sets its registers as the bytecode expects. `count` may be a std::integral_constant.
template <class Count, class ArgumentAt>
[[gnu::always_inline]] inline InterpreterFrame& push_call_frame(Vm& vm, FeedbackVector& vector, ReturnTo return_to,
                                                                Closure* callee, Value receiver, Value new_target,
                                                                Count count, ArgumentAt argument_at) {
  InterpreterFrame& frame = push_frame(vm, vector, return_to, count, argument_at);
  frame[fixed_register::callee] = callee;
  frame[fixed_register::receiver] = receiver;
  frame[fixed_register::new_target] = new_target;
  frame[fixed_register::scope] = callee->scope();
  // What lies past the variables is not in use yet, so both steps may write too much, which saves them branches.
  Value* parameters = &frame[fixed_register::first_parameter];
  uint32_t passed = std::min<uint32_t>(count, vector.parameter_count);
  const Value* end = frame.registers() + vector.variable_end;
  if constexpr (requires { Count::value; }) {
#pragma clang loop unroll(full)
    for (uint32_t i = 0; i != Count::value; i++) parameters[i] = argument_at(i);
  } else {
#pragma clang loop vectorize(disable) unroll(disable)
    for (uint32_t i = 0; i < passed; i++) parameters[i] = argument_at(i);
  }
  using Pair [[gnu::vector_size(16), gnu::aligned(8)]] = uint64_t;
  auto* next = reinterpret_cast<Pair*>(parameters + passed);
#pragma clang loop vectorize(disable) unroll(disable)
  do {
    next[0] = next[1] = next[2] = Pair{Value::undefined_bits, Value::undefined_bits};
    next += 3;
  } while (__builtin_expect(reinterpret_cast<Value*>(next) < end, false));
  return frame;
}

[[gnu::always_inline]] inline void pop_frame(Vm& vm, const InterpreterFrame& frame) {
  vm.top_frame = frame.caller;
  vm.stack_top = frame.base;
}

}  // namespace hunch
