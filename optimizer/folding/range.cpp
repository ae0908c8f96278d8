#include "optimizer/folding/range.h"

#include "runtime/objects/elements_kind.h"

namespace hunch::ir {

static Range range_of_elements(ElementsKind kind) {
  if (kind == ElementsKind::Int8) return {INT8_MIN, INT8_MAX};
  if (kind == ElementsKind::Uint8 || kind == ElementsKind::Uint8Clamped) return {0, UINT8_MAX};
  if (kind == ElementsKind::Int16) return {INT16_MIN, INT16_MAX};
  return kind == ElementsKind::Uint16 ? Range{0, UINT16_MAX} : Range{};
}

static Range product(Range left, Range right) {
  auto [low, high] =
      std::minmax({left.low * right.low, left.low * right.high, left.high * right.low, left.high * right.high});
  return {low, high};
}

Range exact_range(const Node& node, Range left, Range right) {
  bool is_fixed = right.low == right.high;
  int64_t shift = right.low & 31;
  switch (node.op) {
    case Op::Constant: return {node.integer(), node.integer()};
    case Op::LoadTyped: return range_of_elements(node.typed_access().kind);
    case Op::LoadCodeUnit: return {0, UINT16_MAX};
    case Op::BoolToInt32: return {0, 1};
    case Op::ClampToByte: return {0, UINT8_MAX};
    case Op::CountLeadingZeros: return {0, 32};
    case Op::CheckedToInt32: return is_checked_uint32(node) ? Range{0, INT32_MAX} : Range{};
    case Op::InBounds:
    case Op::GuardBounds: return left & Range{0, right.low < 0 ? INT32_MAX - 1 : right.high - 1};
    case Op::IntAdd:
    case Op::CheckedAdd: return {left.low + right.low, left.high + right.high};
    case Op::IntSubtract:
    case Op::CheckedSubtract: return {left.low - right.high, left.high - right.low};
    case Op::IntMultiply:
    case Op::CheckedMultiply: return product(left, right);
    case Op::IntDivide:
    case Op::CheckedDivide: return left | Range{0, 0};
    case Op::CheckedRemainder: return {left.low >= 0 ? 0 : 1 - right.high, right.high - 1};  // The divisor is above 0.
    case Op::IntMin: return {std::min(left.low, right.low), std::min(left.high, right.high)};
    case Op::IntMax: return {std::max(left.low, right.low), std::max(left.high, right.high)};
    case Op::BitAnd:
      if (left.low < 0 && right.low < 0) return {};
      return {0, std::min(left.low < 0 ? INT32_MAX : left.high, right.low < 0 ? INT32_MAX : right.high)};
    case Op::BitOr:
    case Op::BitXor:
      if (left.low < 0 || right.low < 0) return {};
      return {0, static_cast<int64_t>(std::bit_ceil(static_cast<uint64_t>(left.high | right.high) + 1) - 1)};
    case Op::ShiftLeft: return is_fixed ? product(left, {int64_t{1} << shift, int64_t{1} << shift}) : Range{};
    case Op::ShiftRightUnsigned:
      if (left.low < 0) return is_fixed && shift != 0 ? Range{0, UINT32_MAX >> shift} : Range{};
      [[fallthrough]];
    case Op::ShiftRight: return is_fixed ? Range{left.low >> shift, left.high >> shift} : left | Range{0, 0};
    default: return {};
  }
}

Range result_range(const Node& node, Range left, Range right) {
  Range exact = exact_range(node, left, right);
  if (node.category() == Category::Checked) exact = exact & Range{};
  // An empty range belongs to code that never runs.
  return exact.fits_int32() && exact.low <= exact.high ? exact : Range{};
}

Range local_range(const Node* node, int depth) {
  if (node->rep != Rep::Int32 || depth < 0) return {};
  if (node->inputs.size() != 2) return result_range(*node, {}, {});
  return result_range(*node, local_range(node->input(0), depth - 1), local_range(node->input(1), depth - 1));
}

}  // namespace hunch::ir
