#include "frontend/syntax/folding.h"

#include <cmath>

namespace hunch::syntax {
namespace {

uint32_t low_bits(double value) {
  return std::isfinite(value) ? static_cast<uint32_t>(static_cast<int64_t>(std::fmod(value, 0x1p32))) : 0;
}

}  // namespace

using enum TokenType;

std::optional<double> fold_unary(TokenType operation, double operand) {
  switch (operation) {
    case Plus: return operand;
    case Minus: return -operand;
    case BitNot: return static_cast<int32_t>(~low_bits(operand));
    default: return std::nullopt;
  }
}

std::optional<double> fold_binary(TokenType operation, double left, double right) {
  switch (operation) {
    case Plus: return left + right;
    case Minus: return left - right;
    case Star: return left * right;
    case Slash: return left / right;
    case Percent: return std::fmod(left, right);
    case BitOr: return static_cast<int32_t>(low_bits(left) | low_bits(right));
    case BitXor: return static_cast<int32_t>(low_bits(left) ^ low_bits(right));
    case BitAnd: return static_cast<int32_t>(low_bits(left) & low_bits(right));
    case ShiftLeft: return static_cast<int32_t>(low_bits(left) << (low_bits(right) & 31));
    case ShiftRight: return static_cast<int32_t>(low_bits(left)) >> (low_bits(right) & 31);
    case ShiftRightUnsigned: return low_bits(left) >> (low_bits(right) & 31);
    case Power:
      // Only powers of two, which are exact whichever way they are computed.
      if (left != 2 || right != std::trunc(right) || std::abs(right) > 1000) return std::nullopt;
      return std::ldexp(1, static_cast<int>(right));
    default: return std::nullopt;
  }
}

}  // namespace hunch::syntax
