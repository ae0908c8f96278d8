// optimizer/builder/builtins/builtins.h: builtin functions that become graph operations.
// Each first bets on the usual types of argument, and gives null if it cannot do better than a call.
#pragma once

#include "optimizer/builder/arguments.h"

namespace hunch::ir {

// `slot` may be null.
Node* try_builtin(Emitter& out, const Activation& frame, NativeFunction& native, const CallArguments& call,
                  const CallSlot* slot);

// By family, each in the file of its name.
Node* try_math(Emitter& out, const Activation& frame, NativeFunction& native, const Values& arguments);
Node* try_from_char_code(Emitter& out, const Values& arguments);
Node* try_character_access(Emitter& out, const Activation& frame, KnownFunction known, const CallArguments& call);
Node* try_string_method(Emitter& out, const Activation& frame, KnownFunction known, const CallArguments& call);
Node* try_array_constructor(Emitter& out, const Activation& frame, NativeFunction& native, const CallArguments& call,
                            const CallSlot* slot);
Node* try_push_or_pop(Emitter& out, const Activation& frame, KnownFunction known, const CallArguments& call);
Node* try_collection_method(Emitter& out, KnownFunction known, Type type, const CallArguments& call);
Node* try_data_view_access(Emitter& out, const Activation& frame, NativeFunction& native, const CallArguments& call);
Node* try_host_function(Emitter& out, const Activation& frame, NativeFunction& native, const CallArguments& call);

// Gives null, without a guard, unless the shapes that `value` is likely to have are all of that type.
Node* try_guard_likely_shapes(Emitter& out, Node* value, Type type);

}  // namespace hunch::ir
