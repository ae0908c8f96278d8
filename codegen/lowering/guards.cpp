// Guards. One that refines a value gives the same bits.
#include "codegen/lowering/tests.h"

namespace hunch::lowered {

static Id guard_number(Writer& out, Id value, ir::Oddballs oddballs, Departure departure) {
  if (oddballs == ir::Oddballs::Fail) {
    out.guard(is_number(out, value), departure);
    return unbox_number(out, value);
  }
  out.guard(!is_cell_or_hole(out, value), departure);
  return unbox_number_or_oddball(out, value);
}

Id lower_guard(Context& context, const ir::Node& node) {
  Writer& out = context.out;
  Departure departure = context.exits.for_check(node);
  Id value = context.input(node, 0);
  Decision decision = Decision::as_guard(out, departure);
  switch (node.op) {
    case ir::Op::GuardValue: decision.finish({Condition::Equal, value, context.input(node, 1)}); return Id::None;
    case ir::Op::GuardNumber: return guard_number(out, value, node.oddballs(), departure);
    case ir::Op::GuardInt32: decision.finish(is_int32(out, value)); return low_half(out, value);
    case ir::Op::GuardBounds: decision.finish({Condition::Below, value, context.input(node, 1)}); return value;
    case ir::Op::GuardPresent: decision.finish(is_present(context, node)); return value;
    case ir::Op::GuardType: decide_type(decision, value, node.tested_type(), node.input(0)->type); return value;
    case ir::Op::GuardShape: decide_shape(decision, value, node.tested_shapes(), node.input(0)->type); return value;
    case ir::Op::GuardFunction:
      decision.finish({Condition::Equal, context.input(node, 1), context.input(node, 2)});
      return value;
    default: unreachable();
  }
}

}  // namespace hunch::lowered
