// frontend/generator/control.cpp: the ways out of a statement: jumps, `return`, exceptions, and what they run on the
// way. Invariant: only an exception goes through a handler. A jump that needs cleaning up goes to a stub after the
// region.
#include "frontend/generator/generator.h"

namespace hunch::generator {

using enum Opcode;

Generator::ActiveLoop Generator::begin_loop(bool contains_suspension) {
  ActiveLoop loop{.header = assembler_.begin_loop(), .first_point = resume_targets_.size()};
  if (contains_suspension) {
    loop.dispatch = assembler_.begin_switch(resume_point_);
    ++suspending_loop_depth_;
  }
  return loop;
}

void Generator::end_loop(const ActiveLoop& loop) {
  assembler_.end_loop(loop.header);
  if (!loop.dispatch) return;
  --suspending_loop_depth_;
  JumpTable table{.low = static_cast<int32_t>(loop.first_point)};
  for (BytecodeOffset& target : std::span(resume_targets_).subspan(loop.first_point)) {
    table.targets.push_back(target);
    target = loop.header;
  }
  assembler_.end_switch(*loop.dispatch, std::move(table));
}

void Generator::push_target(Control& control, const Node& statement, NodeKind exit_kind) {
  control.statement = &statement;
  control.exit_kind = exit_kind;
  controls_.push_back(&control);
}

void Generator::pop_target(Control& control) {
  controls_.pop_back();
  bind(control.label);
}

void Generator::begin_region(Control& region) {
  region.value = allocate();
  region.start = assembler_.offset();
  controls_.push_back(&region);
}

void Generator::end_region(Control& region) {
  region.end = assembler_.offset();
  controls_.pop_back();
}

// The exit's first stop: its target, or the innermost region on the way. Null for a `return` that passes none.
Generator::Control* Generator::first_stop(NodeKind kind, const Node* target) const {
  for (size_t index = controls_.size(); index-- > 0;) {
    Control* control = controls_[index];
    if (!control->statement || (control->statement == target && control->exit_kind == kind)) return control;
  }
  return nullptr;
}

Label& Generator::label_at(Control& stop, NodeKind kind, const Node* target) {
  if (stop.statement) return stop.label;
  for (Exit& exit : stop.deferred) {
    if (exit.kind == kind && exit.target == target) return exit.label;
  }
  return stop.deferred.emplace_back(Exit{kind, target, {}}).label;
}

void Generator::emit_exit(NodeKind kind, const Node* target, Register value) {
  if (!assembler_.is_reachable()) return;
  Control* stop = first_stop(kind, target);
  if (!stop) return emit_return(value);
  if (kind == NodeKind::Return) move(stop->value, value);
  jump(label_at(*stop, kind, target));
}

void Generator::begin_finally(Finally& finally) {
  finally.token = allocate();
  begin_region(finally.region);
}

void Generator::enter_finalizer(Finally& finally) {
  Control& region = finally.region;
  end_region(region);
  Label finalizer;
  auto enter = [&](int32_t token, bool has_value) {
    if (!has_value) emit(LoadUndefined, {region.value});
    emit(LoadInt, {finally.token, token});
  };
  enter(Finally::fell_through, false);
  for (size_t index = 0; index < region.deferred.size(); ++index) {
    jump(finalizer);
    bind(region.deferred[index].label);
    enter(static_cast<int32_t>(index), region.deferred[index].kind == NodeKind::Return);
  }
  jump(finalizer);
  assembler_.begin_handler(region.start, region.end, region.value);
  enter(Finally::threw, true);
  bind(finalizer);
}

void Generator::end_finally(Finally& finally) {
  const Control& region = finally.region;
  Label done;
  emit(JumpIfStrictEqualInt, {finally.token, Finally::fell_through, When::True, done});
  for (size_t index = 0; index < region.deferred.size(); ++index) {
    Label next;
    emit(JumpIfStrictEqualInt, {finally.token, index, When::False, next});
    emit_exit(region.deferred[index].kind, region.deferred[index].target, region.value);
    bind(next);
  }
  emit(Throw, {region.value});
  bind(done);
}

void Generator::generate_try(TryNode& node) {
  if (!node.finalizer) return generate_try_catch(node);
  Finally finally;
  begin_finally(finally);
  node.handler ? generate_try_catch(node) : generate(*node.block);
  enter_finalizer(finally);
  // The finalizer's own completion value counts only if it jumps away.
  const MaybeRegister saved = completion_ ? MaybeRegister(allocate()) : std::nullopt;
  if (saved) move(*saved, *completion_);
  reset_completion();
  generate(*node.finalizer);
  if (saved) move(*completion_, *saved);
  end_finally(finally);
}

void Generator::generate_try_catch(TryNode& node) {
  const RegisterScope registers(*this);
  const BytecodeOffset start = assembler_.offset();
  generate(*node.block);
  const BytecodeOffset end = assembler_.offset();
  Label done;
  jump(done);
  const Register exception = allocate();
  assembler_.begin_handler(start, end, exception);
  reset_completion();
  enter_scope(*node.catch_scope);
  if (node.parameter) assign_to(*node.parameter, exception, Binds::Initialization);
  generate(*node.handler);
  leave_scope(*node.catch_scope);
  bind(done);
}

void Generator::begin_resources(const Scope& scope, Resources& resources) {
  if (!scope.has_resources) return;
  resources.outer_list = resource_list_;
  resource_list_ = allocate();
  call_runtime(Intrinsic::CreateResourceList, *resource_list_, {});
  begin_finally(resources.finally);
}

// The list gathers every error, the body's included, and DisposeResources throws them when it has finished.
void Generator::end_resources(const Scope& scope, Resources& resources) {
  if (!scope.has_resources) return;
  const Register list = *resource_list_;
  resource_list_ = resources.outer_list;
  Finally& finally = resources.finally;
  enter_finalizer(finally);
  Label has_no_error;
  emit(JumpIfStrictEqualInt, {finally.token, Finally::threw, When::False, has_no_error});
  call_runtime(Intrinsic::RecordDisposalError, {list, finally.region.value});
  bind(has_no_error);
  if (scope.has_async_resources) {
    Label finished;
    Label awaited;
    const Register pending = allocate();
    const ActiveLoop loop = begin_loop(true);
    call_runtime(Intrinsic::DisposeResources, pending, {list});
    emit(JumpIfHole, {pending, When::True, finished});
    const BytecodeOffset start = assembler_.offset();
    await(pending, pending);
    const BytecodeOffset end = assembler_.offset();
    jump(awaited);
    assembler_.begin_handler(start, end, pending);
    call_runtime(Intrinsic::RecordDisposalError, {list, pending});
    bind(awaited);
    end_loop(loop);
    bind(finished);
  } else {
    call_runtime(Intrinsic::DisposeResources, {list});
  }
  end_finally(finally);
}

}  // namespace hunch::generator
