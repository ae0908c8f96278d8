// frontend/generator/calls.cpp: calls, `new`, `super()`, direct eval and intrinsics.
#include "frontend/generator/generator.h"

namespace hunch::generator {
namespace {

using enum Opcode;

bool needs_array(Nodes arguments) {
  constexpr size_t most_in_registers = 1000;
  for (const Node* argument : arguments) {
    if (argument->is(NodeKind::Spread)) return true;
  }
  return arguments.size() > most_in_registers;
}

}  // namespace

// Gives the receiver, if there is one. `function` comes in as a temporary, and may go out as a variable.
Generator::MaybeRegister Generator::load_callee(Node& callee, uint32_t until, Register& function) {
  if (callee.is_member()) {
    const Reference reference = prepare(callee, until);
    load_reference(reference, function);
    return reference.receiver;
  }
  if (callee.is(NodeKind::OptionalChain) && callee.as<UnaryNode>().operand->is_member()) {
    const Register receiver = load(LoadUndefined);
    auto load_method = [&] { move(receiver, *load_callee(*callee.as<UnaryNode>().operand, until, function)); };
    in_optional_chain(load_method, LoadUndefined, function);
    return receiver;
  }
  if (callee.is(NodeKind::Identifier)) {
    auto& identifier = callee.as<IdentifierNode>();
    if (const Binding binding = resolve(identifier); binding.is_dynamic) {
      const Register receiver = allocate();
      const Register object = find_dynamic_object(binding, receiver);
      load_variable({.position = callee.position, .name = identifier.name, .binding = binding, .object = object},
                    function);
      return receiver;
    }
  }
  function = operand(callee, until, function);
  return std::nullopt;
}

Generator::Registers Generator::operands_of(Nodes nodes, uint32_t until) {
  Registers list;
  for (Node* node : nodes) list.push_back(operand(*node, until));
  return list;
}

void Generator::evaluate_call(CallNode& node, Register destination) {
  Register function = scratch_for(destination);
  const MaybeRegister receiver = load_callee(*node.callee, node.end, function);
  if (node.is_optional) emit(JumpIfNullish, {function, When::True, *optional_chain_end_});

  if (node.arguments.size() == 2 && is_elided_arguments(*node.arguments[1])) {
    const Register inner_receiver = value_of(*node.arguments[0]);
    at(node.position);
    return emit(ApplyArguments, {destination, *receiver, inner_receiver, function});
  }

  Label done;
  if (needs_array(node.arguments)) {
    const Register array = allocate();
    evaluate_array(node.arguments, node, array);
    at(node.position);
    if (node.may_be_eval) {
      const Register text = allocate();
      load_number(0, text);
      emit(GetKeyed, {text, array, text});
      evaluate_eval(node, function, text, destination, done);
    }
    emit(CallWithArray, {destination, function, receiver ? *receiver : load(LoadUndefined), array});
  } else {
    const Registers arguments = operands_of(node.arguments, node.end);
    at(node.position);
    if (node.may_be_eval && !arguments.empty()) evaluate_eval(node, function, arguments[0], destination, done);
    if (receiver) {
      emit(CallMethod, {destination, function, *receiver}, all(arguments));
    } else {
      emit(Call, {destination, function}, all(arguments));
    }
  }
  bind(done);
}

// Falls through unless `function` is the real `eval`.
void Generator::evaluate_eval(const CallNode& node, Register function, Register text, Register destination,
                              Label& done) {
  code_->has_dynamic_scope = true;
  Label is_other;
  const Register site = allocate();
  call_runtime(Intrinsic::IsEval, site, {function});
  emit(JumpIfTruthy, {site, When::False, is_other});
  ReparseData context = inner_context(node.start);
  context.permissions = tree_.summary.permissions;
  context.permissions.is_strict = node.is_strict;
  context.class_has_fields = context_.class_has_fields;
  const FunctionSummary summary{.head = {.syntax = FunctionSyntax::Eval, .start = node.start}, .end = node.end};
  emit_closure(make_outline(summary, std::move(context)), site);
  call_runtime(Intrinsic::DirectEval, destination, {site, text});
  jump(done);
  bind(is_other);
}

void Generator::evaluate_construct(Register callee, Register new_target, Nodes arguments, const Node& call,
                                   Register destination) {
  if (needs_array(arguments)) {
    const Register array = allocate();
    evaluate_array(arguments, call, array);
    at(call.position);
    return emit(ConstructWithArray, {destination, callee, new_target, array});
  }
  const Registers list = operands_of(arguments, call.end);
  at(call.position);
  emit(Construct, {destination, callee, new_target}, all(list));
}

void Generator::evaluate_super_call(SuperCallNode& node, Register destination) {
  const Register result = scratch_for(destination);
  emit(GetPrototype, {result, value_of(*node.active_function, result)});
  evaluate_construct(result, value_of(*node.new_target), node.arguments, node, result);

  Binding receiver = resolve(*node.receiver);
  receiver.needs_check = false;
  Label is_first_call;
  emit(JumpIfHole, {load_binding(receiver), When::True, is_first_call});
  throw_error(Intrinsic::ThrowReferenceError, u"Super constructor may only be called once");
  bind(is_first_call);
  initialize_binding(receiver, result);
  initialize_fields(result);
  move(destination, result);
}

void Generator::evaluate_intrinsic_call(IntrinsicCallNode& node, Register destination) {
  using Kind = BuiltinOperation::Kind;
  const Kind kind = node.operation.kind;
  if (kind == Kind::IsObject) return evaluate_by_branching(node, destination);
  if (kind == Kind::DefinePrivate) {
    const Reference field = prepare(*node.arguments[0], node.end);
    const Register value = value_of(*node.arguments[1]);
    emit(DefinePrivate, {value, field.object, load_private_key(field.binding)});
    return move(destination, value);
  }
  const Registers arguments = operands_of(node.arguments, node.end);
  at(node.start);
  switch (kind) {
    case Kind::Call: return emit(CallMethod, {destination, arguments[0], arguments[1]}, all(arguments).subspan(2));
    case Kind::DefineKeyed:
      emit(DefineKeyed, {arguments[2], arguments[0], arguments[1]});
      return emit(LoadUndefined, {destination});
    case Kind::IsCallable: return emit(IsTypeOf, {destination, arguments[0], TypeOfResult::Function});
    case Kind::ToString: return emit(ToString, {destination, arguments[0]});
    case Kind::ToNumber: return emit(ToNumber, {destination, arguments[0]});
    default:
      emit(CallRuntime, {destination, node.operation.intrinsic}, all(arguments));
      if (effects_of(node.operation.intrinsic) == IntrinsicEffects::Throws) emit(Throw, {destination});
  }
}

}  // namespace hunch::generator
