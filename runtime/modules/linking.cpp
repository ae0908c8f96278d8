// runtime/modules/linking.cpp: loads a module's graph, and finds the variable behind each imported name.
// Linking runs no script and can be repeated, so a failure simply leaves every module of the attempt unlinked.
#include "frontend/support/text.h"
#include "runtime/evaluate.h"
#include "runtime/modules/host.h"
#include "runtime/modules/namespace.h"
#include "runtime/objects/function_info.h"
#include "runtime/operations/call.h"
#include "runtime/operations/errors.h"

namespace hunch {

Completion<> Module::load_requests() {
  const std::vector<ModuleRequest>& requests = description_->requests;
  for (size_t index = requested_.size(); index < requests.size(); ++index) {
    Completion<Module*> loaded = realm_.vm.state<ModuleHost>().load(realm_, requests[index], name());
    if (loaded.is_throw()) locate_pending_error(realm_, source_, requests[index].position);
    Module* module = TRY(loaded);
    // The loader may have run a script that linked this module.
    if (requested_.size() == index) requested_.push_back(module);
    write_barrier();
  }
  return {};
}

Completion<> Module::link() {
  std::vector<Module*> graph{this};
  std::set<Module*> seen{this};
  for (size_t index = 0; index < graph.size(); ++index) {
    if (graph[index]->status_ != Status::Unlinked) continue;
    TRY(graph[index]->load_requests());
    for (Module* required : graph[index]->requested_) {
      if (seen.insert(required).second) graph.push_back(required);
    }
  }
  std::erase_if(graph, [](const Module* module) { return module->status_ != Status::Unlinked; });
  for (size_t index = graph.size(); index-- > 0;) TRY(graph[index]->bind_imports());
  for (Module* module : graph) {
    if (const auto& hoisting = module->description_->hoisting) {
      FunctionInfo* info = create_function_info(module->realm_, hoisting, nullptr, module);
      TRY(call(realm_, Closure::create(info, module->scope_), Value::undefined()));
    }
  }
  for (Module* module : graph) module->status_ = Status::Linked;
  return {};
}

Completion<> Module::bind_imports() {
  for (const auto& entry : description_->indirect_exports) TRY(require_export(entry.from));
  for (const auto& entry : description_->imports) {
    if (!entry.from.name) {
      scope_->set(entry.scope_index, TRY(requested_[entry.from.request]->namespace_object()));
      continue;
    }
    scope_->set(entry.scope_index, TRY(binding_for(TRY(require_export(entry.from)))));
  }
  return {};
}

Completion<ImportBinding*> Module::binding_for(const Resolution& resolution) {
  if (const ModuleDescription::LocalExport* variable = resolution.variable) {
    return realm_.heap.make<ImportBinding>(resolution.module->scope_.get(), variable->scope_index,
                                           variable->is_assigned_once);
  }
  Scope* holder = Scope::create(realm_.heap, nullptr, 1);
  holder->set(0, TRY(resolution.module->namespace_object()));
  return realm_.heap.make<ImportBinding>(holder, 0, true);
}

Completion<Module::Resolution> Module::require_export(const ImportedName& imported) {
  VisitedNames visited;
  const Resolution resolution = TRY(follow(imported, visited));
  if (resolution.module) return resolution;
  const std::string message = "The requested module '" + to_utf8(description_->requests[imported.request].specifier) +
                              (resolution.is_ambiguous ? "' contains conflicting star exports for name '"
                                                       : "' does not provide an export named '") +
                              to_utf8(*imported.name) + "'";
  return throw_syntax_error_at(realm_, source_, {.message = message, .position = imported.position});
}

Completion<Module::Resolution> Module::follow(const ImportedName& imported, VisitedNames& visited) {
  Module* module = requested_[imported.request];
  if (!imported.name) return Resolution{module};
  return module->resolve_export(*imported.name, visited);
}

bool Module::Resolution::is_same_as(const Resolution& other) const {
  if (module != other.module) return false;
  return variable && other.variable ? variable->scope_index == other.variable->scope_index : variable == other.variable;
}

// https://tc39.es/ecma262/#sec-resolveexport
Completion<Module::Resolution> Module::resolve_export(std::u16string_view name, VisitedNames& visited) {
  if (auto local = local_exports_.find(name); local != local_exports_.end()) return Resolution{this, local->second};
  TRY(check_stack(realm_));
  if (!visited.emplace(this, name).second) return Resolution{};
  if (auto indirect = indirect_exports_.find(name); indirect != indirect_exports_.end()) {
    return follow(*indirect->second, visited);
  }
  Resolution found;
  if (name == u"default") return found;
  for (uint32_t request : stars_that_may_export(name)) {
    const Resolution candidate = TRY(requested_[request]->resolve_export(name, visited));
    if (candidate.is_ambiguous || (candidate.module && found.module && !candidate.is_same_as(found))) {
      return Resolution{.is_ambiguous = true};
    }
    if (candidate.module) found = candidate;
  }
  return found;
}

std::span<const uint32_t> Module::stars_that_may_export(std::u16string_view name) {
  constexpr size_t most_asked_in_turn = 8;
  if (description_->star_exports.size() <= most_asked_in_turn) return description_->star_exports;
  if (stars_by_name_.empty()) {
    for (uint32_t request : description_->star_exports) {
      for (std::u16string_view each : requested_[request]->exported_names()) stars_by_name_[each].push_back(request);
    }
  }
  auto found = stars_by_name_.find(name);
  return found == stars_by_name_.end() ? std::span<const uint32_t>() : found->second;
}

// In the order of their code units. Some may not resolve.
std::set<std::u16string_view> Module::exported_names() {
  std::set<std::u16string_view> names;
  std::vector<const Module*> modules{this};
  std::set<const Module*> seen{this};
  for (size_t index = 0; index < modules.size(); ++index) {
    const Module& module = *modules[index];
    for (const auto& entry : module.local_exports_) names.insert(entry.first);
    for (const auto& entry : module.indirect_exports_) names.insert(entry.first);
    for (uint32_t request : module.description_->star_exports) {
      if (seen.insert(module.requested_[request]).second) modules.push_back(module.requested_[request]);
    }
  }
  return names;
}

Completion<Object*> Module::namespace_object() {
  if (namespace_) return namespace_.get();
  TRY(check_stack(realm_));
  // It is recorded before it is filled, because a module can export its own namespace.
  ModuleNamespace* object = ModuleNamespace::create(realm_);
  namespace_.set(this, object);
  auto fill = [&]() -> Completion<> {
    for (std::u16string_view name : exported_names()) {
      VisitedNames visited;
      const Resolution resolution = TRY(resolve_export(name, visited));
      if (!resolution.module) continue;
      ImportBinding* binding = TRY(binding_for(resolution));
      object->add(PropertyKey::from_string(String::from_utf16(realm_.vm, name)), binding);
    }
    return {};
  };
  if (!fill().is_throw()) return object;
  namespace_.set(this, nullptr);
  return Thrown{};
}

}  // namespace hunch
