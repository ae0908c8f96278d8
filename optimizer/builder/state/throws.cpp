// Calls that may throw, and the way from a throw to its handler.
//
// A handler is compiled once it has been entered. Until then a throw takes the call's exit, and the interpreter
// unwinds.
#include "optimizer/builder/state/emitter.h"
#include "optimizer/helpers/helpers.h"

namespace hunch::ir {

Node* Emitter::append_call(Node* call) {
  call->state = activations_.top().state_during_call();
  append(call);
  note_side_effect(call->writes);
  return call;
}

void Emitter::jump_to_handler(Catcher catcher, Node* exception) {
  Values registers = catcher.frame->live_registers(catcher.handler->target);
  if (Node*& caught = registers[raw(catcher.handler->exception)]) caught = exception;
  jump(catcher.frame->labels[catcher.handler->target], std::move(registers));
}

Node* Emitter::finish_call(Node* call) {
  std::optional<Catcher> catcher = activations_.top().find_compiled_handler();
  if (!catcher) return append_call(call);

  // Until it has been tested, the result may be the exception sentinel, of which nothing can be claimed.
  Type type = call->type;
  call->type = Type::Any;
  call->is_caught = true;
  append_call(call);
  constexpr double probability_of_a_throw = 0.02;
  Path returned = split(emit(Op::HasThrown, {call}), probability_of_a_throw);
  Node* taken = graph.create(Op::Call, {address(&vm)}, graph.keep(HELPER(helpers::take_exception)));
  taken->writes = region::none;
  jump_to_handler(*catcher, append_call(taken));
  resume(std::move(returned));
  return refine(call, type);
}

void Emitter::throw_value(Node* value) {
  if (std::optional<Catcher> catcher = activations_.top().find_compiled_handler())
    return jump_to_handler(*catcher, value);
  call(HELPER(helpers::throw_value), {address(&vm), tagged(value)}, region::none);
  terminate(Op::Unreachable);
}

}  // namespace hunch::ir
