// optimizer/builder/closure_calls.h: a call to a known function body, which is inlined or entered directly.
#pragma once

#include "optimizer/builder/arguments.h"

namespace hunch::ir {

// Null if a call that runs this often would be inlined.
const char* refusal_to_inline(Builder& builder, FunctionInfo& function, const CallArguments& arguments,
                              double frequency);
// `closure` is proved to be one of that function. Gives null if the call takes the general path.
Node* try_call_closure(Builder& builder, FunctionInfo& function, Node* closure, CallArguments arguments);

}  // namespace hunch::ir
