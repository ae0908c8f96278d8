// runtime/intrinsics/control.cpp: the intrinsics behind iteration, suspension, `using` and `import`.
#include "frontend/compiler.h"
#include "runtime/async/async_iteration.h"
#include "runtime/async/suspension.h"
#include "runtime/intrinsics/declarations.h"
#include "runtime/modules/module.h"
#include "runtime/operations/disposal.h"
#include "runtime/operations/iteration.h"

namespace hunch::intrinsics {

HUNCH_INTRINSIC(ResumeArrayIterator) {
  const auto index = static_cast<uint32_t>(arguments[1].as_number());
  return create_array_iterator(realm, arguments[0].as_object(), IterationKind::Values, index);
}

HUNCH_INTRINSIC(GetAsyncIterator) { return get_async_iterator(realm, arguments[0]); }
HUNCH_INTRINSIC(CreateGenerator) { return create_generator(realm, *arguments[0].as<Closure>()); }
HUNCH_INTRINSIC(CreateAsyncCall) { return create_async_call(realm, *arguments[0].as<Closure>()); }

HUNCH_INTRINSIC(FinishGenerator) {
  finish_generator(*arguments[0].as<SuspendedFrame>());
  return Value::undefined();
}

HUNCH_INTRINSIC(Await) {
  auto& frame = *arguments[0].as<SuspendedFrame>();
  TRY(await_in(realm, frame, arguments[1]));
  return frame.sort == FrameSort::AsyncFunction ? Value(promise_of(frame)) : Value::undefined();
}

HUNCH_INTRINSIC(ResolveAsyncCall) {
  Promise* promise = promise_of(*arguments[0].as<SuspendedFrame>());
  TRY(promise->resolve(realm, arguments[1]));
  return promise;
}

HUNCH_INTRINSIC(RejectAsyncCall) {
  Promise* promise = promise_of(*arguments[0].as<SuspendedFrame>());
  promise->reject(arguments[1]);
  return promise;
}

HUNCH_INTRINSIC(CreateResourceList) { return realm.heap.make<ResourceList>(); }

HUNCH_INTRINSIC(AddResource) {
  TRY(arguments[0].as<ResourceList>()->add(realm, arguments[1], Disposal{arguments[2].is_true()}));
  return Value::undefined();
}

HUNCH_INTRINSIC(RecordDisposalError) {
  arguments[0].as<ResourceList>()->record_error(realm, arguments[1]);
  return Value::undefined();
}

HUNCH_INTRINSIC(DisposeResources) { return arguments[0].as<ResourceList>()->dispose(realm); }

HUNCH_INTRINSIC(DynamicImport) {
  // Code that was made from text has the function that made it as its referrer.
  const FunctionInfo* asker = &function;
  while (asker->referrer && asker->referrer->try_as<FunctionInfo>()) asker = asker->referrer->try_as<FunctionInfo>();
  return import_dynamically(realm, referrer_of(asker->outline()).name(), arguments[0], arguments[1]);
}

HUNCH_INTRINSIC(ImportMeta) { return static_cast<Module*>(function.referrer.get())->import_meta(); }

}  // namespace hunch::intrinsics
