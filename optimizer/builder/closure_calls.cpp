#include "optimizer/builder/closure_calls.h"

#include "optimizer/builder/allocation.h"
#include "optimizer/builder/entries.h"
#include "optimizer/helpers/helpers.h"

namespace hunch::ir {
namespace {

// Gives null if it takes the general path.
Node* try_create_receiver(Emitter& out, const Activation& frame, Node* new_target) {
  auto* known = constant_as<Closure>(new_target);
  if (known && known->prototype_cell()->is_constant() && out.assumptions.may_assume(BreakReason::ConstantChanged)) {
    Shape* shape = known->instance_shape();
    out.assumptions.assume(known->prototype_cell()->assumption());
    return allocate_object(out, *shape);
  }
  if (!frame.may_bet()) return nullptr;
  Node* receiver =
      out.call_leaf(HELPER(helpers::try_create_receiver), {out.tagged(new_target)}, Type::OtherObject | Type::Hole);
  out.guard(out.negate(has_type(out, receiver, Type::Hole)), DeoptReason::UnexpectedTarget, new_target);
  return out.tagged(receiver);
}

Node* new_target_for(Emitter& out, const CallArguments& arguments) {
  if (arguments.generator) return arguments.generator;
  return arguments.new_target ? arguments.new_target : out.undefined();
}

Node* inline_call(Builder& builder, FunctionInfo& function, Node* closure, const CallArguments& arguments) {
  Emitter& out = builder.out;
  builder.inlining.spend_on(function);
  Activation& frame = builder.activations.push(*FeedbackVector::of(function));
  out.cell(&frame.vector);
  frame.frequency = out.block()->frequency;
  frame.constructs = arguments.new_target != nullptr;
  frame.arguments = arguments.values;
  std::copy_n(arguments.values.begin(), std::min<size_t>(arguments.values.size(), frame.code.parameter_count),
              frame.registers.begin() + raw(fixed_register::first_parameter));
  set_fixed_registers(out, frame, closure, arguments.receiver, new_target_for(out, arguments));
  walk(builder, {});
  Label returns = std::move(frame.returns);
  builder.activations.pop();
  return out.bind_value(returns);
}

Node* call_directly(Emitter& out, const Activation& frame, FunctionInfo& function, Node* closure,
                    const CallArguments& arguments) {
  Node* entry = arguments.forwards ? out.address(reinterpret_cast<const void*>(helpers::enter_with_list))
                                   : out.load(out.cell(&function), field::entry);
  Values operands{entry, closure, out.graph.tagged(arguments.receiver), new_target_for(out, arguments)};
  if (arguments.forwards) {
    auto [list, count] = pass_arguments(out, frame, arguments);
    operands.insert(operands.end(), {count, list});
  } else {
    add_entry_arguments(out, arguments.values, function.code(), operands);
  }
  return out.call_entry(arguments.new_target ? Op::ConstructEntry : Op::CallEntry, operands);
}

}  // namespace

// Whether a call has been long enough to enter optimized code at a loop, and not just under stress.
static bool has_run_long_loop(FeedbackVector& vector) {
  constexpr uint64_t many_iterations = 64;
  if (FunctionHistory::of(vector).osr_entries() == 0) return false;
  return std::ranges::any_of(vector.function.code()->slots, [&](const SlotEntry& entry) {
    return entry.kind == SlotKind::Loop && vector[Slot<SlotKind::Loop>{entry.offset}].iterations >= many_iterations;
  });
}

// Such as a stride, a divisor or a flag, and unlike the value that a counter starts with.
static bool is_constant_in_loop(FeedbackVector& vector, std::span<Node* const> values, size_t index) {
  if (!unboxed(values[index])->is_constant() || index >= vector.function.code()->parameter_count) return false;
  size_t parameter = raw(fixed_register::first_parameter) + index;
  const BytecodeAnalysis& analysis = analysis_of(vector);
  return std::ranges::any_of(analysis.loops(), [&](const BytecodeAnalysis::LoopRange& loop) {
    return analysis.live_before(loop.header)[parameter] && !loop.assigned[parameter];
  });
}

// Inlining it would use up the budget that the calls in its loops need. It does pay where it specializes the loops,
// for a callback, an array or a constant that is known.
static bool is_better_left_alone(FunctionInfo& function, std::span<Node* const> values) {
  FeedbackVector& vector = *FeedbackVector::of(function);
  bool may_suspend = function.outline().is_generator || function.outline().is_async;
  if (may_suspend || !has_run_long_loop(vector)) return false;
  for (size_t index = 0; index < values.size(); index++) {
    bool is_known = is(values[index]->type, values[index]->is_constant() ? Type::Object : Type::Callable);
    if (is_known || is_constant_in_loop(vector, values, index)) return false;
  }
  return true;
}

const char* refusal_to_inline(Builder& builder, FunctionInfo& function, const CallArguments& arguments,
                              double frequency) {
  if (arguments.forwards) return "the number of arguments is not known";
  if (const char* refusal = builder.inlining.refusal(function, builder.frame(), frequency)) return refusal;
  return is_better_left_alone(function, arguments.values) ? "it runs long loops, so the call costs little" : nullptr;
}

Node* try_call_closure(Builder& builder, FunctionInfo& function, Node* closure, CallArguments arguments) {
  Emitter& out = builder.out;
  Activation& frame = builder.frame();
  if (arguments.new_target) {
    if (!function.is_constructor) return nullptr;
    arguments.receiver =
        function.is_derived_constructor ? out.hole() : try_create_receiver(out, frame, arguments.new_target);
    if (!arguments.receiver) return nullptr;
  }
  if (!out.is_reachable()) return out.undefined();
  double frequency = out.block()->frequency;
  const char* refusal = refusal_to_inline(builder, function, arguments, frequency);
  out.cell(&function);
  out.graph.inlining.push_back({frame.site(), &function, refusal, frequency});
  if (refusal) return call_directly(out, frame, function, closure, arguments);
  return inline_call(builder, function, closure, arguments);
}

}  // namespace hunch::ir
