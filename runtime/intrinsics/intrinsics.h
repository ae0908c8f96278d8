// runtime/intrinsics/intrinsics.h: the C++ functions behind CallRuntime.
#pragma once

#include "frontend/bytecode/operands.h"
#include "runtime/realm.h"

namespace hunch {

// `function` is the one whose bytecode makes the call.
using IntrinsicCode = Completion<Value> (*)(Realm& realm, FunctionInfo& function, std::span<const Value> arguments);

IntrinsicCode code_of(Intrinsic intrinsic);

}  // namespace hunch
