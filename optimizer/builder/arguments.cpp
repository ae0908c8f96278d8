#include "optimizer/builder/arguments.h"

#include "interpreter/slow_paths.h"
#include "optimizer/builder/allocation.h"
#include "runtime/objects/arguments.h"

namespace hunch::ir {

CallArguments own_arguments(const Activation& frame, Node* receiver, Node* new_target) {
  return {receiver, frame.caller ? frame.arguments : Values(), new_target, !frame.caller};
}

ArgumentList pass_arguments(Emitter& out, const Activation& frame, const CallArguments& arguments) {
  if (!arguments.forwards) return {out.value_list(arguments.values), out.int32(std::ssize(arguments.values))};
  std::span<Node* const> own = std::span(frame.arguments).last(2);
  return {own.front(), own.back()};
}

void add_entry_arguments(Emitter& out, std::span<Node* const> values, const FunctionCode* callee, Values& operands) {
  bool reads_all = !callee || callee->reads_arguments;
  size_t readable = reads_all ? SIZE_MAX : callee->parameter_count;
  values = values.first(std::min(values.size(), readable));
  operands.push_back(out.int32(std::ssize(values)));
  for (size_t i = 0; i < std::min<size_t>(arguments_in_registers, readable); i++)
    operands.push_back(i < values.size() ? out.graph.tagged(values[i]) : out.undefined());
  if (values.size() > arguments_in_registers) {
    operands.push_back(out.value_list(Values(values.begin(), values.end())));
  } else if (!callee) {
    operands.push_back(out.graph.word(0));
  }
}

static ArgumentList own_list(Emitter& out, const Activation& frame) {
  return pass_arguments(out, frame, own_arguments(frame));
}

void build(Builder& builder, Activation& frame, const bytecode::GetArgumentCount& op) {
  frame.set(op.result, own_list(builder.out, frame).count);
}

void build(Builder& builder, Activation& frame, const bytecode::GetArgument& op) {
  Emitter& out = builder.out;
  Node* key = frame.get(op.key);
  bool is_known = frame.caller && key->is_constant() && key->rep == Rep::Int32;
  if (is_known && key->integer() >= 0 && key->integer() < std::ssize(frame.arguments))
    return frame.set(op.result, frame.arguments[key->integer()]);
  const ArithmeticSlot& slot = frame.feedback(op);
  auto [list, count] = own_list(out, frame);
  if (slot.left.bits != Seen::int32 || slot.has_left_int32 || frame.caution() > 0)
    return frame.set(op.result, out.call(HELPER(slow::get_argument), {frame.callee, out.tagged(key), list, count}));
  Node* index = guard_bounds(out, to_int32(out, key), count);
  frame.set(op.result, out.load(list, index, field::pointer("argument", Type::None, 0, Type::Value)));
}

static bool knows_few_arguments(const Activation& frame) {
  return frame.caller && frame.arguments.size() <= most_inline_values;
}

static Node* allocate_own_arguments(Emitter& out, const Activation& frame, PlainArguments plain) {
  Node* length = out.int32(std::ssize(frame.arguments));
  Node* callee = plain.throwing_callee ? out.cell(plain.throwing_callee) : frame.callee;
  Node* iterator = out.cell(frame.realm().builtin(Builtin::ArrayValues));
  return allocate_arguments(out, plain.shape, {length, callee, iterator}, frame.arguments);
}

void build(Builder& builder, Activation& frame, const bytecode::CreateArguments& op) {
  Emitter& out = builder.out;
  if (knows_few_arguments(frame))
    return frame.set(op.result, allocate_own_arguments(out, frame, PlainArguments::strict(frame.realm())));
  auto [list, count] = own_list(out, frame);
  Node* realm = out.address(&frame.realm());
  frame.set(op.result, out.call(HELPER(slow::create_arguments), {realm, list, count}, region::none));
}

void build(Builder& builder, Activation& frame, const bytecode::CreateMappedArguments& op) {
  Emitter& out = builder.out;
  bool has_parameters = !frame.vector.function.code()->mapped_parameters.empty();
  if (knows_few_arguments(frame) && !has_parameters)
    return frame.set(op.result, allocate_own_arguments(out, frame, PlainArguments::sloppy(frame.realm())));
  auto [list, count] = own_list(out, frame);
  Node* scope = frame.get(op.scope);
  frame.set(op.result,
            out.call(HELPER(slow::create_mapped_arguments), {frame.callee, scope, list, count}, region::none));
}

void build(Builder& builder, Activation& frame, const bytecode::CreateRest& op) {
  Emitter& out = builder.out;
  if (knows_few_arguments(frame)) {
    Values rest(frame.arguments.begin() + std::min<size_t>(op.start, frame.arguments.size()), frame.arguments.end());
    return frame.set(op.result, allocate_array(out, frame.realm(), ElementsKind::PackedAny, std::move(rest)));
  }
  auto [list, count] = own_list(out, frame);
  Node* rest = out.call_leaf(HELPER(slow::create_rest), {out.address(&frame.realm()), out.int32(op.start), list, count},
                             Type::Array);
  rest->shapes = builder.assumptions.shapes({frame.realm().array_shape(ElementsKind::PackedAny)->id()});
  out.facts().learn(rest);
  frame.set(op.result, rest);
}

}  // namespace hunch::ir
