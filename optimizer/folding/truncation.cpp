// Where only the low 32 bits of a sum or product are used, as in `(a + b * 3) | 0`, it is computed with integers that
// wrap. That is right as long as doubles would not have rounded. The checks that this goes around are released.
#include <cmath>

#include "optimizer/folding/folder.h"
#include "optimizer/folding/range.h"
#include "runtime/operations/conversions.h"

namespace hunch::ir {
namespace {

constexpr int deepest_expression = 6;
constexpr double inexact = 0x1p53;

std::optional<Op> wrapping_form(Op op) {
  if (op == Op::FloatAdd || op == Op::CheckedAdd) return Op::IntAdd;
  if (op == Op::FloatSubtract || op == Op::CheckedSubtract) return Op::IntSubtract;
  if (op == Op::FloatMultiply || op == Op::CheckedMultiply) return Op::IntMultiply;
  return {};
}

struct Estimate {
  double magnitude = inexact;  // A bound on the value, if it is surely a whole number.
  bool is_recomputed = false;  // From the low bits of its inputs.
};

Estimate estimate(const Node* node, int depth) {
  if (node->op == Op::Int32ToFloat64) return estimate(node->input(0), depth);
  if (node->op == Op::Uint32ToFloat64 || is_checked_uint32(*node)) return {0x1p32};
  if (std::optional<Op> op = wrapping_form(node->op); op && depth > 0) {
    double left = estimate(node->input(0), depth - 1).magnitude;
    double right = estimate(node->input(1), depth - 1).magnitude;
    double magnitude = op == Op::IntMultiply ? left * right : left + right;
    if (std::max({left, right, magnitude}) < inexact) return {magnitude, true};
  }
  if (node->rep == Rep::Int32) return {static_cast<double>(local_range(node).magnitude())};
  bool is_whole_constant = node->is_constant() && std::trunc(node->real()) == node->real();
  return {is_whole_constant ? std::abs(node->real()) : inexact};
}

}  // namespace

Node* Folder::low_bits(Node* node, int depth) {
  if (node->op == Op::Int32ToFloat64) return low_bits(node->input(0), depth);
  if (node->op == Op::Uint32ToFloat64) return node->input(0);
  if (is_checked_uint32(*node)) {
    release(node);
    return node->input(0)->input(0);
  }
  if (!estimate(node, depth).is_recomputed) {
    if (node->rep != Rep::Int32) return graph_.int32(double_to_int32(node->real()));
    if (node->category() == Category::Checked) rely_on(node);
    return node;
  }
  release(node);
  Node* left = low_bits(node->input(0), depth - 1);
  Node* right = low_bits(node->input(1), depth - 1);
  return emit(wrapping_form(node->op).value(), {left, right});
}

Node* Folder::fold_truncation(Node* node) {
  while (node->input(0)->op == Op::FloatTrunc) node->inputs[0] = node->input(0)->input(0);
  Node* value = node->input(0);
  if (value->is_constant()) return graph_.int32(double_to_int32(value->real()));
  if (estimate(value, deepest_expression).magnitude < inexact) return low_bits(value, deepest_expression);
  if (value->op != Op::FloatDivide) return nullptr;
  Node* dividend = as_int32(value->input(0));
  Node* divisor = as_int32(value->input(1));
  bool divides_integers = dividend && divisor && divisor->is_constant() && divisor->integer() > 0;
  return divides_integers ? emit(Op::IntDivide, {dividend, divisor}) : nullptr;
}

}  // namespace hunch::ir
