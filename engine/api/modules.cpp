// engine/api/modules.cpp: ES modules for an embedded engine. Their text comes from the host and from nowhere else.
#include "engine/api/core.h"
#include "frontend/support/text.h"
#include "runtime/builtins/json.h"
#include "runtime/modules/module.h"
#include "runtime/operations/errors.h"

namespace hunch::v1 {
namespace detail {

class ModuleRegistry final : public hunch::ModuleLoader, private RootSet {
 public:
  static ModuleRegistry& of(Core& core) {
    if (!core.modules) core.modules = std::make_shared<ModuleRegistry>(core);
    return *core.modules;
  }
  explicit ModuleRegistry(Core& core) : RootSet(core.runtime().vm().heap), core_(core) {
    set_module_loader(core.runtime().vm(), this);
  }

  Completion<Module*> add(Realm& realm, const std::string& name, std::string_view text, bool is_json) {
    std::shared_ptr<const Source> source = TRY(make_source(realm, name, text));
    Module* module = is_json ? Module::create_with_default_export(
                                   realm, name, TRY(parse_json(realm, String::from_utf16(realm.vm, source->text()))))
                             : TRY(Module::parse(realm, source));
    return modules_[{name, is_json}] = module;
  }

  Completion<Module*> load(Realm& realm, const ModuleRequest& request, const std::string& referrer) override {
    std::string specifier = to_utf8(request.specifier);
    bool is_json = !request.attributes.empty();
    if (is_json && request.attributes[0].value != u"json")
      return throw_type_error(realm, "The import type \"" + to_utf8(request.attributes[0].value) + "\" is unknown");
    std::optional<ModuleSource> source = TRY(core_.call_host([&]() -> Completion<std::optional<ModuleSource>> {
      std::shared_ptr<v1::ModuleLoader> current = loader;  // It may replace itself.
      return current && *current ? (*current)(specifier, referrer) : std::nullopt;
    }));
    if (auto known = modules_.find({source ? source->name : specifier, is_json}); known != modules_.end())
      return known->second;
    if (source) return add(realm, source->name, source->text, is_json);
    return realm.vm.throw_value(
        make_error(realm, Builtin::ErrorPrototype, "Cannot find module '" + specifier + "' from " + referrer));
  }

  Completion<> fill_import_meta(Realm& realm, Module& module, Object* meta) override {
    meta->put_own(realm.key("url"), realm.string(module.name()));
    return {};
  }

  std::shared_ptr<v1::ModuleLoader> loader;

 private:
  void trace(Tracer& tracer) override {
    for (const auto& entry : modules_) tracer.visit(entry.second);
  }

  Core& core_;
  std::map<std::pair<std::string, bool>, Module*> modules_;  // By name, and whether it is JSON.
};

}  // namespace detail

void Engine::set_module_loader(ModuleLoader loader) {
  detail::Core::Occupancy occupancy(*core_);
  detail::ModuleRegistry::of(*core_).loader = std::make_shared<ModuleLoader>(std::move(loader));
}

Value Engine::evaluate_module(std::string_view source, const std::string& name) {
  return core_->run_for_value([&](Realm& realm) -> Completion<detail::RawValue> {
    Module* module = TRY(detail::ModuleRegistry::of(*core_).add(realm, name, source, false));
    TRY(module->link());
    Promise* promise = TRY(module->evaluate());
    if (promise->state() == Promise::State::Pending) TRY(hunch::run_jobs(realm.vm));
    if (promise->state() == Promise::State::Rejected) return realm.vm.throw_value(promise->result());
    if (promise->state() == Promise::State::Pending) throw_from_job_if_rejected(realm, *promise);
    return module->namespace_object();
  });
}

}  // namespace hunch::v1
