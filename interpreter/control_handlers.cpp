// The handlers that test, jump, loop, return, throw and suspend.
#include "feedback/property_cache.h"
#include "frontend/bytecode/function_code.h"
#include "interpreter/handlers.h"
#include "interpreter/interpreter.h"
#include "interpreter/slow_paths.h"
#include "runtime/operations/for_in.h"

namespace hunch {

HANDLER(Jump) {
  OPERANDS(Jump);
  JUMP();
}

HANDLER(Switch) {
  OPERANDS(Switch);
  const JumpTable& table = vector.jump_tables[raw(op.table)];
  Value value = REGISTER(value);
  if (value.is_double()) value = Value::number(value.as_double() + 0.0);  // Adding zero turns -0 into 0.
  size_t index =
      value.is_int32() ? static_cast<uint32_t>(value.as_int32()) - static_cast<uint32_t>(table.low) : SIZE_MAX;
  index = std::min(index, table.targets.size());
  (&vector[op.slot])[index].count++;
  if (index == table.targets.size()) NEXT();
  DISPATCH(vector.bytecode + raw(table.targets[index]));
}

HANDLER(ForInPrepare) {
  OPERANDS(ForInPrepare);
  REGISTER(result) = CHECKED(prepare_for_in(vector.realm, REGISTER(value)));
  NEXT();
}

HANDLER(ForInNext) {
  OPERANDS(ForInNext);
  ForInKeys& keys = *REGISTER(keys).as<ForInKeys>();
  Value index = REGISTER(index);
  if (shape_id_of(REGISTER(value)) != keys.shape_id) {
    index = CHECKED(find_for_in_index(vector.realm, keys, REGISTER(value), index));
  }
  if (static_cast<uint32_t>(index.as_int32()) == keys.count) JUMP();
  REGISTER(index) = Value::int32(index.as_int32() + 1);
  REGISTER(result) = keys.names->at(index.as_int32());
  NEXT();
}

// Leaves the running function with `value` as its result.
#define RETURN(value)                                                                           \
  do {                                                                                          \
    Value returned = (value);                                                                   \
    InterpreterFrame& frame = InterpreterFrame::of(registers);                                  \
    pop_frame(vm, frame);                                                                       \
    if (frame.return_kind == ReturnKind::Native) [[unlikely]]                                   \
      return returned;                                                                          \
    auto& caller = static_cast<InterpreterFrame&>(*frame.caller);                               \
    if (frame.return_kind == ReturnKind::Value) [[likely]] {                                    \
      caller[frame.result] = returned;                                                          \
    } else if (frame.return_kind == ReturnKind::Constructed) {                                  \
      caller[frame.result] = returned.is_object() ? returned : frame[fixed_register::receiver]; \
    }                                                                                           \
    DISPATCH_IN(frame.return_pc, caller.registers(), caller.vector());                          \
  } while (false)

HANDLER(Return) {
  OPERANDS(Return);
  RETURN(REGISTER(value));
}

HANDLER(Throw) {
  OPERANDS(Throw);
  static_cast<void>(vm.throw_value(REGISTER(value)));
  CONTINUE_WITH(unwind);
}

// A back edge with something to do: handle interrupts, report that the loop is hot, or hand the frame to OSR code.
LOCAL_HANDLER(attend_to_loop) {
  OPERANDS(Loop);
  CHECKED(vm.poll_interrupts());
  InterpreterFrame& running = InterpreterFrame::of(registers);
  LoopSlot& slot = vector[op.slot];
  if (vector.budget < 0) InterpreterClient::of(vm).loop_is_hot(running, slot);
  if (!slot.osr_entry || vm.is_stack_full()) JUMP();

  vm.top_frame = running.caller;  // The optimized frame stands in for this one.
  Value result = slot.osr_entry(running.callee(), {}, {}, 0, {}, {}, {}, {}, registers);
  if (result == osr_exit_throw) CONTINUE_WITH(unwind);
  if (result == osr_exit_resume) {
    auto& top = static_cast<InterpreterFrame&>(*vm.top_frame);
    DISPATCH_IN(top.pc(), top.registers(), top.vector());
  }
  if (!result.is_exception()) RETURN(result);
  pop_frame(vm, running);  // It had no handler there: the code would have left through an exit.
  if (running.return_kind == ReturnKind::Native) return result;
  CONTINUE_WITH(unwind);
}

HANDLER(Loop) {
  OPERANDS(Loop);
  LoopSlot& slot = vector[op.slot];
  slot.iterations++;
  vector.budget += raw(op.target);
  if (vector.budget < 0 || slot.osr_entry || vm.has_interrupt()) [[unlikely]]
    CONTINUE_WITH(attend_to_loop);
  JUMP();
}

HANDLER(Suspend) {
  OPERANDS(Suspend);
  auto* generator = registers[raw(fixed_register::new_target)].as<SuspendedFrame>();
  std::copy_n(registers, vector.register_count, generator->registers->edit());
  generator->point = op.point;
  RETURN(REGISTER(value));
}

HANDLER(Restore) {
  OPERANDS(Restore);
  auto* generator = registers[raw(fixed_register::new_target)].as<SuspendedFrame>();
  std::copy_n(generator->registers->values().data(), vector.register_count, registers);
  registers[raw(fixed_register::callee)] = generator->closure;  // Optimized code saves neither of these.
  registers[raw(fixed_register::new_target)] = generator;
  REGISTER(point) = Value::int32(std::exchange(generator->point, SuspendedFrame::not_suspended));
  REGISTER(sent) = generator->sent;
  REGISTER(mode) = Value::int32(raw(generator->mode));
  NEXT();
}

}  // namespace hunch
