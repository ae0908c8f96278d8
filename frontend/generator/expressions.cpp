// frontend/generator/expressions.cpp: the value of an expression, and the operators.
#include <algorithm>

#include "frontend/generator/generator.h"
#include "frontend/support/check.h"

namespace hunch::generator {
namespace {

using enum Opcode;

struct OperatorForms {
  Opcode general;
  std::optional<Opcode> with_integer;
};

OperatorForms forms_of(TokenType operation) {
  switch (operation) {
    case TokenType::Plus: return {Add, AddInt};
    case TokenType::Minus: return {Subtract, SubtractInt};
    case TokenType::Star: return {Multiply, MultiplyInt};
    case TokenType::Slash: return {Divide, {}};
    case TokenType::Percent: return {Remainder, {}};
    case TokenType::Power: return {Power, {}};
    case TokenType::BitAnd: return {BitAnd, BitAndInt};
    case TokenType::BitOr: return {BitOr, BitOrInt};
    case TokenType::BitXor: return {BitXor, {}};
    case TokenType::ShiftLeft: return {ShiftLeft, ShiftLeftInt};
    case TokenType::ShiftRight: return {ShiftRight, ShiftRightInt};
    case TokenType::ShiftRightUnsigned: return {ShiftRightUnsigned, ShiftRightUnsignedInt};
    case TokenType::Equal:
    case TokenType::NotEqual: return {Equal, {}};
    case TokenType::StrictEqual:
    case TokenType::StrictNotEqual: return {StrictEqual, {}};
    case TokenType::Less: return {Less, {}};
    case TokenType::LessEqual: return {LessEqual, {}};
    case TokenType::Greater: return {Greater, {}};
    case TokenType::GreaterEqual: return {GreaterEqual, {}};
    case TokenType::InstanceOf: return {InstanceOf, {}};
    case TokenType::In: return {HasKeyed, {}};
    default: unreachable();
  }
}

// Whether the expression's value is a boolean whatever its operands are.
bool is_boolean(Node& node, int depth_left = 4) {
  if (node.is(NodeKind::Unary)) return node.as<UnaryNode>().operation == TokenType::Not;
  if (node.is(NodeKind::Logical) && depth_left > 0) {
    return std::ranges::all_of(node.as<LogicalNode>().operands,
                               [&](Node* item) { return is_boolean(*item, depth_left - 1); });
  }
  if (!node.is(NodeKind::Binary)) return false;
  const TokenType operation = node.as<BinaryNode>().operation;
  return operation >= TokenType::Equal && operation <= TokenType::GreaterEqual;
}

}  // namespace

void Generator::evaluate(Node& node, Register destination) {
  check_stack(limit_, node.start);
  const RegisterScope registers(*this);
  switch (node.kind) {
    case NodeKind::Null: return emit(LoadNull, {destination});
    case NodeKind::True: return emit(LoadTrue, {destination});
    case NodeKind::False: return emit(LoadFalse, {destination});
    case NodeKind::Elision: return emit(LoadHole, {destination});
    case NodeKind::Number: return load_number(node.as<NumberNode>().value, destination);
    case NodeKind::String: return emit(LoadConstant, {destination, constant(node.as<TextNode>().text)});
    case NodeKind::BigInt: {
      Constant digits{.kind = Constant::Kind::BigInt, .text = std::u16string(node.as<TextNode>().text->text)};
      return emit(LoadConstant, {destination, assembler_.add_constant(std::move(digits))});
    }
    case NodeKind::RegExp:
      at(node.start);
      return call_runtime(Intrinsic::CreateRegExp, destination,
                          {load_text(node.as<RegExpNode>().pattern), load_text(node.as<RegExpNode>().flags)});
    case NodeKind::Template: return evaluate_template(node.as<TemplateNode>(), destination);
    case NodeKind::Identifier:
    case NodeKind::This:
    case NodeKind::NewTarget:
    case NodeKind::Super: return load_identifier(node.as<IdentifierNode>(), destination);
    case NodeKind::Array: return evaluate_array(node.as<ListNode>().items, node, destination);
    case NodeKind::Object: return evaluate_object(node.as<ListNode>(), destination);
    case NodeKind::Function: return create_function(node.as<FunctionNode>(), {}, node.start, destination);
    case NodeKind::Class: return evaluate_class(node.as<ClassNode>(), {}, destination);
    case NodeKind::Unary: return evaluate_unary(node.as<UnaryNode>(), destination);
    case NodeKind::Update: return update(node.as<UnaryNode>(), destination);
    case NodeKind::Binary: return evaluate_binary(node.as<BinaryNode>(), destination);
    case NodeKind::Logical: return evaluate_logical(node.as<LogicalNode>(), destination);
    case NodeKind::Conditional: return evaluate_conditional(node.as<ConditionalNode>(), destination);
    case NodeKind::Assignment:
    case NodeKind::Temporary: return move(destination, value_of(node, destination));
    case NodeKind::Sequence: {
      const Nodes items = node.as<ListNode>().items;
      for (Node* item : items.first(items.size() - 1)) discard(*item);
      return evaluate(*items.back(), destination);
    }
    case NodeKind::PrivateIn: {
      const Register object = value_of(*node.as<BinaryNode>().right);
      const Register key = load_private_key(look_up(node.as<BinaryNode>().left->as<IdentifierNode>().name));
      at(node.position);
      return call_runtime(Intrinsic::HasPrivate, destination, {object, key});
    }
    case NodeKind::Member:
    case NodeKind::Index:
    case NodeKind::PrivateMember: return evaluate_member(node.as<MemberNode>(), destination);
    case NodeKind::OptionalChain:
      return in_optional_chain([&] { evaluate(*node.as<UnaryNode>().operand, destination); }, LoadUndefined,
                               destination);
    case NodeKind::Chain: return evaluate_chain(node.as<ChainNode>(), destination);
    case NodeKind::Call: return evaluate_call(node.as<CallNode>(), destination);
    case NodeKind::New: {
      const Register callee = operand(*node.as<CallNode>().callee, node.end, destination);
      return evaluate_construct(callee, callee, node.as<CallNode>().arguments, node, destination);
    }
    case NodeKind::SuperCall: return evaluate_super_call(node.as<SuperCallNode>(), destination);
    case NodeKind::IntrinsicCall: return evaluate_intrinsic_call(node.as<IntrinsicCallNode>(), destination);
    case NodeKind::ImportCall: {
      const Registers arguments = operands_of(node.as<CallNode>().arguments, node.end);
      const Register options = arguments.size() > 1 ? arguments[1] : load(LoadUndefined);
      at(node.start);
      return call_runtime(Intrinsic::DynamicImport, destination, {arguments[0], options});
    }
    case NodeKind::ImportMeta: return call_runtime(Intrinsic::ImportMeta, destination, {});
    case NodeKind::Await: {
      const Register value = value_of(*node.as<UnaryNode>().operand, destination);
      at(node.start);
      return await(value, destination);
    }
    case NodeKind::Yield: return evaluate_yield(node.as<UnaryNode>(), destination);
    default: unreachable();
  }
}

void Generator::discard(Node& node) {
  check_stack(limit_, node.start);
  const RegisterScope registers(*this);
  switch (node.kind) {
    case NodeKind::Null:
    case NodeKind::True:
    case NodeKind::False:
    case NodeKind::Number:
    case NodeKind::String: return;
    case NodeKind::Update: return update(node.as<UnaryNode>(), std::nullopt);
    case NodeKind::Conditional: return evaluate_conditional(node.as<ConditionalNode>(), std::nullopt);
    case NodeKind::Sequence:
      for (Node* item : node.as<ListNode>().items) discard(*item);
      return;
    case NodeKind::Logical: {
      const auto& logical = node.as<LogicalNode>();
      if (logical.operation == TokenType::Coalesce) break;
      Label done;
      for (Node* test : logical.operands.first(logical.operands.size() - 1)) {
        branch(*test, logical.operation == TokenType::Or ? When::True : When::False, done);
      }
      discard(*logical.operands.back());
      return bind(done);
    }
    default: break;
  }
  value_of(node);
}

// The register may be a variable's. Otherwise it is `scratch`, if that is a temporary, or a new one.
Register Generator::value_of(Node& node, MaybeRegister scratch) {
  if (const MaybeRegister variable = register_of(node)) return *variable;
  if (node.is(NodeKind::Temporary)) return node.as<TemporaryNode>().value;
  if (node.is(NodeKind::Assignment)) {
    check_stack(limit_, node.start);
    return assign(node.as<BinaryNode>(), scratch);
  }
  if (node.is(NodeKind::Update) && !node.as<UnaryNode>().is_postfix) {
    const MaybeRegister variable = register_of(*node.as<UnaryNode>().operand);
    if (variable && variable != fixed_register::callee) {
      discard(node);
      return *variable;
    }
  }
  const Register result = scratch ? scratch_for(*scratch) : allocate();
  evaluate(node, result);
  return result;
}

// As value_of, but the register keeps the value while the source up to `until` is evaluated.
Register Generator::operand(Node& node, uint32_t until, MaybeRegister scratch) {
  return stabilize(value_of(node, scratch), node.end, until);
}

Register Generator::stabilize(Register value, uint32_t from, uint32_t until) {
  const Atom* name = variable_names_[raw(value)];
  if (!name || from >= until) return value;
  const auto write = std::ranges::lower_bound(writes_, Write{name, from});
  if (write == writes_.end() || write->name != name || write->position >= until) return value;
  const Register copy = allocate();
  move(copy, value);
  return copy;
}

// An undeclared variable is no error here.
Register Generator::operand_of_typeof(Node& node) {
  if (!node.is(NodeKind::Identifier) || register_of(node)) return value_of(node);
  const Register value = allocate();
  load_variable(prepare(node, node.end), value, GetGlobalOrUndefined);
  return value;
}

void Generator::evaluate_unary(UnaryNode& node, Register destination) {
  Node& argument = *node.operand;
  Opcode opcode{};
  switch (node.operation) {
    case TokenType::Delete: return evaluate_delete(argument, destination);
    case TokenType::TypeOf: return emit(TypeOf, {destination, operand_of_typeof(argument)});
    case TokenType::Void: discard(argument); return emit(LoadUndefined, {destination});
    case TokenType::Not:
      if (argument.is(NodeKind::Number)) return evaluate_by_branching(node, destination);
      opcode = Not;
      break;
    case TokenType::Plus: opcode = ToNumber; break;
    case TokenType::Minus: opcode = Negate; break;
    default: opcode = BitNot; break;
  }
  const Register value = value_of(argument, destination);
  at(node.position);
  emit(opcode, {destination, value});
}

void Generator::evaluate_binary(BinaryNode& node, Register destination) {
  if (evaluate_comparison_idiom(node, destination)) return;
  const bool commutes =
      node.operation == TokenType::Star || node.operation == TokenType::BitAnd || node.operation == TokenType::BitOr;
  if (commutes && integer_value_of(*node.left)) {
    return apply_operator(node.operation, node.position, value_of(*node.right, destination), *node.left, destination);
  }
  apply_operator(node.operation, node.position, operand(*node.left, node.end, destination), *node.right, destination);
  if (node.operation == TokenType::NotEqual || node.operation == TokenType::StrictNotEqual) {
    emit(Not, {destination, destination});
  }
}

void Generator::apply_operator(TokenType operation, uint32_t position, Register left, Node& right,
                               Register destination) {
  const OperatorForms forms = forms_of(operation);
  if (const std::optional<int32_t> integer = integer_value_of(right); integer && forms.with_integer) {
    at(position);
    return emit(*forms.with_integer, {destination, left, *integer});
  }
  Register second = value_of(right);
  if (operation == TokenType::In) std::swap(left, second);
  at(position);
  emit(forms.general, {destination, left, second});
}

void Generator::evaluate_logical(LogicalNode& node, Register destination) {
  const Nodes tests = node.operands.first(node.operands.size() - 1);
  if (node.operation != TokenType::Coalesce &&
      std::ranges::all_of(tests, [](Node* test) { return is_boolean(*test); })) {
    // Whichever test decides, the value is the same, so none of them has to make one.
    const bool is_or = node.operation == TokenType::Or;
    Label decided;
    Label done;
    for (Node* test : tests) branch(*test, is_or ? When::True : When::False, decided);
    evaluate(*node.operands.back(), destination);
    jump(done);
    bind(decided);
    if (decided.is_used()) emit(is_or ? LoadTrue : LoadFalse, {destination});
    return bind(done);
  }
  // In `x = x || y`, the first operand is already in place.
  const bool is_in_place = node.operands.size() == 2 && register_of(*node.operands[0]) == destination;
  const Register result = is_in_place ? destination : scratch_for(destination);
  Label done;
  for (Node* item : node.operands) {
    evaluate(*item, result);
    if (item != node.operands.back()) jump_if_short_circuit(node.operation, result, done);
  }
  bind(done);
  move(destination, result);
}

void Generator::evaluate_conditional(ConditionalNode& node, MaybeRegister destination) {
  auto produce = [&](Node& result) { destination ? evaluate(result, *destination) : discard(result); };
  Label done;
  Nodes parts = node.parts;
  for (; parts.size() > 1; parts = parts.subspan(2)) {
    Label otherwise;
    branch(*parts[0], When::False, otherwise);
    produce(*parts[1]);
    jump(done);
    bind(otherwise);
  }
  produce(*parts[0]);
  bind(done);
}

void Generator::evaluate_chain(ChainNode& node, Register destination) {
  Register current = allocate();
  node.previous->value = allocate();
  for (Node* piece : node.pieces) {
    evaluate(*piece, current);
    std::swap(current, node.previous->value);
  }
  move(destination, node.previous->value);
}

}  // namespace hunch::generator
