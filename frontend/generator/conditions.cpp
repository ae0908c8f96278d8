// frontend/generator/conditions.cpp: expressions whose value only decides a jump, and the idioms that test a type.
#include <cmath>

#include "frontend/generator/generator.h"

namespace hunch::generator {
namespace {

using enum Opcode;

bool is_negated(TokenType operation) {
  return operation == TokenType::NotEqual || operation == TokenType::StrictNotEqual;
}
bool is_strict_equality(TokenType operation) {
  return operation == TokenType::StrictEqual || operation == TokenType::StrictNotEqual;
}
bool is_equality(TokenType operation) {
  return is_strict_equality(operation) || operation == TokenType::Equal || operation == TokenType::NotEqual;
}

bool is_unary(Node& node, TokenType operation) {
  return node.is(NodeKind::Unary) && node.as<UnaryNode>().operation == operation;
}

struct TypeTest {
  Node* operand;
  TypeOfResult type;
};

// `typeof x == "name"`, either way round.
std::optional<TypeTest> type_test_of(const BinaryNode& node) {
  constexpr std::u16string_view names[] = {u"undefined", u"object", u"boolean", u"number",
                                           u"string",    u"symbol", u"bigint",  u"function"};
  const bool is_swapped = node.left->is(NodeKind::String);
  Node& subject = is_swapped ? *node.right : *node.left;
  Node& name = is_swapped ? *node.left : *node.right;
  if (!is_unary(subject, TokenType::TypeOf) || !name.is(NodeKind::String)) return std::nullopt;
  for (size_t index = 0; index < std::size(names); ++index) {
    if (name.as<TextNode>().text->text == names[index])
      return TypeTest{subject.as<UnaryNode>().operand, TypeOfResult(index)};
  }
  return std::nullopt;
}

struct RelationForms {
  Opcode general;
  Opcode with_integer;
  Opcode with_integer_first;
};

std::optional<RelationForms> relation_of(TokenType operation) {
  switch (operation) {
    case TokenType::Less: return RelationForms{JumpIfLess, JumpIfLessInt, JumpIfGreaterInt};
    case TokenType::LessEqual: return RelationForms{JumpIfLessEqual, JumpIfLessEqualInt, JumpIfGreaterEqualInt};
    case TokenType::Greater: return RelationForms{JumpIfGreater, JumpIfGreaterInt, JumpIfLessInt};
    case TokenType::GreaterEqual: return RelationForms{JumpIfGreaterEqual, JumpIfGreaterEqualInt, JumpIfLessEqualInt};
    default: return std::nullopt;
  }
}

std::optional<bool> truth_of(Node& node) {
  switch (node.kind) {
    case NodeKind::True: return true;
    case NodeKind::False:
    case NodeKind::Null: return false;
    case NodeKind::Number: return node.as<NumberNode>().value != 0 && !std::isnan(node.as<NumberNode>().value);
    case NodeKind::String: return !node.as<TextNode>().text->text.empty();
    default: return std::nullopt;
  }
}

}  // namespace

bool Generator::is_undefined(Node& node) const {
  if (is_unary(node, TokenType::Void)) return node.as<UnaryNode>().operand->is(NodeKind::Number);
  if (!node.is(NodeKind::Identifier) || node.as<IdentifierNode>().name != names_.undefined) return false;
  const Binding binding = resolve(node.as<IdentifierNode>());
  return binding.place == Binding::Place::Global && !binding.is_dynamic;
}

// Jumps to `target` if the truth of `test` is `when`, and otherwise falls through.
void Generator::branch(Node& test, When when, Label& target) {
  check_stack(limit_, test.start);
  const RegisterScope registers(*this);
  if (const std::optional<bool> truth = truth_of(test)) return *truth == (when == When::True) ? jump(target) : void();
  if (is_unary(test, TokenType::Not)) return branch(*test.as<UnaryNode>().operand, !when, target);
  if (test.is(NodeKind::Binary) && branch_on_comparison(test.as<BinaryNode>(), when, target)) return;
  if (test.is(NodeKind::Logical) && test.as<LogicalNode>().operation != TokenType::Coalesce) {
    return branch_on_logical(test.as<LogicalNode>(), when, target);
  }
  if (test.is(NodeKind::Sequence)) {
    const Nodes items = test.as<ListNode>().items;
    for (Node* item : items.first(items.size() - 1)) discard(*item);
    return branch(*items.back(), when, target);
  }
  if (test.is(NodeKind::IntrinsicCall)) {
    const auto& call = test.as<IntrinsicCallNode>();
    if (call.operation.kind == BuiltinOperation::Kind::IsObject) {
      return emit(JumpIfObject, {value_of(*call.arguments[0]), when, target});
    }
    if (call.operation.kind == BuiltinOperation::Kind::IsCallable) {
      return emit(JumpIfTypeOf, {TypeOfResult::Function, value_of(*call.arguments[0]), when, target});
    }
  }
  const Register value = value_of(test);
  at(test.position);
  emit(JumpIfTruthy, {value, when, target});
}

void Generator::branch_on_logical(LogicalNode& node, When when, Label& target) {
  const When decides = node.operation == TokenType::Or ? When::True : When::False;
  Label skip;
  for (Node* test : node.operands.first(node.operands.size() - 1))
    branch(*test, decides, decides == when ? target : skip);
  branch(*node.operands.back(), when, target);
  bind(skip);
}

bool Generator::branch_on_comparison(BinaryNode& node, When when, Label& target) {
  if (is_equality(node.operation)) {
    if (is_negated(node.operation)) when = !when;
    if (const std::optional<TypeTest> test = type_test_of(node)) {
      const Register value = operand_of_typeof(*test->operand);
      at(node.position);
      emit(JumpIfTypeOf, {test->type, value, when, target});
      return true;
    }
    const bool is_swapped = node.left->is(NodeKind::Null) || is_undefined(*node.left) || integer_value_of(*node.left);
    const Register first = operand(is_swapped ? *node.right : *node.left, node.end);
    branch_on_equality(first, is_swapped ? *node.left : *node.right, is_strict_equality(node.operation), node.position,
                       when, target);
    return true;
  }
  const std::optional<RelationForms> forms = relation_of(node.operation);
  if (!forms) return false;
  auto compare = [&](Opcode opcode, Register left, Operand right) {
    at(node.position);
    emit(opcode, {left, right, when, target});
  };
  if (const std::optional<int32_t> right = integer_value_of(*node.right)) {
    compare(forms->with_integer, value_of(*node.left), *right);
  } else if (const std::optional<int32_t> left = integer_value_of(*node.left)) {
    compare(forms->with_integer_first, value_of(*node.right), *left);
  } else {
    const Register first = operand(*node.left, node.end);
    compare(forms->general, first, value_of(*node.right));
  }
  return true;
}

void Generator::branch_on_equality(Register left, Node& right, bool is_strict, uint32_t position, When when,
                                   Label& target) {
  const RegisterScope registers(*this);
  at(position);
  if (right.is(NodeKind::Null)) return emit(is_strict ? JumpIfNull : JumpIfNullish, {left, when, target});
  if (is_undefined(right)) return emit(is_strict ? JumpIfUndefined : JumpIfNullish, {left, when, target});
  if (const std::optional<int32_t> integer = integer_value_of(right)) {
    return emit(is_strict ? JumpIfStrictEqualInt : JumpIfEqualInt, {left, *integer, when, target});
  }
  const Register second = value_of(right);
  at(position);
  emit(is_strict ? JumpIfStrictEqual : JumpIfEqual, {left, second, when, target});
}

void Generator::jump_if_short_circuit(TokenType operation, Register value, Label& target) {
  emit(operation == TokenType::Coalesce ? JumpIfNullish : JumpIfTruthy,
       {value, operation == TokenType::Or ? When::True : When::False, target});
}

bool Generator::evaluate_comparison_idiom(BinaryNode& node, Register destination) {
  if (!is_equality(node.operation)) return false;
  auto is_nullish = [&](Node& side) { return side.is(NodeKind::Null) || is_undefined(side); };
  const bool is_swapped = is_nullish(*node.left);
  Node& subject = is_swapped ? *node.right : *node.left;
  Node& literal = is_swapped ? *node.left : *node.right;
  if (const std::optional<TypeTest> test = type_test_of(node)) {
    emit(IsTypeOf, {destination, operand_of_typeof(*test->operand), test->type});
  } else if (is_nullish(literal) && !is_strict_equality(node.operation)) {
    emit(IsNullish, {destination, value_of(subject, destination)});
  } else if (is_undefined(literal)) {
    emit(IsTypeOf, {destination, value_of(subject, destination), TypeOfResult::Undefined});
  } else {
    return false;
  }
  if (is_negated(node.operation)) emit(Not, {destination, destination});
  return true;
}

void Generator::evaluate_by_branching(Node& test, Register destination) {
  Label is_false;
  Label done;
  branch(test, When::False, is_false);
  emit(LoadTrue, {destination});
  if (is_false.is_used()) jump(done);
  bind(is_false);
  if (is_false.is_used()) emit(LoadFalse, {destination});
  bind(done);
}

}  // namespace hunch::generator
