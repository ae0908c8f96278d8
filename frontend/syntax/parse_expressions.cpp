// frontend/syntax/parse_expressions.cpp: operators, from the comma down to the unary ones.
#include <utility>

#include "frontend/syntax/folding.h"
#include "frontend/syntax/parser.h"

namespace hunch::syntax {
namespace {

using enum TokenType;

// Zero for a token that is no binary operator.
constexpr int precedence_of(TokenType type) {
  switch (type) {
    case Coalesce: return 1;
    case Or: return 2;
    case And: return 3;
    case BitOr: return 4;
    case BitXor: return 5;
    case BitAnd: return 6;
    case Equal:
    case NotEqual:
    case StrictEqual:
    case StrictNotEqual: return 7;
    case Less:
    case LessEqual:
    case Greater:
    case GreaterEqual:
    case In:
    case InstanceOf: return 8;
    case ShiftLeft:
    case ShiftRight:
    case ShiftRightUnsigned: return 9;
    case Plus:
    case Minus: return 10;
    case Star:
    case Slash:
    case Percent: return 11;
    case Power: return 12;
    default: return 0;
  }
}

bool is_logical(TokenType type) { return type == Coalesce || type == Or || type == And; }

}  // namespace

Node* Parser::parse_expression() { return parse_sequence_after(parse_assignment()); }

Node* Parser::parse_expression_allowing_in() {
  const Override in(allows_in_, true);
  return parse_expression();
}

Node* Parser::parse_sequence_after(Node* first) {
  if (!at(Comma)) return first;
  auto* sequence = make<ListNode>(NodeKind::Sequence, first->start);
  const size_t first_item = nodes_.size();
  nodes_.push_back(first);
  while (eat(Comma)) nodes_.push_back(parse_assignment());
  sequence->items = take_nodes(first_item);
  return finish(sequence);
}

void Parser::report_literal_error() {
  if (literal_error_.message) fail(literal_error_.position, literal_error_.message);
}

Node* Parser::parse_assignment() {
  const LiteralError outer = std::exchange(literal_error_, {});
  Node* node = parse_assignment_or_pattern();
  report_literal_error();
  literal_error_ = outer;
  return node;
}

Node* Parser::parse_assignment_allowing_in() {
  const Override in(allows_in_, true);
  return parse_assignment();
}

// An arrow function's parameters are first taken for an expression. At the `=>`, the parser goes back.
Node* Parser::parse_assignment_or_pattern() {
  check_stack();
  const uint32_t start = token().start;
  if (start == next_arrow_start_) return parse_arrow();
  if (state_.can_yield && at_word(names_.yield)) return parse_yield();
  if (!known_arrow_starts_.empty() && (at(LeftParen) || at_word(names_.async)) && known_arrow_starts_.contains(start)) {
    return parse_arrow();
  }

  const size_t use_count = scopes_.use_count();
  const size_t summary_count = summaries_.size();
  const LiteralError outer = std::exchange(literal_error_, {});
  Node* node = parse_binary(1);
  if (at(Question) && start != conditional_tail_start_) node = parse_conditional_after(node);

  if (at(Arrow)) {
    // Arrows nested in parameters would otherwise take exponential time.
    if (summaries_.size() > summary_count) known_arrow_starts_.insert(start);
    scopes_.forget_uses_since(use_count);
    summaries_.resize(summary_count);
    literal_error_ = outer;
    lexer_.seek(start);
    return parse_arrow();
  }
  const bool may_be_pattern = node->is_pattern() && !node->is_parenthesized;
  if (!may_be_pattern) report_literal_error();
  if (at(Assign) || at(CompoundAssign)) {
    node = parse_assignment_to(node);
    literal_error_ = {};
  }
  if (outer.message) literal_error_ = outer;
  return node;
}

Node* Parser::parse_assignment_to(Node* target) {
  const TokenType operation = at(Assign) ? Assign : token().operation;
  const uint32_t position = token().start;
  if (operation == Assign && target->is_pattern()) {
    mark_target(target);
  } else {
    mark_simple_target(target, !is_logical(operation));
  }
  advance();
  return make_binary(NodeKind::Assignment, operation, position, target, parse_assignment());
}

void Parser::note_suspension(uint32_t position) {
  if (state_.is_in_parameters) fail(position, "Parameters cannot contain 'yield' or 'await'");
  ++state_.suspend_count;
}

Node* Parser::parse_yield() {
  const uint32_t start = token().start;
  note_suspension(start);
  advance();
  const bool is_bare = token().follows_newline || at(End) || at(RightParen) || at(RightBracket) || at(RightBrace) ||
                       at(Comma) || at(Semicolon) || at(Colon) || at(In);
  const bool delegates = !is_bare && eat(Star);
  UnaryNode* node = make_unary(NodeKind::Yield, start, is_bare ? nullptr : parse_assignment());
  if (delegates) node->operation = Star;
  return node;
}

Node* Parser::parse_conditional_after(Node* test) {
  auto* node = make<ConditionalNode>(NodeKind::Conditional, test->start);
  const size_t first = nodes_.size();
  nodes_.push_back(test);
  while (eat(Question)) {
    nodes_.push_back(parse_assignment_allowing_in());
    expect(Colon);
    // If the last operand is a conditional too, this loop takes it over, so that a long chain needs no stack.
    const Override chain(conditional_tail_start_, token().start);
    nodes_.push_back(parse_assignment());
  }
  node->parts = take_nodes(first);
  return finish(node);
}

Node* Parser::parse_binary(int lowest_precedence) {
  Node* left = at(PrivateName) ? parse_private_in(lowest_precedence) : parse_unary();
  return precedence_of(token().type) < lowest_precedence ? left : parse_binary_after(left, lowest_precedence);
}

Node* Parser::parse_binary_after(Node* left, int lowest_precedence) {
  ChainBuilder chain{nodes_.size()};
  for (;;) {
    check_stack();
    const TokenType operation = token().type;
    const int precedence = precedence_of(operation);
    if (precedence < lowest_precedence || (operation == In && !allows_in_)) return finish_chain(chain, left);
    if (is_logical(operation)) {
      left = parse_logical_after(left);
      continue;
    }
    const uint32_t position = token().start;
    advance();
    Node* right = parse_binary(operation == Power ? precedence : precedence + 1);
    if (left->is(NodeKind::Number) && right->is(NodeKind::Number)) {
      double& value = left->as<NumberNode>().value;
      if (const std::optional<double> folded = fold_binary(operation, value, right->as<NumberNode>().value)) {
        value = *folded;
        finish(left);
        continue;
      }
    }
    left = make_binary(NodeKind::Binary, operation, position, extend_chain(chain, left), right);
  }
}

Node* Parser::parse_logical_after(Node* first) {
  const TokenType operation = token().type;
  auto* node = make<LogicalNode>(NodeKind::Logical, first->start);
  node->operation = operation;
  const size_t first_operand = nodes_.size();
  nodes_.push_back(first);
  const int operand_precedence = operation == Or ? precedence_of(And) : precedence_of(BitOr);
  while (eat(operation)) nodes_.push_back(parse_binary(operand_precedence));
  if (operation == Coalesce ? at(And) || at(Or) : at(Coalesce)) {
    fail(token().start, "Parentheses are needed to mix '?\?' with '&&' or '||'");
  }
  node->operands = take_nodes(first_operand);
  return finish(node);
}

Node* Parser::parse_private_in(int lowest_precedence) {
  check_stack();
  if (!allows_in_ || lowest_precedence > precedence_of(In) || lexer_.peek().type != In) fail_unexpected();
  Node* name = make_use(NodeKind::Identifier, token().atom, token().start);
  advance();
  const uint32_t position = token().start;
  advance();
  return make_binary(NodeKind::PrivateIn, In, position, name, parse_binary(precedence_of(In) + 1));
}

// Counts one more link after `node`. Every so often, `node` is set aside and a stand-in takes its place.
Node* Parser::extend_chain(ChainBuilder& chain, Node* node) {
  constexpr uint32_t links_per_piece = 32;
  if (++chain.links < links_per_piece) return node;
  chain.links = 0;
  if (!chain.previous) chain.previous = make<TemporaryNode>(NodeKind::Temporary, node->start);
  nodes_.push_back(node);
  return chain.previous;
}

Node* Parser::finish_chain(ChainBuilder& chain, Node* node) {
  if (!chain.previous) return node;
  auto* whole = make<ChainNode>(NodeKind::Chain, node->start);
  whole->previous = chain.previous;
  whole->pieces = take_nodes(chain.first_piece);
  // The last piece stays outermost, so that it can still be called or assigned to.
  for (Node** link = &node;;) {
    if (*link == chain.previous) {
      whole->end = whole->pieces.back()->end;
      *link = whole;
      return node;
    }
    switch (Node& outer = **link; outer.kind) {
      case NodeKind::Binary: link = &outer.as<BinaryNode>().left; break;
      case NodeKind::Logical: link = &outer.as<LogicalNode>().operands[0]; break;
      case NodeKind::Call: link = &outer.as<CallNode>().callee; break;
      default: link = &outer.as<MemberNode>().object;
    }
  }
}

Node* Parser::make_update(uint32_t start, TokenType operation, Node* target, bool is_postfix) {
  mark_simple_target(target, true);
  UnaryNode* node = make_unary(NodeKind::Update, start, target);
  node->operation = operation;
  node->is_postfix = is_postfix;
  return node;
}

Node* Parser::parse_unary() {
  switch (token().type) {
    case Not:
    case BitNot:
    case Plus:
    case Minus:
    case TypeOf:
    case Void:
    case Delete:
    case Increment:
    case Decrement: return parse_prefix_operator();
    default:
      if (state_.can_await && at_word(names_.await)) return parse_prefix_operator();
  }
  Node* node = parse_suffixes(parse_primary(), true);
  if ((!at(Increment) && !at(Decrement)) || token().follows_newline) return node;
  const TokenType operation = token().type;
  advance();
  return make_update(node->start, operation, node, true);
}

Node* Parser::parse_prefix_operator() {
  check_stack();
  const TokenType operation = token().type;
  const uint32_t start = token().start;
  const bool is_await = operation == Identifier;
  if (is_await) note_suspension(start);
  advance();
  Node* operand = parse_unary();
  if (operation == Increment || operation == Decrement) return make_update(start, operation, operand, false);
  if (at(Power)) fail(start, "Parentheses are needed around a unary operator before '**'");

  if (operation == Delete) {
    Node* target = operand->is(NodeKind::OptionalChain) ? operand->as<UnaryNode>().operand : operand;
    if (target->is(NodeKind::PrivateMember)) fail(target->position, "Private members cannot be deleted");
    if (target->is(NodeKind::Identifier) && is_strict()) fail(start, "Variables cannot be deleted in strict mode");
    require_real_object(target);
  } else if (operand->is(NodeKind::Number)) {
    double& value = operand->as<NumberNode>().value;
    if (const std::optional<double> folded = fold_unary(operation, value)) {
      value = *folded;
      operand->start = start;
      return operand;
    }
  }
  UnaryNode* node = make_unary(is_await ? NodeKind::Await : NodeKind::Unary, start, operand);
  node->operation = operation;
  return node;
}

}  // namespace hunch::syntax
