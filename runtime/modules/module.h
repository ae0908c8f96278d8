// runtime/modules/module.h: a module, from its source to its evaluation, and what the host provides to find others.
// https://tc39.es/ecma262/#sec-cyclic-module-records
#pragma once

#include <map>
#include <set>

#include "frontend/module_description.h"
#include "runtime/async/promise.h"

namespace hunch {

class Module;

class ModuleLoader {
 public:
  // `referrer` is the name of the Source that asks. One file has to give the same module each time, so the loader
  // keeps its modules, and keeps them alive.
  virtual Completion<Module*> load(Realm& realm, const ModuleRequest& request, const std::string& referrer) = 0;
  virtual Completion<> fill_import_meta(Realm& realm, Module& module, Object* meta) = 0;

 protected:
  ~ModuleLoader() = default;
};

// Without a loader, every import fails.
void set_module_loader(Vm& vm, ModuleLoader* loader);
// `import(specifier, options)`. Gives a promise.
Completion<Value> import_dynamically(Realm& realm, const std::string& referrer, Value specifier, Value options);

class Module : public CustomCell {
 public:
  // Calls `set_export` for each of a synthetic module's names.
  using SyntheticCode = Completion<> (*)(Realm& realm, Module& module, Value data);

  static Completion<Module*> parse(Realm& realm, std::shared_ptr<const Source> source);
  // A module that the host makes up, as for a CommonJS file. `code` runs when the module is evaluated.
  static Module* create_synthetic(Realm& realm, std::string name, std::span<const std::u16string> export_names,
                                  SyntheticCode code, Value data);
  // As for a JSON file.
  static Module* create_with_default_export(Realm& realm, std::string name, Value value);
  Module(Realm& realm, std::shared_ptr<const Source> source, std::shared_ptr<const ModuleDescription> description);

  const std::string& name() const { return source_->name(); }
  void set_export(const std::u16string& name, Value value);

  // Loads every module that this one needs, and binds their imports.
  Completion<> link();
  // After `link`. Without top-level await, the promise has settled on return. It counts as handled.
  Completion<Promise*> evaluate();
  // After `link`: whether this module, or one that it needs, has top-level await.
  bool is_async_graph();
  Completion<Object*> namespace_object();
  Completion<Object*> import_meta();

  void trace(Tracer& tracer);

 private:
  enum class Status : uint8_t { Unlinked, Linked, Evaluating, EvaluatingAsync, Evaluated };

  // What an exported name stands for: a variable of `module`, or without `variable` its namespace.
  struct Resolution {
    Module* module = nullptr;
    const ModuleDescription::LocalExport* variable = nullptr;
    bool is_ambiguous = false;
    bool is_same_as(const Resolution& other) const;
  };
  using VisitedNames = std::set<std::pair<const Module*, std::u16string_view>>;

  // linking.cpp
  Completion<> load_requests();
  Completion<> bind_imports();
  Completion<Resolution> resolve_export(std::u16string_view name, VisitedNames& visited);
  Completion<Resolution> follow(const ImportedName& imported, VisitedNames& visited);
  Completion<Resolution> require_export(const ImportedName& imported);
  Completion<ImportBinding*> binding_for(const Resolution& resolution);
  std::set<std::u16string_view> exported_names();
  std::span<const uint32_t> stars_that_may_export(std::u16string_view name);

  // evaluation.cpp
  Completion<> evaluate_inner(std::vector<Module*>& stack, uint32_t& next_index);
  Completion<> wait_for(Module& required);
  Completion<> execute();
  Completion<> execute_async();
  static Completion<> on_async_settled(Realm& realm, Job& job);
  Completion<> finish_async();
  void fail_async(Value error);
  void mark_evaluated(Outcome outcome);
  bool has_top_level_await() const;
  bool has_failed() const { return !error_.get().is_hole(); }

  Realm& realm_;
  const std::shared_ptr<const Source> source_;
  const std::shared_ptr<const ModuleDescription> description_;
  std::map<std::u16string_view, const ModuleDescription::LocalExport*> local_exports_;
  std::map<std::u16string_view, const ImportedName*> indirect_exports_;
  // If it has many `export *`: for each name, the requests that lead to it.
  std::map<std::u16string_view, std::vector<uint32_t>> stars_by_name_;
  std::vector<Module*> requested_;  // For each request that has been loaded.
  HeapField<Scope*> scope_;
  HeapField<Closure*> body_;  // Null in a synthetic module.
  SyntheticCode synthetic_code_ = nullptr;
  HeapField<Value> synthetic_data_;
  HeapField<Object*> namespace_;
  HeapField<Object*> meta_;

  Status status_ = Status::Unlinked;
  uint32_t index_ = 0;  // These two find the cycles, as in Tarjan's algorithm.
  uint32_t ancestor_index_ = 0;
  HeapField<Module*> cycle_root_;
  uint64_t async_order_ = 0;  // Zero unless its evaluation is asynchronous and unfinished.
  uint32_t pending_dependencies_ = 0;
  std::vector<Module*> async_parents_;
  HeapField<Promise*> promise_;
  HeapField<Value> error_{Value::hole()};
};

}  // namespace hunch
