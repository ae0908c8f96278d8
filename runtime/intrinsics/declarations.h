// runtime/intrinsics/declarations.h: one function for each row of the table, whose comment there names its arguments.
#pragma once

#include "frontend/bytecode/intrinsics.h"
#include "runtime/intrinsics/intrinsics.h"

#define HUNCH_INTRINSIC(name)                                                                    \
  Completion<Value> name([[maybe_unused]] Realm& realm, [[maybe_unused]] FunctionInfo& function, \
                         [[maybe_unused]] std::span<const Value> arguments)

namespace hunch::intrinsics {

#define HUNCH_DECLARATION(name, effects) HUNCH_INTRINSIC(name);
HUNCH_INTRINSICS(HUNCH_DECLARATION)
#undef HUNCH_DECLARATION

}  // namespace hunch::intrinsics
