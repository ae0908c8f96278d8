#include "optimizer/builder/calls.h"

#include "feedback/call_cache.h"
#include "interpreter/slow_paths.h"
#include "optimizer/builder/builtins/builtins.h"
#include "optimizer/builder/closure_calls.h"
#include "optimizer/builder/cold_code.h"
#include "optimizer/builder/generators.h"
#include "optimizer/builder/several_targets.h"
#include "optimizer/builder/spread.h"
#include "optimizer/folding/folder.h"
#include "optimizer/helpers/helpers.h"

namespace hunch::ir {
namespace {

Node* try_known_call(Builder& builder, Node* callee, CallArguments& arguments, CallSlot* slot);

// What `f.call(receiver, ...)` or `f.apply(receiver, [...])` passes to `f`. Empty for any other call.
std::optional<CallArguments> try_unwrap_arguments(Emitter& out, const Activation& frame, KnownFunction known,
                                                  const Values& values) {
  if (known == KnownFunction::FunctionCall) {
    if (values.empty()) return CallArguments{out.undefined()};
    return CallArguments{values.front(), Values(values.begin() + 1, values.end())};
  }
  if (known != KnownFunction::FunctionApply || values.size() != 2) return {};
  std::optional<Values> list = try_read_new_array(out, frame, values.back());
  if (!list) return {};
  return CallArguments{values.front(), std::move(*list)};
}

// Such a call is one to `f`, which the slot has seen too. Gives null if it stays a call to the builtin.
Node* try_see_through(Builder& builder, KnownFunction known, const CallArguments& arguments, CallSlot& slot) {
  Emitter& out = builder.out;
  std::optional<CallArguments> passed = try_unwrap_arguments(out, builder.frame(), known, arguments.values);
  if (!passed) return nullptr;
  Node* callee = arguments.receiver;
  CallSlot forwarded = slot;
  forwarded.is_forwarded = !slot.is_forwarded;
  if (Node* result = try_known_call(builder, callee, *passed, &forwarded)) return result;
  if (builder.frame().caution() > 0 || !out.is_reachable()) return nullptr;
  return call_unknown(out, builder.frame(), guard_type(out, callee, Type::Callable), *passed, slot);
}

Node* try_call_native(Builder& builder, NativeFunction& native, const CallArguments& arguments, CallSlot* slot) {
  Emitter& out = builder.out;
  Activation& frame = builder.frame();
  if (arguments.new_target && !native.is_constructor) return nullptr;
  if (!arguments.forwards && slot) {
    if (Node* result = try_see_through(builder, native.known, arguments, *slot)) return result;
  }
  if (!arguments.forwards && frame.may_bet()) {
    if (Node* result = try_builtin(out, frame, native, arguments, slot)) return result;
  }
  auto [list, count] = pass_arguments(out, frame, arguments);
  static_assert(sizeof(Arguments) == 5 * sizeof(Value));
  Node* receiver = arguments.new_target ? out.undefined() : arguments.receiver;
  Node* new_target = arguments.new_target ? arguments.new_target : out.undefined();
  Values record{out.cell(&native), receiver, new_target, list, out.emit(Op::Int32ToWord, {count})};
  return out.call({native.code, "native"}, {out.address(&native.realm), out.value_list(record, ListBuffer::Second)});
}

Node* try_call_bound(Builder& builder, BoundFunction& bound, const CallArguments& arguments) {
  Emitter& out = builder.out;
  if (arguments.new_target || arguments.forwards || !Value(bound.target).is(CellKind::Closure)) return nullptr;
  CallArguments passed{out.constant(bound.receiver)};
  for (Value value : bound.arguments->values()) passed.values.push_back(out.constant(value));
  passed.values.insert(passed.values.end(), arguments.values.begin(), arguments.values.end());
  return build_call(builder, out.cell(bound.target), std::move(passed), nullptr);
}

// Of a closure that this code has made. Otherwise null.
FunctionInfo* function_of_new_closure(Emitter& out, Node* callee) {
  Node* closure = origin(callee);
  if (closure->type != Type::Closure) return nullptr;
  Node* body = closure->op == Op::Allocate ? initial_content(*closure, Layout::closure_info)
                                           : out.facts().content_of(closure, Facts::Place{Layout::closure_info});
  return body ? constant_as<FunctionInfo>(body) : nullptr;
}

// What its scope is like follows from the function, so the closure passes through the guard.
Node* guard_function(Emitter& out, Node* callee, FunctionInfo& function) {
  Node* closure = guard_type(out, callee, Type::Closure, DeoptReason::UnexpectedTarget);
  Node* actual = out.load(closure, field::closure_function);
  return out.check(Op::GuardFunction, DeoptReason::UnexpectedTarget, {closure, actual, out.cell(&function)});
}

// Gives null if the target cannot be known.
Node* try_known_call(Builder& builder, Node* callee, CallArguments& arguments, CallSlot* slot) {
  Emitter& out = builder.out;
  if (Node* result = try_call_merged_targets(builder, callee, arguments)) return result;
  if (FunctionInfo* function = function_of_new_closure(out, callee))
    return try_call_closure(builder, *function, callee, arguments);

  Node* original = origin(callee);
  bool has_one_target = slot && slot->only_target() && !slot->is_forwarded;
  if (has_one_target && builder.frame().caution() == 0 && !original->is_constant() && callee->rep == Rep::Tagged) {
    if (auto* function = slot->target->try_as<FunctionInfo>())
      return try_call_closure(builder, *function, guard_function(out, callee, *function), arguments);
    callee = guard_value(out, callee, slot->target, DeoptReason::UnexpectedTarget);
  }
  callee = origin(callee);
  if (arguments.new_target && origin(arguments.new_target) == original) arguments.new_target = out.graph.tagged(callee);
  if (auto* closure = constant_as<Closure>(callee))
    return try_call_closure(builder, *closure->info(), callee, arguments);
  if (auto* native = constant_as<NativeFunction>(callee)) return try_call_native(builder, *native, arguments, slot);
  if (auto* bound = constant_as<BoundFunction>(callee)) return try_call_bound(builder, *bound, arguments);
  return nullptr;
}

Object* generator_next(const Activation& frame) { return frame.realm().builtin(Builtin::GeneratorNext); }

// A slot serves every caller of its function, and this one may be known to pass another sort of iterator.
bool may_resume(const Activation& frame, Node* callee, const CallArguments& arguments) {
  if (arguments.new_target || arguments.forwards) return false;
  return !origin(callee)->is_constant() || constant_object(callee) == generator_next(frame);
}

// `generator.next(value)` is a call to the generator's function, which the slot has seen. Gives null if it saw several.
Node* try_resume_known(Builder& builder, Node* callee, const CallArguments& arguments, const CallSlot& slot) {
  Emitter& out = builder.out;
  FunctionInfo* function = slot.only_target() ? body_of(slot.only_target()) : nullptr;
  if (!function || !function->outline().is_generator || function->outline().is_async) return nullptr;
  if (builder.frame().caution() > 0) return nullptr;
  guard_value(out, callee, generator_next(builder.frame()), DeoptReason::UnexpectedTarget);
  Node* generator = guard_waiting_generator(out, arguments.receiver);
  Node* closure = closure_of_generator(out, generator);
  closure = slot.state == CallState::OneTarget ? guard_value(out, closure, slot.target, DeoptReason::UnexpectedTarget)
                                               : guard_function(out, closure, *function);
  generator = out.emit(Op::OfFunction, {generator});
  return try_call_closure(builder, *function, closure, send_to_generator(out, generator, arguments.values));
}

// For a site that has resumed generators, and may also call anything else.
Node* resume_unknown(Emitter& out, const Activation& frame, Node* callee, const CallArguments& arguments,
                     CallSlot& slot) {
  Label other;
  Label done;
  out.jump_unless(is_same(out, out.tagged(callee), out.cell(generator_next(frame))), other, 0.8);
  Node* generator = jump_unless_waiting_generator(out, out.tagged(arguments.receiver), other);
  Node* closure = closure_of_generator(out, generator);
  Node* entry = out.load(out.load(closure, field::closure_function), field::entry);
  CallArguments sent = send_to_generator(out, generator, arguments.values);
  Values operands{entry, closure, sent.receiver, generator};
  add_entry_arguments(out, sent.values, nullptr, operands);
  if (out.is_reachable()) out.jump(done, {out.call_entry(Op::CallEntry, operands)});
  out.bind(other);
  if (out.is_reachable()) out.jump(done, {call_unknown(out, frame, callee, arguments, slot)});
  return out.bind_value(done);
}

}  // namespace

Node* call_unknown(Emitter& out, const Activation& frame, Node* callee, const CallArguments& arguments,
                   CallSlot& slot) {
  callee = out.tagged(callee);
  Node* receiver = out.graph.tagged(arguments.new_target ? arguments.new_target : arguments.receiver);
  Node* vector = out.address(&frame.vector);
  if (arguments.new_target || arguments.forwards || slot.count == 0) {
    auto [list, count] = pass_arguments(out, frame, arguments);
    return out.call(arguments.new_target ? HELPER(slow::construct) : HELPER(slow::call),
                    {vector, out.address(&slot), callee, receiver, list, count});
  }
  Label chosen;
  Node* for_others = out.address(reinterpret_cast<const void*>(helpers::call_non_closure));
  out.jump_unless(has_type(out, callee, Type::Closure), chosen, 0.9, {for_others, out.address(&slot)});
  Node* function = out.load(out.refine(callee, Type::Closure), field::closure_function);
  out.jump(chosen, {out.load(function, field::entry), out.graph.word(Value::undefined_bits)});
  Values target = out.bind(chosen);
  if (target.empty()) return out.undefined();
  Node* entry = target.front();
  Node* slot_or_new_target = target.back();
  Values operands{entry, callee, receiver, slot_or_new_target};
  add_entry_arguments(out, arguments.values, nullptr, operands);
  operands.push_back(vector);
  return out.call_entry(Op::CallEntry, operands);
}

Node* build_call(Builder& builder, Node* callee, CallArguments arguments, CallSlot* slot) {
  Emitter& out = builder.out;
  if (slot && leave_out_if(out, builder.frame(), slot->count == 0)) return out.undefined();
  if (slot && slot->has_resumed && may_resume(builder.frame(), callee, arguments)) {
    if (Node* result = try_resume_known(builder, callee, arguments, *slot)) return result;
    if (Node* result = try_call_merged_targets(builder, callee, arguments)) return result;
    return resume_unknown(out, builder.frame(), callee, arguments, *slot);
  }
  if (Node* result = try_known_call(builder, callee, arguments, slot)) return result;
  return call_sampled_targets(builder, callee, arguments, *slot);
}

void build(Builder& builder, Activation& frame, const bytecode::Call& op) {
  CallArguments arguments{builder.out.undefined(), frame.get_list(op)};
  frame.set(op.result, build_call(builder, frame.get(op.callee), std::move(arguments), &frame.feedback(op)));
}

void build(Builder& builder, Activation& frame, const bytecode::CallMethod& op) {
  CallArguments arguments{frame.get(op.receiver), frame.get_list(op)};
  frame.set(op.result, build_call(builder, frame.get(op.callee), std::move(arguments), &frame.feedback(op)));
}

void build(Builder& builder, Activation& frame, const bytecode::Construct& op) {
  CallArguments arguments{nullptr, frame.get_list(op), builder.out.tagged(frame.get(op.new_target))};
  frame.set(op.result, build_call(builder, frame.get(op.callee), std::move(arguments), &frame.feedback(op)));
}

void build(Builder& builder, Activation& frame, const bytecode::ConstructForward& op) {
  CallArguments arguments = own_arguments(frame, nullptr, builder.out.tagged(frame.get(op.new_target)));
  frame.set(op.result, build_call(builder, frame.get(op.callee), std::move(arguments), &frame.feedback(op)));
}

void build(Builder& builder, Activation& frame, const bytecode::ApplyArguments& op) {
  Emitter& out = builder.out;
  CallArguments arguments = own_arguments(frame, frame.get(op.receiver));
  CallSlot& slot = frame.feedback(op);
  auto* apply = constant_as<NativeFunction>(frame.get(op.apply));
  if (apply && apply->known == KnownFunction::FunctionApply)
    return frame.set(op.result, build_call(builder, frame.get(op.callee), arguments, &slot));
  auto [list, count] = pass_arguments(out, frame, arguments);
  Values values{frame.callee, frame.get(op.apply), frame.get(op.callee), frame.get(op.receiver)};
  Node* operands = out.value_list(values, ListBuffer::Second);
  Node* vector = out.address(&frame.vector);
  frame.set(op.result, out.call(HELPER(slow::apply_arguments), {vector, out.address(&slot), operands, list, count}));
}

}  // namespace hunch::ir
