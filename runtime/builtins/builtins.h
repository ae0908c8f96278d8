// runtime/builtins/builtins.h: sets up the standard library in a new realm.
#pragma once

#include "runtime/realm.h"

namespace hunch {

void set_up_builtins(Realm& realm);

// What a KnownFunction::MathUnary function computes.
using UnaryMath = double (*)(double);
UnaryMath unary_math_function(const NativeFunction& function);
double next_random(Vm& vm);

}  // namespace hunch
