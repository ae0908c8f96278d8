// runtime/builtins/weak_references.cpp: WeakRef and FinalizationRegistry.
// https://tc39.es/ecma262/#sec-managing-memory
#include "runtime/builtins/set_up.h"
#include "runtime/builtins/weak.h"
#include "runtime/operations/call.h"
#include "runtime/operations/errors.h"

namespace hunch {
namespace {

struct Registration;

struct WeakState : CustomCell {
  void trace(Tracer& tracer);

  HeapField<OrderedTable*> kept;
  Registration* first_due = nullptr;  // A list. The collector adds to it, when all that is alive is old.
};

// Its tables are for finding registrations in constant time.
struct Registry : CustomObject {
  Registry(Shape* shape, Value callback, OrderedTable* active, OrderedTable* by_token)
      : CustomObject(shape), callback(callback), active(active), by_token(by_token) {}
  void trace(Tracer& tracer) {
    Object::trace(tracer);
    tracer.visit_all(callback, active, by_token);
  }
  bool remove(Registration* registration);

  const Value callback;
  HeapField<OrderedTable*> active;    // A set of registrations.
  HeapField<OrderedTable*> by_token;  // Weakly, from a token to its latest registration.
};

struct Registration : CustomCell {
  Registration(WeakState& state, Registry* registry, Cell* target, Value held)
      : state(state), registry(registry), target(target), held(held) {}
  void trace(Tracer& tracer) {
    tracer.visit_all(registry, held, earlier_with_token, next_due);
    tracer.visit_weak(target);
  }
  void prune() {
    if (!target || target->is_marked()) return;
    target = nullptr;
    next_due = state.first_due;
    state.first_due = this;
  }

  WeakState& state;
  Registry* const registry;
  Cell* target;
  HeapField<Value> held;
  HeapField<Registration*> earlier_with_token;
  Registration* next_due = nullptr;
};

void WeakState::trace(Tracer& tracer) { tracer.visit_all(kept, first_due); }

bool Registry::remove(Registration* registration) {
  OrderedTable::Entry* entry = active->find(registration);
  if (entry) active.set(this, active->remove(*entry));
  registration->target = nullptr;
  registration->held.set(registration, Value::undefined());
  return entry != nullptr;
}

Completion<> require_weak(Realm& realm, Value value, const char* role) {
  if (can_be_held_weakly(value)) return {};
  return throw_type_error(realm, std::string("Invalid ") + role + ": " + describe_value(value));
}

void keep_during_job(Vm& vm, Cell* target) {
  auto& state = vm.state<WeakState>();
  if (!state.kept) state.kept.set(&state, OrderedTable::create(vm.heap, OrderedTable::Strength::Strong));
  state.kept.set(&state, state.kept->set(target, Value::undefined()));
}

Completion<Value> weak_ref_constructor(Realm& realm, const Arguments& arguments) {
  if (arguments.new_target.is_undefined()) return throw_requires_new(realm, arguments);
  TRY(require_weak(realm, arguments[0], "WeakRef target"));
  Object* prototype = TRY(prototype_for_new(realm, arguments, Builtin::WeakRefPrototype));
  keep_during_job(realm.vm, arguments[0].as_cell());
  return realm.make<WeakRef>(prototype, arguments[0].as_cell());
}

Completion<Value> deref(Realm& realm, const Arguments& arguments) {
  Cell* target = TRY(receiver_as<WeakRef>(realm, arguments, "WeakRef.prototype"))->target;
  if (target) keep_during_job(realm.vm, target);
  return Value::cell_or_undefined(target);
}

Completion<Value> registry_constructor(Realm& realm, const Arguments& arguments) {
  if (arguments.new_target.is_undefined()) return throw_requires_new(realm, arguments);
  TRY(require_callable(realm, arguments[0]));
  Object* prototype = TRY(prototype_for_new(realm, arguments, Builtin::FinalizationRegistryPrototype));
  OrderedTable* active = OrderedTable::create(realm.heap, OrderedTable::Strength::Strong);
  OrderedTable* by_token = OrderedTable::create(realm.heap, OrderedTable::Strength::WeakKeys);
  return realm.make<Registry>(prototype, arguments[0], active, by_token);
}

Completion<Value> register_target(Realm& realm, const Arguments& arguments) {
  Registry* registry = TRY(receiver_as<Registry>(realm, arguments, "FinalizationRegistry.prototype"));
  TRY(require_weak(realm, arguments[0], "FinalizationRegistry target"));
  if (arguments[0] == arguments[1])
    return throw_type_error(realm, "The target and the held value must not be the same");
  Value token = arguments[2];
  if (!token.is_undefined()) TRY(require_weak(realm, token, "unregister token"));
  auto& state = realm.vm.state<WeakState>();
  auto* registration = realm.heap.make<Registration>(state, registry, arguments[0].as_cell(), arguments[1]);
  registry->active.set(registry, registry->active->set(registration, Value::undefined()));
  if (token.is_undefined()) return Value::undefined();
  if (OrderedTable::Entry* entry = registry->by_token->find(token)) {
    registration->earlier_with_token.set(registration, entry->value.as<Registration>());
  }
  registry->by_token.set(registry, registry->by_token->set(token, registration));
  return Value::undefined();
}

Completion<Value> unregister(Realm& realm, const Arguments& arguments) {
  Registry* registry = TRY(receiver_as<Registry>(realm, arguments, "FinalizationRegistry.prototype"));
  TRY(require_weak(realm, arguments[0], "unregister token"));
  OrderedTable::Entry* entry = registry->by_token->find(arguments[0]);
  if (!entry) return Value::boolean(false);
  auto* latest = entry->value.as<Registration>();
  registry->by_token.set(registry, registry->by_token->remove(*entry));
  bool has_removed = false;
  for (Registration* each = latest; each; each = each->earlier_with_token) has_removed |= registry->remove(each);
  return Value::boolean(has_removed);
}

}  // namespace

void clear_kept_objects(Vm& vm) {
  auto& state = vm.state<WeakState>();
  state.kept.set(&state, nullptr);
}

Completion<bool> run_finalization_callbacks(Realm& realm) {
  auto& state = realm.vm.state<WeakState>();
  bool has_any = state.first_due != nullptr;
  while (Registration* due = state.first_due) {
    state.first_due = due->next_due;
    due->next_due = nullptr;
    Value held = due->held;
    if (due->registry->remove(due)) TRY(call(realm, due->registry->callback, Value::undefined(), {held}));
  }
  return has_any;
}

void set_up_weak_references(Realm& realm) {
  Object* references = create_prototype(realm, Builtin::WeakRefPrototype);
  define_constructor(realm, "WeakRef", 1, weak_ref_constructor, references);
  define_method(realm, references, {"deref", 0, deref});
  define_to_string_tag(realm, references, "WeakRef");

  Object* registries = create_prototype(realm, Builtin::FinalizationRegistryPrototype);
  define_constructor(realm, "FinalizationRegistry", 1, registry_constructor, registries);
  define_methods(realm, registries, {{"register", 2, register_target}, {"unregister", 1, unregister}});
  define_to_string_tag(realm, registries, "FinalizationRegistry");
}

}  // namespace hunch
