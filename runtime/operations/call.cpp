#include "runtime/operations/call.h"

#include <algorithm>

#include "runtime/objects/proxy.h"
#include "runtime/operations/dense_arrays.h"
#include "runtime/operations/errors.h"
#include "runtime/operations/properties.h"
#include "runtime/operations/protocol_lookup.h"

namespace hunch {

bool is_constructor(Value value) {
  while (auto* bound = value.try_as<BoundFunction>()) value = bound->target;
  if (auto* closure = value.try_as<Closure>()) return closure->info()->is_constructor;
  if (auto* native = value.try_as<NativeFunction>()) return native->is_constructor;
  return value.is(CellKind::CallableProxy) && is_constructor_proxy(value.as_object());
}

// Calls `use` with the bound arguments followed by the given ones.
template <class Use>
static auto with_bound_arguments(Realm& realm, BoundFunction& bound, std::span<const Value> arguments, Use use) {
  std::span<const Value> first = bound.arguments->values();
  if (first.empty()) return use(arguments);
  if (Value few[12]; first.size() + arguments.size() <= std::size(few)) {
    return use(std::span<const Value>(few, std::ranges::copy(arguments, std::ranges::copy(first, few).out).out));
  }
  RootedVector<Value> all(realm.heap);
  all.reserve(first.size() + arguments.size());
  all.insert(all.end(), first.begin(), first.end());
  all.insert(all.end(), arguments.begin(), arguments.end());
  return use(all);
}

[[gnu::noinline]] static Completion<Value> call_exotic(Realm& realm, Value callee, Value receiver,
                                                       std::span<const Value> arguments) {
  if (auto* bound = callee.try_as<BoundFunction>()) {
    return with_bound_arguments(realm, *bound, arguments, [&](std::span<const Value> all) {
      return call(realm, bound->target, bound->receiver, all);
    });
  }
  if (callee.is(CellKind::CallableProxy)) return call_proxy(realm, callee.as_object(), receiver, arguments);
  return throw_type_error(realm, describe_value(callee) + " is not a function");
}

Completion<Value> call(Realm& realm, Value callee, Value receiver, std::span<const Value> arguments) {
  TRY(check_stack(realm));
  if (auto* closure = callee.try_as<Closure>()) return closure->enter(receiver, Value::undefined(), arguments);
  TRY(realm.vm.poll_interrupts());  // Builtins can call each other for ever without any bytecode between them.
  if (auto* native = callee.try_as<NativeFunction>()) {
    return native->code(native->realm, {native, receiver, Value::undefined(), arguments});
  }
  return call_exotic(realm, callee, receiver, arguments);
}

Completion<Object*> create_receiver(Realm& realm, Object* new_target) {
  if (auto* closure = new_target->try_as<Closure>()) return Object::create(closure->instance_shape());
  return realm.make_object(TRY(get_prototype_from_constructor(realm, new_target, Builtin::ObjectPrototype)));
}

static Completion<Object*> run_constructor(Realm& realm, Value constructor, std::span<const Value> arguments,
                                           Value new_target) {
  TRY(check_stack(realm));
  if (auto* closure = constructor.try_as<Closure>()) {
    Value receiver = Value::hole();
    if (!closure->info()->is_derived_constructor) receiver = TRY(create_receiver(realm, new_target.as_object()));
    Value result = TRY(Completion<Value>(closure->enter(receiver, new_target, arguments)));
    return result.is_object() ? result.as_object() : receiver.as_object();
  }
  if (auto* native = constructor.try_as<NativeFunction>()) {
    return TRY(native->code(native->realm, {native, Value::undefined(), new_target, arguments})).as_object();
  }
  if (auto* bound = constructor.try_as<BoundFunction>()) {
    if (new_target == constructor) new_target = bound->target;
    return with_bound_arguments(realm, *bound, arguments, [&](std::span<const Value> all) {
      return run_constructor(realm, bound->target, all, new_target);
    });
  }
  return construct_proxy(realm, constructor.as_object(), arguments, new_target);
}

Completion<Object*> construct(Realm& realm, Value constructor, std::span<const Value> arguments, Value new_target) {
  if (!is_constructor(constructor))
    return throw_type_error(realm, describe_value(constructor) + " is not a constructor");
  return run_constructor(realm, constructor, arguments, new_target.is_undefined() ? constructor : new_target);
}

Completion<Realm*> get_function_realm(Realm& realm, Object* function) {
  while (true) {
    if (auto* closure = function->try_as<Closure>()) return &closure->info()->realm;
    if (auto* native = function->try_as<NativeFunction>()) return &native->realm;
    if (auto* bound = function->try_as<BoundFunction>()) {
      function = bound->target;
    } else if (function->try_as<Proxy>()) {
      function = proxy_target(function);
      if (!function) return throw_type_error(realm, "Cannot use a proxy that has been revoked");
    } else {
      return &realm;
    }
  }
}

Completion<Object*> get_prototype_from_constructor(Realm& realm, Value new_target, Builtin fallback) {
  if (new_target.is_undefined()) return realm.builtin(fallback);
  Value prototype = TRY(get_by_protocol(realm, new_target, realm.names.prototype));
  if (prototype.is_object()) return prototype.as_object();
  return TRY(get_function_realm(realm, new_target.as_object()))->builtin(fallback);
}

Completion<Value> call_with_list(Realm& realm, Value callee, Value receiver, Value array_like) {
  // The callee may change the array, so it gets a copy.
  Value few[16];
  if (Array* array = as_readable_array(realm, array_like); array && array->length() <= std::size(few)) {
    std::ranges::transform(dense_values(array), few, hole_to_undefined);
    return call(realm, callee, receiver, std::span<const Value>(few, array->length()));
  }
  RootedVector<Value> list(realm.heap);
  TRY(append_array_like(realm, array_like, list));
  return call(realm, callee, receiver, list);
}

Completion<> append_array_like(Realm& realm, Value array_like, RootedVector<Value>& list) {
  if (!array_like.is_object()) return throw_type_error(realm, "CreateListFromArrayLike called on non-object");
  Object* object = array_like.as_object();
  uint64_t length = TRY(length_of_array_like(realm, object));
  if (length > max_arguments) return throw_stack_overflow(realm);
  list.reserve(list.size() + length);
  for (uint32_t i = 0; i < length; i++) {
    bool is_dense_element = object->kind() < CellKind::TypedArray && is_dense(object->elements_kind()) &&
                            i < object->dense_elements()->capacity() && !object->dense_elements()->at(i).is_hole();
    Value value =
        is_dense_element ? object->dense_elements()->at(i) : TRY(get(realm, object, PropertyKey::from_index(i)));
    list.push_back(value);
  }
  return {};
}

}  // namespace hunch
