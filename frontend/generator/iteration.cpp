// frontend/generator/iteration.cpp: the iterator protocol, and the for-in and for-of loops.
// The protocol is spelled out in ordinary instructions, so that the optimizer can inline an iterator's methods.
#include "frontend/generator/generator.h"

namespace hunch::generator {

using enum Opcode;

// `object` is a temporary. It holds the iterable, and then the iterator.
Generator::Iterator Generator::open_iterator(Register object, bool is_async, bool allows_array_mode) {
  Iterator iterator{.object = object, .next = allocate(), .is_async = is_async};
  Label ready;
  if (allows_array_mode) {
    iterator.index = allocate();
    load_number(0, *iterator.index);
    emit(LoadHole, {iterator.next});
    emit(JumpIfPlainArray, {object, When::True, ready});
  }
  if (is_async) {
    call_runtime(Intrinsic::GetAsyncIterator, object, {object});
  } else {
    const Register method = iterator.next;
    Label not_iterable;
    Label has_method;
    emit(JumpIfNullish, {object, When::True, not_iterable});
    call_runtime(Intrinsic::IteratorSymbol, method, {});
    emit(GetKeyed, {method, object, method});
    emit(JumpIfTypeOf, {TypeOfResult::Function, method, When::True, has_method});
    bind(not_iterable);
    call_runtime(Intrinsic::ThrowNotIterable, {object});
    bind(has_method);
    emit(CallMethod, {object, method, object});
    require_object(object);
  }
  emit(GetProperty, {iterator.next, object, constant(names_.next)});
  bind(ready);
  return iterator;
}

void Generator::require_object(Register value) {
  Label is_object;
  emit(JumpIfObject, {value, When::True, is_object});
  call_runtime(Intrinsic::ThrowNotAnObject, {value});
  bind(is_object);
}

// The array's path comes last, so that it runs into the code that follows without a jump.
void Generator::step_iterator(const Iterator& iterator, MaybeRegister destination, Label& exhausted) {
  const RegisterScope registers(*this);
  const Register result = allocate();
  const Register is_done = allocate();
  Label is_array;
  if (iterator.index) emit(JumpIfHole, {iterator.next, When::True, is_array});
  emit(CallMethod, {result, iterator.next, iterator.object});
  if (iterator.is_async) await(result, result);
  require_object(result);
  emit(GetProperty, {is_done, result, constant(names_.done)});
  emit(JumpIfTruthy, {is_done, When::True, exhausted});
  if (destination) emit(GetProperty, {*destination, result, constant(names_.value)});
  if (!iterator.index) return;
  Label stepped;
  jump(stepped);
  bind(is_array);
  emit(ArrayNext, {destination.value_or(result), iterator.object, *iterator.index, exhausted});
  bind(stepped);
}

void Generator::close_iterator(const Iterator& iterator, bool checks_result) {
  const RegisterScope registers(*this);
  Label done;
  if (iterator.done) emit(JumpIfTruthy, {*iterator.done, When::True, done});
  if (iterator.index) {
    Label is_real;
    emit(JumpIfHole, {iterator.next, When::False, is_real});
    emit(JumpIfPlainArray, {iterator.object, When::True, done});
    call_runtime(Intrinsic::ResumeArrayIterator, iterator.object, {iterator.object, *iterator.index});
    bind(is_real);
  }
  const Register result = allocate();
  emit(GetProperty, {result, iterator.object, constant(names_.return_word)});
  emit(JumpIfNullish, {result, When::True, done});
  emit(CallMethod, {result, result, iterator.object});
  if (iterator.is_async) await(result, result);
  if (checks_result) require_object(result);
  bind(done);
}

// Emits what runs when a jump or an exception leaves `region`. Control does not fall into this code, or out of it.
void Generator::close_iterator_on_exits(Control& region, const Iterator& iterator) {
  for (Exit& exit : region.deferred) {
    bind(exit.label);
    close_iterator(iterator);
    emit_exit(exit.kind, exit.target, region.value);
  }
  const RegisterScope registers(*this);
  assembler_.begin_handler(region.start, region.end, region.value);
  const BytecodeOffset start = assembler_.offset();
  close_iterator(iterator, false);
  const BytecodeOffset end = assembler_.offset();
  emit(Throw, {region.value});
  // The first exception wins.
  assembler_.begin_handler(start, end, allocate());
  emit(Throw, {region.value});
}

// The loop's variables are in scope here, but uninitialized.
void Generator::evaluate_subject(LoopNode& node, Register destination) {
  const RegisterScope registers(*this);
  bool is_visible = false;
  for (const Variable* variable = node.scope->first_variable; variable; variable = variable->next) {
    is_visible |= variable->is_used_early;
  }
  if (is_visible) {
    enter_scope(*node.scope);
  } else {
    node.scope->heap_scope = node.scope->parent->heap_scope;
  }
  evaluate(*node.subject, destination);
  leave_scope(*node.scope);
}

// Binds `value` in a fresh scope and runs the body.
void Generator::generate_iteration(LoopNode& node, Register value) {
  const RegisterScope registers(*this);
  auto* declaration = node.head->is(NodeKind::Declaration) ? &node.head->as<DeclarationNode>() : nullptr;
  Node& target = declaration ? *declaration->declarators[0]->as<BinaryNode>().left : *node.head;
  const bool is_lexical = declaration && declaration->declaration_kind != DeclarationKind::Var;
  if (is_lexical && target.is(NodeKind::Identifier)) {
    Variable& variable = *target.as<IdentifierNode>().variable;
    variable.has_location = !variable.is_captured;
    variable.location = raw(value);
  }
  Control continues;
  push_target(continues, node, NodeKind::Continue);
  enter_scope(*node.scope);
  Resources resources;
  begin_resources(*node.scope, resources);
  if (node.scope->has_resources) {
    call_runtime(Intrinsic::AddResource, {*resource_list_, value, load_flag(node.scope->has_async_resources)});
  }
  assign_to(target, value, is_lexical ? Binds::Initialization : Binds::Assignment);
  generate(*node.body);
  end_resources(*node.scope, resources);
  leave_scope(*node.scope);
  pop_target(continues);
}

void Generator::generate_for_each(LoopNode& node) {
  if (node.head->is(NodeKind::Declaration) && node.head->as<DeclarationNode>().declarators[0]->as<BinaryNode>().right) {
    node.scope->heap_scope = node.scope->parent->heap_scope;
    generate(*node.head);
  }
  const Register subject = allocate();
  const Register value = allocate();
  evaluate_subject(node, subject);
  Control breaks;
  push_target(breaks, node, NodeKind::Break);
  at(node.subject->start);
  if (node.is(NodeKind::ForIn)) {
    const Register keys = allocate();
    const Register index = allocate();
    emit(JumpIfNullish, {subject, When::True, breaks.label});
    emit(ForInPrepare, {keys, subject});
    load_number(0, index);
    const ActiveLoop loop = begin_loop(node.suspends);
    emit(ForInNext, {value, keys, subject, index, breaks.label});
    generate_iteration(node, value);
    at(node.start);
    end_loop(loop);
  } else {
    const Iterator iterator = open_iterator(subject, node.is_await, !node.is_await);
    const ActiveLoop loop = begin_loop(node.suspends);
    step_iterator(iterator, value, breaks.label);
    Control region;
    begin_region(region);
    generate_iteration(node, value);
    end_region(region);
    at(node.start);
    end_loop(loop);
    close_iterator_on_exits(region, iterator);
  }
  pop_target(breaks);
}

}  // namespace hunch::generator
