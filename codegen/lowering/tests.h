// codegen/lowering/tests.h: the tests of a value's type, shape, truth and equality. Each finishes its decision.
#pragma once

#include "codegen/lowering/context.h"
#include "codegen/lowering/decision.h"

namespace hunch::lowered {

// Whether it is one of the tests that may take several steps.
bool is_stepwise_test(const ir::Node& node);
Id decide(Context& context, Decision& decision, const ir::Node& stepwise_test);

Id decide_type(Decision& decision, Id value, ir::Type wanted, ir::Type possible);
Id decide_shape(Decision& decision, Id value, const ir::Shapes& shapes, ir::Type possible);

}  // namespace hunch::lowered
