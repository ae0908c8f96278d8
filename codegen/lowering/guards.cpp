// Guards. One that refines a value gives the same bits.
#include "codegen/lowering/lowering.h"

namespace hunch::ir {

// Where only cells are wanted, each step of the test is an exit of its own, which is shorter than merging them.
void Lowering::guard_type(const Node& node, Type wanted) {
  Bits value = get(node.input(0));
  Type possible = node.input(0)->type;
  if (is(wanted, Type::Cell)) {
    if (!is(possible, Type::Cell | Type::Hole)) exit_unless(is_cell_or_hole(value), node);
    if (may_be(possible, Type::Hole)) exit_if(equals(value, Value::hole_bits), node);
    possible = narrowed(possible, Type::Cell);
  }
  if (!is(possible, wanted)) exit_unless(has_type(value, wanted, possible), node);
}

Lowering::Bits Lowering::guard_number(const Node& node) {
  Bits value = get(node.input(0));
  if (node.oddballs() == Oddballs::Fail) {
    exit_unless(is_number(value), node);
    return unbox_number(value);
  }
  exit_if(is_cell_or_hole(value), node);
  static_assert((Value::null_bits & 1) == 0 && (Value::false_bits & 1) == 0 && (Value::true_bits & 1) == 1);
  Bits zero_or_one = builder_.CreateOr(builder_.CreateAnd(value, word(1)), word(Value::int32_tag));
  Bits oddball = builder_.CreateSelect(equals(value, Value::undefined_bits), word(Value::nan().bits()), zero_or_one);
  return unbox_number(builder_.CreateSelect(is_number(value), value, oddball));
}

Lowering::Bits Lowering::lower_guard(const Node& node) {
  if (node.op == Op::GuardNumber) return guard_number(node);
  Bits value = get(node.input(0));
  switch (node.op) {
    case Op::Guard: exit_unless(value, node); return nullptr;
    case Op::GuardValue: exit_unless(builder_.CreateICmpEQ(value, get(node.input(1))), node); return nullptr;
    case Op::GuardInt32: exit_unless(is_int32(value), node); return builder_.CreateTrunc(value, int32_);
    case Op::GuardBounds: exit_unless(builder_.CreateICmpULT(value, get(node.input(1))), node); return value;
    case Op::GuardPresent: exit_unless(is_present(node), node); return value;
    case Op::GuardType: guard_type(node, node.tested_type()); return value;
    case Op::GuardFunction:
      exit_unless(builder_.CreateICmpEQ(get(node.input(1)), get(node.input(2))), node);
      return value;
    case Op::GuardShape:
      guard_type(node, Type::Shaped);
      exit_unless(has_shape_in(value, node.tested_shapes()), node);
      return value;
    default: unreachable();
  }
}

}  // namespace hunch::ir
