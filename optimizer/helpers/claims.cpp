#include "optimizer/helpers/claims.h"

#include <fmt/core.h>

#include "optimizer/graph/layout.h"

namespace hunch::ir {
namespace {

[[noreturn]] void fail(const Claim& claim, std::string_view what) {
  std::string message = fmt::format("in the optimized code of {}, a claim is false: after {}, {} v{} {}",
                                    claim.code->name, claim.pass, name_of(claim.op), claim.node, what);
  internal_error(message.c_str());
}

bool has_claimed_shape(const Claim& claim, Cell* cell) {
  return claim.shapes.empty() || std::ranges::binary_search(claim.shapes, cell->shape_id());
}

template <class T>
T read(Cell* cell, uint32_t offset) {
  return *reinterpret_cast<T*>(reinterpret_cast<char*>(cell) + offset);
}

void check_encoding(const Claim& claim, Value value) {
  if (claim.encoding == Storage::Int32 && !value.is_int32()) fail(claim, "finds an int32");
  if (claim.encoding == Storage::Double && !value.is_double()) fail(claim, "finds a double");
}

}  // namespace

void check_value(const Claim& claim, Value value) {
  if (!is(type_of_constant(value), claim.type)) fail(claim, "has the type " + describe(claim.type));
  if (!has_claimed_shape(claim, value.as_cell())) fail(claim, "has a known shape");
}

void check_range(const Claim& claim, int32_t value) {
  if (value < claim.lowest || value > claim.highest)
    fail(claim, fmt::format("is in the range from {} to {}", claim.lowest, claim.highest));
}

void check_no_overflow(const Claim& claim, int32_t left, int32_t right) {
  int64_t exact = int64_t{left} * right;
  if (claim.op == Op::IntAdd) exact = int64_t{left} + right;
  if (claim.op == Op::IntSubtract) exact = int64_t{left} - right;
  if (!std::in_range<int32_t>(exact)) fail(claim, "does not overflow");
}

void check_in_bounds(const Claim& claim, uint32_t index, uint32_t length) {
  if (index >= length) fail(claim, "is in bounds");
}

void check_field(const Claim& claim, Cell* owner) {
  if (!has_claimed_shape(claim, owner)) fail(claim, "finds an object of the shape that it needs");
  if (claim.encoding != Storage::Value) check_encoding(claim, read<Value>(owner, claim.offset));
}

void check_element(const Claim& claim, ValueArray* owner, uint32_t index) {
  if (index >= owner->capacity()) fail(claim, "stays within the elements");
  check_encoding(claim, owner->at(index));
}

void check_no_barrier(const Claim& claim, Cell* owner, Value value) {
  if (value.is_cell() && read<GcState>(owner, Layout::gc_state) == GcState::Old) fail(claim, "needs no barrier");
}

}  // namespace hunch::ir
