// runtime/async/suspension.h: drives the functions that suspend: generators, async functions and async generators.
// Their bytecode saves and restores itself. This decides when it runs again, and with what.
#pragma once

#include "frontend/bytecode/intrinsics.h"
#include "runtime/async/promise.h"

namespace hunch {

Completion<SuspendedFrame*> create_generator(Realm& realm, Closure& function);
// Of the generators that a function makes while its `prototype` is this value.
Shape* generator_shape(Realm& realm, const FunctionInfo& function, Value prototype);
void finish_generator(SuspendedFrame& generator);
SuspendedFrame* create_async_call(Realm& realm, Closure& function);
inline Promise* promise_of(SuspendedFrame& async_call) { return static_cast<Promise*>(async_call.owner.get()); }

// Arranges for `frame`, which is about to suspend, to go on when `value` has settled.
Completion<> await_in(Realm& realm, SuspendedFrame& frame, Value value);

// The function that `job` resumes after an `await`. Null for any other job.
SuspendedFrame* frame_resumed_by(Job& job);
// The promise that the caller of an async function or generator is waiting for. May be null.
Promise* promise_awaited_of(SuspendedFrame& frame);

// Null unless `value` is of that sort.
SuspendedFrame* as_frame(Value value, FrameSort sort);
// Each gives what the generator's method does: an iterator result, or a promise of one.
Completion<Value> resume_generator(Realm& realm, SuspendedFrame& generator, ResumeMode mode, Value value);
Completion<Value> resume_async_generator(Realm& realm, SuspendedFrame& generator, ResumeMode mode, Value value);

}  // namespace hunch
