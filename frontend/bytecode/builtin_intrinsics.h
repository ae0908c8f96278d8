// frontend/bytecode/builtin_intrinsics.h: the intrinsics that only builtins written in JavaScript call.
// Each row is `X(Name, effects)`, as in intrinsics.h.
#pragma once

#define HUNCH_BUILTIN_INTRINSICS(X)
