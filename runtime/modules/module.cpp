#include "runtime/modules/module.h"

#include "frontend/support/text.h"
#include "runtime/activity.h"
#include "runtime/evaluate.h"
#include "runtime/modules/host.h"
#include "runtime/operations/errors.h"

namespace hunch {

void set_module_loader(Vm& vm, ModuleLoader* loader) { vm.state<ModuleHost>().loader = loader; }

Completion<Module*> ModuleHost::load(Realm& realm, const ModuleRequest& request, const std::string& referrer) const {
  for (const ImportAttribute& attribute : request.attributes) {
    if (attribute.key != u"type") {
      return throw_syntax_error(realm, "Import attribute '" + to_utf8(attribute.key) + "' is not supported");
    }
  }
  if (!loader) return throw_type_error(realm, "Cannot import '" + to_utf8(request.specifier) + "': there is no loader");
  return loader->load(realm, request, referrer);
}

Module::Module(Realm& realm, std::shared_ptr<const Source> source, std::shared_ptr<const ModuleDescription> description)
    : realm_(realm), source_(std::move(source)), description_(std::move(description)) {
  for (const auto& entry : description_->local_exports) local_exports_[entry.name] = &entry;
  for (const auto& entry : description_->indirect_exports) indirect_exports_[entry.name] = &entry.from;
}

Completion<Module*> Module::parse(Realm& realm, std::shared_ptr<const Source> source) {
  Compilation compilation =
      while_parsing(realm.vm, [&] { return compile_module(source, compiler_state_of(realm.vm)); });
  if (compilation.error) return throw_syntax_error_at(realm, std::move(source), std::move(*compilation.error));
  auto* module = realm.heap.make<Module>(realm, source, compilation.module);
  module->scope_.set(module, Scope::create(realm.heap, nullptr, compilation.module->scope_size));
  module->body_.set(module, TRY(instantiate(realm, std::move(source), std::move(compilation), module->scope_, module)));
  return module;
}

Module* Module::create_synthetic(Realm& realm, std::string name, std::span<const std::u16string> export_names,
                                 SyntheticCode code, Value data) {
  auto description = std::make_shared<ModuleDescription>();
  for (const std::u16string& export_name : export_names) {
    description->local_exports.push_back({.name = export_name, .scope_index = description->scope_size++});
  }
  auto* module = realm.heap.make<Module>(realm, std::make_shared<Source>(std::move(name), u""), description);
  module->scope_.set(module, Scope::create(realm.heap, nullptr, description->scope_size));
  for (uint32_t index = 0; index < description->scope_size; ++index) module->scope_->set(index, Value::undefined());
  module->synthetic_code_ = code;
  module->synthetic_data_.set(module, data);
  return module;
}

Module* Module::create_with_default_export(Realm& realm, std::string name, Value value) {
  const std::u16string names[] = {u"default"};
  const SyntheticCode code = [](Realm&, Module& module, Value data) -> Completion<> {
    module.set_export(u"default", data);
    return {};
  };
  return create_synthetic(realm, std::move(name), names, code, value);
}

void Module::set_export(const std::u16string& name, Value value) {
  const auto entry = local_exports_.find(name);
  HUNCH_CHECK(entry != local_exports_.end());
  scope_->set(entry->second->scope_index, value);
}

Completion<Object*> Module::import_meta() {
  if (meta_) return meta_.get();
  Object* meta = realm_.make<Object>(nullptr);
  if (ModuleLoader* loader = realm_.vm.state<ModuleHost>().loader) TRY(loader->fill_import_meta(realm_, *this, meta));
  meta_.set(this, meta);
  return meta;
}

void Module::trace(Tracer& tracer) {
  tracer.visit_all(&realm_, scope_, body_, synthetic_data_, namespace_, meta_, cycle_root_, promise_, error_);
  tracer.visit_range(requested_);
  tracer.visit_range(async_parents_);
}

}  // namespace hunch
