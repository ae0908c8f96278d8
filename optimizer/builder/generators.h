// optimizer/builder/generators.h: generators and async functions, whose registers wait in the heap while they are
// suspended. Where a loop makes a generator and resumes it, both calls are inlined, and escape analysis does the rest.
#pragma once

#include "optimizer/builder/arguments.h"

namespace hunch::ir {

// Gives null if it takes a call.
Node* try_create_generator(Emitter& out, const Activation& frame);
Node* try_finish_generator(Emitter& out, const Activation& frame);

// Each of these gives the value as a generator that `next` can resume, and has no side effect.
Node* guard_waiting_generator(Emitter& out, Node* value);  // Its function is still to be guarded: it may be async.
Node* jump_unless_waiting_generator(Emitter& out, Node* value, Label& label);

Node* closure_of_generator(Emitter& out, Node* generator);
// What `next` does before it calls the generator's function. Gives the arguments of that call.
CallArguments send_to_generator(Emitter& out, Node* generator, const Values& arguments_of_next);

}  // namespace hunch::ir
