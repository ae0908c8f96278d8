// runtime/builtins/disposable_stack.cpp: DisposableStack and AsyncDisposableStack.
// https://tc39.es/proposal-explicit-resource-management/#sec-disposablestack-objects
#include <utility>

#include "runtime/async/promise.h"
#include "runtime/builtins/define.h"
#include "runtime/builtins/set_up.h"
#include "runtime/operations/disposal.h"
#include "runtime/operations/errors.h"

namespace hunch {
namespace {

template <Disposal Kind>
struct Stack : CustomObject {
  static constexpr bool is_async = Kind == Disposal::Async;
  static constexpr const char* name = is_async ? "AsyncDisposableStack" : "DisposableStack";
  static constexpr const char* holder = is_async ? "AsyncDisposableStack.prototype" : "DisposableStack.prototype";
  static constexpr Builtin default_prototype =
      is_async ? Builtin::AsyncDisposableStackPrototype : Builtin::DisposableStackPrototype;

  Stack(Shape* shape, ResourceList* resources) : CustomObject(shape), resources(resources) {}
  void trace(Tracer& tracer) {
    Object::trace(tracer);
    tracer.visit(resources);
  }

  static Completion<Value> create(Realm& realm, const Arguments& arguments) {
    Object* prototype = TRY(prototype_for_new(realm, arguments, default_prototype));
    return realm.make<Stack>(prototype, realm.heap.make<ResourceList>());
  }
  static Completion<ResourceList*> open_resources(Realm& realm, const Arguments& arguments) {
    ResourceList* resources = TRY(receiver_as<Stack>(realm, arguments, holder))->resources;
    if (!resources) return throw_reference_error(realm, std::string(name) + " has already been disposed");
    return resources;
  }
  // Null if it has already been disposed.
  static Completion<ResourceList*> take_resources(Realm& realm, const Arguments& arguments) {
    return std::exchange(TRY(receiver_as<Stack>(realm, arguments, holder))->resources, nullptr);
  }
  static Completion<Value> use(Realm& realm, const Arguments& arguments) {
    ResourceList* resources = TRY(open_resources(realm, arguments));
    TRY(resources->add(realm, arguments[0], Kind));
    return arguments[0];
  }
  static Completion<Value> adopt(Realm& realm, const Arguments& arguments) {
    ResourceList* resources = TRY(open_resources(realm, arguments));
    TRY(require_callable(realm, arguments[1]));
    resources->add_callback(arguments[1], arguments[0], Kind);
    return arguments[0];
  }
  static Completion<Value> defer(Realm& realm, const Arguments& arguments) {
    ResourceList* resources = TRY(open_resources(realm, arguments));
    TRY(require_callable(realm, arguments[0]));
    resources->add_callback(arguments[0], Value::hole(), Kind);
    return Value::undefined();
  }
  static Completion<Value> move(Realm& realm, const Arguments& arguments) {
    TRY(open_resources(realm, arguments));
    return realm.make<Stack>(realm.builtin(default_prototype), MUST(take_resources(realm, arguments)));
  }
  static Completion<Value> is_disposed(Realm& realm, const Arguments& arguments) {
    return Value::boolean(!TRY(receiver_as<Stack>(realm, arguments, holder))->resources);
  }

  static void define(Realm& realm, const NativeMethod& dispose, PropertyKey dispose_symbol) {
    Object* prototype = create_prototype(realm, default_prototype);
    define_constructor(realm, name, 0, create, prototype);
    define_methods(realm, prototype, {{"adopt", 2, adopt}, {"defer", 1, defer}, {"move", 0, move}, {"use", 1, use}});
    define_value(realm, prototype, dispose_symbol, define_method(realm, prototype, dispose));
    define_getter(realm, prototype, "disposed", is_disposed);
    define_to_string_tag(realm, prototype, name);
  }

  ResourceList* resources;
};

Completion<Value> dispose(Realm& realm, const Arguments& arguments) {
  if (ResourceList* resources = TRY(Stack<Disposal::Sync>::take_resources(realm, arguments)))
    TRY(resources->dispose(realm));
  return Value::undefined();
}

struct AsyncDisposal : CustomCell {
  AsyncDisposal(ResourceList* resources, Promise* promise) : resources(resources), promise(promise) {}
  void trace(Tracer& tracer) { tracer.visit_all(resources, promise); }

  Completion<> go_on(Realm& realm) {
    for (;;) {
      const Completion<Value> pending = resources->dispose(realm);
      if (pending.is_throw()) return promise->complete(realm, pending);
      if (pending.value().is_hole()) return promise->resolve(realm, Value::undefined());
      if (!await_value(realm, pending.value(), after_await, this).is_throw()) return {};
      resources->record_error(realm, TRY(catch_exception(realm.vm)));
    }
  }
  static Completion<> after_await(Realm& realm, Job& job) {
    auto& disposal = *job.data.as<AsyncDisposal>();
    if (job.outcome.is_rejected) disposal.resources->record_error(realm, job.outcome.value);
    return disposal.go_on(realm);
  }

  ResourceList* const resources;
  Promise* const promise;
};

Completion<Value> dispose_async(Realm& realm, const Arguments& arguments) {
  Promise* promise = Promise::create(realm);
  Completion<ResourceList*> resources = Stack<Disposal::Async>::take_resources(realm, arguments);
  if (resources.is_throw()) {
    TRY(promise->complete(realm, Thrown{}));
  } else if (!resources.value()) {
    promise->settle({});
  } else {
    TRY(realm.heap.make<AsyncDisposal>(resources.value(), promise)->go_on(realm));
  }
  return promise;
}

}  // namespace

void set_up_disposable_stacks(Realm& realm) {
  Stack<Disposal::Sync>::define(realm, {"dispose", 0, dispose}, realm.symbols.dispose);
  Stack<Disposal::Async>::define(realm, {"disposeAsync", 0, dispose_async}, realm.symbols.asyncDispose);
}

}  // namespace hunch
