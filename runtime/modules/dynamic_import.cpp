// runtime/modules/dynamic_import.cpp: `import()`.
// https://tc39.es/ecma262/#sec-evaluate-import-call
#include <algorithm>

#include "runtime/modules/host.h"
#include "runtime/operations/conversions.h"
#include "runtime/operations/errors.h"
#include "runtime/operations/properties.h"

namespace hunch {
namespace {

struct PendingImport : CustomCell {
  PendingImport(Promise* promise, ModuleRequest request, std::string referrer)
      : promise(promise), request(std::move(request)), referrer(std::move(referrer)) {}
  void trace(Tracer& tracer) { tracer.visit_all(promise, module); }

  Promise* const promise;
  const ModuleRequest request;
  const std::string referrer;
  HeapField<Module*> module;
};

Completion<> read_attributes(Realm& realm, Value options, std::vector<ImportAttribute>& attributes) {
  if (options.is_undefined()) return {};
  if (!options.is_object()) return throw_type_error(realm, "The second argument of import() must be an object");
  const Value with = TRY(get(realm, options.as_object(), realm.key("with")));
  if (with.is_undefined()) return {};
  if (!with.is_object()) return throw_type_error(realm, "The 'with' option of import() must be an object");
  KeyList keys(realm.heap);
  TRY(own_keys(realm, with.as_object(), keys));
  for (PropertyKey key : keys) {
    if (key.is_symbol() || !TRY(get_own_property(realm, with.as_object(), key)).attributes.is_enumerable()) continue;
    const Value value = TRY(get(realm, with.as_object(), key));
    if (!value.is_string()) return throw_type_error(realm, "Import attribute '" + key.to_utf8() + "' must be a string");
    attributes.push_back({key.to_value(realm.vm).as_string()->to_utf16(), value.as_string()->to_utf16()});
  }
  std::ranges::sort(attributes, {}, &ImportAttribute::key);
  return {};
}

Completion<> after_evaluation(Realm& realm, Job& job) {
  const auto& pending = *job.data.as<PendingImport>();
  if (job.outcome.is_rejected) return pending.promise->complete(realm, realm.vm.throw_value(job.outcome.value));
  return pending.promise->complete(realm, pending.module->namespace_object());
}

Completion<> load_and_evaluate(Realm& realm, PendingImport& pending) {
  Module* module = TRY(realm.vm.state<ModuleHost>().load(realm, pending.request, pending.referrer));
  pending.module.set(&pending, module);
  TRY(module->link());
  Promise* evaluation = TRY(module->evaluate());
  evaluation->subscribe(realm.heap.make<Job>(realm, after_evaluation, &pending));
  return {};
}

// In a job of its own, so that no module is halfway through its evaluation.
Completion<> run_import(Realm& realm, Job& job) {
  auto& pending = *job.data.as<PendingImport>();
  return load_and_evaluate(realm, pending).is_throw() ? pending.promise->complete(realm, Thrown{}) : Completion<>();
}

Completion<> start_import(Realm& realm, Promise* promise, const std::string& referrer, Value specifier, Value options) {
  ModuleRequest request{.specifier = TRY(to_string(realm, specifier))->to_utf16()};
  TRY(read_attributes(realm, options, request.attributes));
  enqueue_job(
      realm.heap.make<Job>(realm, run_import, realm.heap.make<PendingImport>(promise, std::move(request), referrer)));
  return {};
}

}  // namespace

Completion<Value> import_dynamically(Realm& realm, const std::string& referrer, Value specifier, Value options) {
  Promise* promise = Promise::create(realm);
  if (start_import(realm, promise, referrer, specifier, options).is_throw()) TRY(promise->complete(realm, Thrown{}));
  return promise;
}

}  // namespace hunch
