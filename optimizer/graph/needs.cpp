#include "optimizer/graph/needs.h"

#include <fmt/core.h>

namespace hunch::ir {
namespace {

using Fault = const char*;  // Null if there is none.

Fault check_rep(const Node& input, std::initializer_list<Rep> allowed) {
  return std::ranges::count(allowed, input.rep) == 0 ? "has the wrong representation" : nullptr;
}

Fault check_value(const Node& input, Rep rep, Type type) {
  if (Fault fault = check_rep(input, {rep})) return fault;
  return rep == Rep::Tagged && !is(input.type, type) ? "is not proved to have the type that is needed" : nullptr;
}

Fault check_shapes(const Node& input, const Shapes* shapes) {
  bool is_proved = !shapes || (input.shapes && shapes->includes(*input.shapes));
  return is_proved ? nullptr : "is not proved to have the shape that is needed";
}

Fault check_owner(const Node& input, const Field& field) {
  if (Fault fault = check_value(input, field.owner == Type::None ? Rep::Word : Rep::Tagged, field.owner)) return fault;
  return check_shapes(input, field.owner_shapes);
}

Fault check_comparable(const Node& left, const Node& right) {
  if (Fault fault = check_rep(right, {left.rep})) return fault;
  bool may_be_numbers = left.rep == Rep::Tagged && may_be(left.type, Type::Number) && may_be(right.type, Type::Number);
  return may_be_numbers ? "may be a number in another encoding" : nullptr;
}

bool is_positive(const Node* node) {
  if (node->op == Op::IntMax) return std::ranges::any_of(node->inputs, is_positive);
  return node->is_constant() && node->integer() > 0;
}

// `position` counts from the first input that the need stands for.
Fault check(Need need, const Node& node, const Node& input, size_t position) {
  switch (need) {
    case Need::End: return "is one too many";
    case Need::Reason: return nullptr;
    case Need::Any:
    case Need::More: return input.rep == Rep::None ? "gives nothing" : nullptr;
    case Need::Int32: return check_rep(input, {Rep::Int32});
    case Need::Float64: return check_rep(input, {Rep::Float64});
    case Need::Bool: return check_rep(input, {Rep::Bool});
    case Need::Word: return check_rep(input, {Rep::Word});
    case Need::Tagged: return check_rep(input, {Rep::Tagged});
    case Need::Unboxed: return check_rep(input, {Rep::Int32, Rep::Float64, Rep::Bool});
    case Need::Integer: return check_rep(input, {Rep::Int32, Rep::Word});
    case Need::IntegerOrBool: return check_rep(input, {Rep::Int32, Rep::Word, Rep::Bool});
    case Need::Numeric: return check_rep(input, {Rep::Int32, Rep::Word, Rep::Float64});
    case Need::MoreWords: return check_rep(input, {Rep::Tagged, Rep::Word});
    case Need::LikeFirst: return check_rep(input, {node.input(0)->rep});
    case Need::LikeResult:
    case Need::MoreLikeResult: return check_rep(input, {node.rep});
    case Need::Comparable: return check_comparable(*node.input(0), input);
    case Need::Positive: return is_positive(&input) ? check_rep(input, {node.input(0)->rep}) : "may be 0 or less";
    case Need::TaggedInt32: return check_value(input, Rep::Tagged, Type::Int32);
    case Need::TaggedNumber: return check_value(input, Rep::Tagged, Type::Number);
    case Need::String: return check_value(input, Rep::Tagged, Type::String);
    case Need::Object: return check_value(input, Rep::Tagged, Type::Object);
    case Need::Closure: return check_value(input, Rep::Tagged, Type::Closure);
    case Need::Cell: return check_value(input, Rep::Tagged, Type::Cell);
    case Need::Owner: return check_owner(input, node.field());
    case Need::Stored: return check_value(input, node.field().rep(), node.field().type);
    case Need::Index: return input.is_in_bounds() ? check_rep(input, {Rep::Int32}) : "is not proved to be in bounds";
    case Need::TypedValue: return check_rep(input, {node.typed_access().rep()});
    case Need::Contents: {
      const Field& field = *node.object().fields[position];
      return check_value(input, field.rep(), field.type);
    }
    case Need::Parameters: {
      Helper::Parameter parameter = node.helper().parameters[position];
      return check_value(input, parameter.rep, parameter.type);
    }
  }
  unreachable();
}

// How many inputs the need stands for, when that many are left.
size_t count_for(Need need, const Node& node, size_t left) {
  if (need == Need::Contents) return node.object().fields.size();
  if (need == Need::Parameters) return node.helper().parameters.size();
  bool takes_rest = need == Need::End || need == Need::More || need == Need::MoreWords || need == Need::MoreLikeResult;
  return takes_rest ? left : 1;
}

}  // namespace

std::string find_unmet_need(const Node& node) {
  size_t next = 0;
  for (Need need : node.operation().inputs) {
    size_t left = node.inputs.size() - next;
    size_t count = count_for(need, node, left);
    if (count > left) return "has too few inputs";
    for (size_t position = 0; position < count; position++) {
      const Node& input = *node.input(next);
      if (Fault fault = check(need, node, input, position))
        return fmt::format("has an input, {} v{}, that {}", name_of(input.op), input.id, fault);
      next++;
    }
  }
  return {};
}

}  // namespace hunch::ir
