// frontend/generator/suspension.cpp: `yield` and `await`.
// A resumed call switches on its point at the entry and again at each loop header, so no jump enters a loop sideways.
// A generator makes its own iterator results, and marks itself finished. So `next` has nothing left to do when the
// resumed call ends, and both tiers can treat it as that call.
#include "frontend/generator/generator.h"

namespace hunch::generator {
namespace {

using enum Opcode;

constexpr int32_t not_resuming = -1;
constexpr Register generator_object = fixed_register::new_target;

}  // namespace

void Generator::begin_resumable() {
  resume_point_ = allocate();
  resume_value_ = allocate();
  resume_mode_ = allocate();
  Label first_call;
  emit(JumpIfUndefined, {generator_object, When::True, first_call});
  emit(Restore, {resume_point_, resume_value_, resume_mode_});
  resume_dispatch_ = assembler_.begin_switch(resume_point_);
  emit(Return, {resume_value_});  // Never run: every point is in the table.
  bind(first_call);
  emit(LoadInt, {resume_point_, not_resuming});
}

void Generator::suspend(Register value) {
  if (!assembler_.is_reachable()) return;
  emit(Suspend, {value, resume_targets_.size()});
  assembler_.resume_here();
  resume_targets_.push_back(assembler_.offset());
  // A later loop's table has no entry for this point, but that of a loop around it has.
  if (suspending_loop_depth_ > 0) emit(LoadInt, {resume_point_, not_resuming});
}

void Generator::create_iterator_result(Register value, IsDone is_done, Register destination) {
  const Register parts[] = {value, load_flag(is_done == IsDone::Yes)};
  emit(CreateObject, {destination, code_->key_lists.size(), std::size(parts)}, parts);
  code_->key_lists.push_back({constant(names_.value), constant(names_.done)});
}

// Covers all that comes after the first suspension, before which there is no generator.
void Generator::finish_generator_on_throw() {
  if (resume_targets_.empty()) return;
  const Register exception = allocate();
  assembler_.begin_handler(resume_targets_.front(), assembler_.offset(), exception);
  call_runtime(Intrinsic::FinishGenerator, {generator_object});
  emit(Throw, {exception});
}

void Generator::await(Register value, Register destination) {
  Label is_fulfilled;
  call_runtime(Intrinsic::Await, resume_value_, {generator_object, value});
  suspend(resume_value_);
  emit(JumpIfStrictEqualInt, {resume_mode_, ResumeMode::Next, When::True, is_fulfilled});
  emit(Throw, {resume_value_});
  bind(is_fulfilled);
  move(destination, resume_value_);
}

void Generator::evaluate_yield(UnaryNode& node, Register destination) {
  if (node.operation == TokenType::Star) return evaluate_delegation(node, destination);
  const Register value = node.operand ? value_of(*node.operand) : load(LoadUndefined);
  const Register result = scratch_for(value);
  at(node.start);
  if (head().is_async) {
    await(value, result);
  } else {
    create_iterator_result(value, IsDone::No, result);
  }
  suspend(result);

  Label goes_on;
  Label returns;
  emit(JumpIfStrictEqualInt, {resume_mode_, ResumeMode::Next, When::True, goes_on});
  emit(JumpIfStrictEqualInt, {resume_mode_, ResumeMode::Return, When::True, returns});
  emit(Throw, {resume_value_});
  bind(returns);
  if (head().is_async) await(resume_value_, resume_value_);
  emit_exit(NodeKind::Return, nullptr, resume_value_);
  bind(goes_on);
  move(destination, resume_value_);
}

// Passes what this generator received on to the method of `iterator` that `mode` names.
void Generator::call_delegate(const Iterator& iterator, Register mode, Register received, Register result) {
  Label has_method;
  Label returns;
  move(result, iterator.next);
  emit(JumpIfStrictEqualInt, {mode, ResumeMode::Next, When::True, has_method});
  emit(JumpIfStrictEqualInt, {mode, ResumeMode::Return, When::True, returns});
  emit(GetProperty, {result, iterator.object, constant(names_.throw_word)});
  emit(JumpIfNullish, {result, When::False, has_method});
  close_iterator(iterator);
  throw_error(Intrinsic::ThrowTypeError, u"The iterator does not provide a 'throw' method");

  bind(returns);
  emit(GetProperty, {result, iterator.object, constant(names_.return_word)});
  emit(JumpIfNullish, {result, When::False, has_method});
  if (iterator.is_async) await(received, received);
  emit_exit(NodeKind::Return, nullptr, received);

  bind(has_method);
  emit(CallMethod, {result, result, iterator.object}, {&received, 1});
  if (iterator.is_async) await(result, result);
  require_object(result);
}

// https://tc39.es/ecma262/#sec-asyncgeneratorunwrapyieldresumption
void Generator::await_returned_value(Register mode, Register received) {
  Label done;
  emit(JumpIfStrictEqualInt, {mode, ResumeMode::Return, When::False, done});
  const BytecodeOffset start = assembler_.offset();
  await(received, received);
  const BytecodeOffset end = assembler_.offset();
  jump(done);
  assembler_.begin_handler(start, end, received);
  emit(LoadInt, {mode, ResumeMode::Throw});
  bind(done);
}

// https://tc39.es/ecma262/#sec-generator-function-definitions-runtime-semantics-evaluation
void Generator::evaluate_delegation(UnaryNode& node, Register destination) {
  const Register object = allocate();
  evaluate(*node.operand, object);
  at(node.start);
  const Iterator iterator = open_iterator(object, head().is_async, false);
  const Register received = load(LoadUndefined);
  const Register mode = allocate();
  const Register result = allocate();
  emit(LoadInt, {mode, ResumeMode::Next});

  Label finished;
  const ActiveLoop loop = begin_loop(true);
  call_delegate(iterator, mode, received, result);
  emit(GetProperty, {received, result, constant(names_.done)});
  emit(JumpIfTruthy, {received, When::True, finished});
  if (iterator.is_async) emit(GetProperty, {result, result, constant(names_.value)});
  suspend(result);
  move(mode, resume_mode_);
  move(received, resume_value_);
  if (iterator.is_async) await_returned_value(mode, received);
  end_loop(loop);

  bind(finished);
  Label goes_on;
  emit(GetProperty, {result, result, constant(names_.value)});
  emit(JumpIfStrictEqualInt, {mode, ResumeMode::Return, When::False, goes_on});
  emit_exit(NodeKind::Return, nullptr, result);
  bind(goes_on);
  move(destination, result);
}

}  // namespace hunch::generator
