#include "runtime/operations/disposal.h"

#include <utility>

#include "runtime/async/promise.h"
#include "runtime/operations/call.h"
#include "runtime/operations/error_object.h"
#include "runtime/operations/errors.h"
#include "runtime/operations/properties.h"

namespace hunch {

Completion<> ResourceList::add(Realm& realm, Value resource, Disposal disposal) {
  Resource entry{.receiver = resource, .disposal = disposal};
  if (resource.is_nullish()) {
    if (disposal == Disposal::Sync) return {};
  } else {
    if (resource.is_object()) {
      if (disposal == Disposal::Async) entry.method = TRY(get_method(realm, resource, realm.symbols.asyncDispose));
      entry.has_sync_method = entry.method.is_undefined();
      if (entry.has_sync_method) entry.method = TRY(get_method(realm, resource, realm.symbols.dispose));
    }
    if (entry.method.is_undefined()) return throw_type_error(realm, describe_value(resource) + " is not disposable");
  }
  resources_.push_back(entry);
  write_barrier();
  return {};
}

void ResourceList::add_callback(Value callback, Value argument, Disposal disposal) {
  resources_.push_back({.method = callback, .argument = argument, .disposal = disposal});
  write_barrier();
}

void ResourceList::record_error(Realm& realm, Value error) {
  if (!error_.get().is_hole()) {
    Object* wrapper = create_error(realm, realm.builtin(Builtin::SuppressedErrorPrototype), nullptr);
    wrapper->put_own(realm.key("error"), error, Attributes::method());
    wrapper->put_own(realm.key("suppressed"), error_, Attributes::method());
    error = wrapper;
  }
  error_.set(this, error);
}

Completion<Value> ResourceList::dispose(Realm& realm) {
  for (;;) {
    const bool is_next_async = !resources_.empty() && resources_.back().disposal == Disposal::Async;
    if (!is_next_async && std::exchange(owes_await_, false) && !has_awaited_) return Value::undefined();
    if (resources_.empty()) break;
    const Resource resource = resources_.back();
    resources_.pop_back();
    if (resource.method.is_undefined()) {
      owes_await_ = true;
      continue;
    }
    const std::span<const Value> arguments(&resource.argument, resource.argument.is_hole() ? 0 : 1);
    const Outcome outcome = TRY(outcome_of(realm.vm, call(realm, resource.method, resource.receiver, arguments)));
    if (outcome.is_rejected) record_error(realm, outcome.value);
    if (is_next_async && (resource.has_sync_method || !outcome.is_rejected)) {
      has_awaited_ = true;
      return resource.has_sync_method ? Value::undefined() : outcome.value;
    }
  }
  if (error_.get().is_hole()) return Value::hole();
  return realm.vm.throw_value(error_);
}

void ResourceList::trace(Tracer& tracer) {
  tracer.visit(error_);
  for (const Resource& resource : resources_) tracer.visit_all(resource.method, resource.receiver, resource.argument);
}

}  // namespace hunch
