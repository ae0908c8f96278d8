// interpreter/interpreter.h: the first tier. It runs bytecode, fills feedback slots, and says when code is hot.
#pragma once

#include "interpreter/frame.h"

namespace hunch {

// What the interpreter asks of the engine. Each call has to give the vector a new budget.
class InterpreterClient : public FeedbackClient {
 public:
  static InterpreterClient& of(Vm& vm) { return static_cast<InterpreterClient&>(*vm.tiers); }

  virtual void function_is_hot(FeedbackVector& vector) = 0;
  // `frame` is at the Loop instruction.
  virtual void loop_is_hot(InterpreterFrame& frame, LoopSlot& slot) = 0;

 protected:
  ~InterpreterClient() = default;
};

// The Entry of every function that has no optimized code.
ENTRY_CONVENTION Value interpret(ENTRY_PARAMETERS);

// Runs from the top frame's position until a frame returns to native code. With `is_throwing`, that instruction throws.
Value resume_interpreter(Vm& vm, bool is_throwing);

// Finishes the instruction at `frame`'s position, whose slow path has given `result`, and moves past it.
void complete_instruction(InterpreterFrame& frame, Value result);

// Where a call made by the instruction at `pc` returns to.
ReturnTo return_point_of(const uint8_t* pc);

// What OSR code returns once an exit has left the frames ready for the interpreter that entered it.
inline constexpr Value osr_exit_resume = Value::hole();
inline constexpr Value osr_exit_throw = Value::from_bits(Value::exception_bits - 1);

}  // namespace hunch
