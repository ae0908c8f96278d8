// host/loading/loader.cpp: joins the resolver, the language's module records and CommonJS.
#include "host/loading/loader.h"

#include <algorithm>
#include <utility>

#include "frontend/support/file_url.h"
#include "frontend/support/text.h"
#include "host/builtin_modules.h"
#include "host/event_loop.h"
#include "host/files.h"
#include "host/host.h"
#include "host/loading/typescript.h"
#include "host/loading/urls.h"
#include "runtime/builtins/json.h"
#include "runtime/evaluate.h"
#include "runtime/modules/module.h"
#include "runtime/operations/call.h"
#include "runtime/operations/conversions.h"
#include "runtime/operations/error_object.h"
#include "runtime/operations/errors.h"
#include "runtime/operations/properties.h"

namespace hunch {
namespace {

using SourcePointer = std::shared_ptr<const Source>;

constexpr std::u16string_view commonjs_parameters[] = {u"exports", u"require", u"module", u"__filename", u"__dirname"};

template <class T>
Completion<T> or_throw(Realm& realm, Resolved<T> resolved) {
  if (auto* error = std::get_if<ResolveError>(&resolved)) return throw_coded_error(realm, error->code, error->message);
  return std::get<T>(std::move(resolved));
}

// Of a script that failed to compile. If it fails as a module too, the error that comes later is the real one.
bool reads_better_as_module(Realm& realm, const SourcePointer& source, const SyntaxError& as_script) {
  std::optional<SyntaxError> as_module = compile_module(source, compiler_state_of(realm.vm)).error;
  return !as_module || as_module->position > as_script.position;
}

Completion<Value> read_json(Realm& realm, const Source& source) {
  Completion<Value> value = parse_json(realm, String::from_utf16(realm.vm, source.text()));
  if (!value.is_throw()) return value;
  Value message = peek_property(TRY(catch_exception(realm.vm)).as_object(), realm.names.message);
  return throw_syntax_error(realm, source.name() + ": " + TRY(to_utf8_text(realm, message)));
}

Completion<Value> load_commonjs(Realm& realm, Value path, bool is_main) {
  TRY(require_builtin(realm, "module"));
  return Host::of(realm).call_hook(realm, "loadCommonJs", {path, Value::boolean(is_main)});
}

// The names are a guess, so one that is inherited, or whose getter throws, is undefined.
Completion<Value> read_export(Realm& realm, Value exports, String* name) {
  PropertyKey key = PropertyKey::from_string(name);
  if (!exports.is_object() || !TRY(has_own_property(realm, exports.as_object(), key))) return Value::undefined();
  Outcome outcome = TRY(outcome_of(realm.vm, get(realm, exports.as_object(), key)));
  return outcome.is_rejected ? Value::undefined() : outcome.value;
}

// `data` is the array of export names.
Completion<> evaluate_required_module(Realm& realm, Module& module, Value data) {
  Value exports = TRY(load_commonjs(realm, realm.string(module.name()), false));
  auto* names = data.as<Array>();
  for (uint32_t index = 0; index < names->length(); index++) {
    String* name = TRY(get(realm, names, PropertyKey::from_index(index))).as_string();
    bool is_whole = name->equals("default") || name->equals("module.exports");
    module.set_export(name->to_utf16(), is_whole ? exports : TRY(read_export(realm, exports, name)));
  }
  return {};
}

Completion<Module*> wrap_required_module(Realm& realm, const std::string& path, Array* names) {
  std::vector<std::u16string> texts;
  for (uint32_t index = 0; index < names->length(); index++) {
    texts.push_back(TRY(get(realm, names, PropertyKey::from_index(index))).as_string()->to_utf16());
  }
  return Module::create_synthetic(realm, path, texts, evaluate_required_module, names);
}

Completion<Module*> wrap_builtin(Realm& realm, const std::string& name) {
  KeyList keys(realm.heap);
  TRY(append_json_keys(realm, TRY(require_builtin(realm, name)).as_object(), keys));
  if (std::ranges::count(keys, realm.names.default_) == 0) keys.push_back(realm.names.default_);
  Array* names = realm.make_array();
  for (PropertyKey key : keys) names->push(key.to_value(realm.vm));
  return wrap_required_module(realm, name, names);
}

Completion<Module*> wrap_commonjs(Realm& realm, const std::string& path) {
  Value find_names = TRY(builtin_export(realm, "internal/commonjs_exports", "exportNamesOf"));
  return wrap_required_module(realm, path,
                              TRY(call(realm, find_names, Value::undefined(), {realm.string(path)})).as<Array>());
}

bool names_json(const std::string& path) {
  return path.starts_with("data:") ? path.starts_with("data:application/json") : path.ends_with(".json");
}

Completion<std::vector<std::string>> texts_of(Realm& realm, Value array) {
  std::vector<std::string> texts;
  for (Value item : TRY(items_of(realm, array))) texts.push_back(TRY(to_utf8_text(realm, item)));
  return texts;
}

class Loader : public CustomCell {
 public:
  static Loader& of(Realm& realm) { return realm.vm.state<Loader>(); }

  Completion<std::string> resolve(Realm& realm, const std::string& specifier, const std::string& referrer) {
    if (specifier.starts_with("data:")) return specifier;
    std::string directory = real_path(referrer.starts_with("data:") ? "." : directory_of(referrer));
    std::string found =
        TRY(or_throw(realm, resolver.resolve(specifier, directory, Requester::Import, {.conditions = conditions})));
    return found[0] == '/' || found.starts_with("node:") ? found : "node:" + found;
  }

  Completion<Module*> load(Realm& realm, const ModuleRequest& request, const std::string& referrer) {
    std::string specifier = to_utf8(request.specifier);
    std::string path = TRY(resolve(realm, specifier, referrer));
    bool wants_json = !request.attributes.empty();
    if (wants_json && request.attributes[0].value != u"json") {
      return throw_coded_error(realm, "ERR_IMPORT_ATTRIBUTE_UNSUPPORTED",
                               "The import type \"" + to_utf8(request.attributes[0].value) + "\" is not supported",
                               Builtin::TypeErrorPrototype);
    }
    if (wants_json != names_json(path)) {
      return throw_coded_error(
          realm, wants_json ? "ERR_IMPORT_ATTRIBUTE_TYPE_INCOMPATIBLE" : "ERR_IMPORT_ATTRIBUTE_MISSING",
          path + (wants_json ? " is not a JSON file" : " must be imported `with { type: \"json\" }`"),
          Builtin::TypeErrorPrototype);
    }
    // As in a URL, a query or a fragment makes another instance of the same file.
    std::string suffix =
        path[0] == '/' ? specifier.substr(std::min(specifier.find_first_of("?#", 1), specifier.size())) : "";
    if (auto found = modules_.find(path + suffix); found != modules_.end()) return found->second;
    Module* module = TRY(create_module(realm, path));
    if (!suffix.empty()) url_suffixes_[module] = suffix;
    return remember(path + suffix, module);
  }

  Completion<> fill_import_meta(Realm& realm, Module& module, Object* meta) {
    if (module.name().starts_with("data:")) {
      meta->put_own(realm.key("url"), realm.string(module.name()));
      return {};
    }
    auto suffix = url_suffixes_.find(&module);
    std::string path = module.name()[0] == '/' ? module.name() : real_path(".") + "/" + module.name();
    meta->put_own(realm.key("dirname"), realm.string(directory_of(path)));
    meta->put_own(realm.key("filename"), realm.string(path));
    meta->put_own(realm.key("main"), Value::boolean(&module == main_module_));
    meta->put_own(realm.names.resolve, NativeFunction::create(realm, realm.names.resolve.as_string(), 1, resolve_to_url,
                                                              realm.string(path)));
    meta->put_own(realm.key("url"),
                  realm.string(file_url_of(path) + (suffix == url_suffixes_.end() ? "" : suffix->second)));
    return {};
  }

  Completion<SourcePointer> read(Realm& realm, const std::string& path) {
    if (entry_source && entry_source->name() == path)
      return erase_if_typescript(realm, std::exchange(entry_source, nullptr));
    if (path.starts_with("data:")) return std::make_shared<const Source>(path, to_utf16(read_data_url(path)));
    TextFile file = TextFile::read(path);
    if (!file.problem.empty()) return throw_coded_error(realm, "ERR_UNREADABLE_MODULE", file.problem);
    return erase_if_typescript(realm, std::make_shared<const Source>(path, to_utf16(file.text)));
  }

  // The function whose body is the file, or null if the file is an ES module. Either is kept for whoever runs it.
  Completion<Closure*> compile(Realm& realm, const std::string& path) {
    if (auto found = bodies_.find(path); found != bodies_.end()) return found->second;
    ModuleFormat format =
        takes_all_as_modules ? ModuleFormat::EsModule : TRY(or_throw(realm, resolver.format_of(path)));
    if (format == ModuleFormat::EsModule || (format == ModuleFormat::DecidedBySyntax && es_sources_.contains(path)))
      return nullptr;
    SourcePointer source = TRY(read(realm, path));
    Compilation compilation = compile_function_body(source, commonjs_parameters, compiler_state_of(realm.vm));
    if (compilation.error && format == ModuleFormat::DecidedBySyntax &&
        reads_better_as_module(realm, source, *compilation.error)) {
      es_sources_[path] = source;
      return nullptr;
    }
    Closure* body = TRY(instantiate(realm, source, std::move(compilation), realm.vm.empty_scope));
    bodies_[path] = body;
    write_barrier();
    return body;
  }

  // Forgets the body, so that a file that is deleted from `require.cache` is read again.
  Completion<Closure*> take_body(Realm& realm, const std::string& path) {
    Closure* body = TRY(compile(realm, path));
    bodies_.erase(path);
    return body;
  }

  Completion<Module*> es_module_at(Realm& realm, const std::string& path) {
    if (auto found = modules_.find(path); found != modules_.end()) return found->second;
    return remember(path, TRY(parse(realm, path)));
  }

  Completion<> run_main_module(Realm& realm, Module* module) {
    main_module_ = module;
    write_barrier();
    TRY(module->link());
    main_promise.set(this, TRY(module->evaluate()));
    if (main_promise->state() == Promise::State::Rejected) return realm.vm.throw_value(main_promise->result());
    throw_from_job_if_rejected(realm, *main_promise);
    // A module's own jobs run before its ticks.
    return run_jobs(realm.vm);
  }

  void trace(Tracer& tracer) {
    tracer.visit_all(main_module_, main_promise);
    for (const auto& entry : modules_) tracer.visit(entry.second);
    for (const auto& entry : bodies_) tracer.visit(entry.second);
  }

  // A cell cannot have virtual functions: their table would come before its header.
  struct Hooks final : ModuleLoader {
    Completion<Module*> load(Realm& realm, const ModuleRequest& request, const std::string& referrer) override {
      return of(realm).load(*of(realm).main_realm, request, referrer);
    }
    Completion<> fill_import_meta(Realm& realm, Module& module, Object* meta) override {
      return of(realm).fill_import_meta(realm, module, meta);
    }
  };

  Hooks hooks;
  Realm* main_realm = nullptr;  // Modules belong to it, even if another realm imports them.
  Resolver resolver;
  std::vector<std::string> conditions;
  SourcePointer entry_source;  // It may have come from a pipe, which cannot be read twice.
  HeapField<Promise*> main_promise;
  bool takes_all_as_modules = false;

 private:
  static Completion<Value> resolve_to_url(Realm& realm, const Arguments& arguments) {
    std::string specifier = TRY(to_utf8_text(realm, arguments[0]));
    std::string referrer = arguments.callee->data.get().as_string()->to_utf8();
    if (specifier.starts_with('.') || specifier.starts_with('/')) {
      // Such a file need not exist.
      Value url = TRY(builtin_export(realm, "url", "URL"));
      return to_string(realm, TRY(construct(realm, url, {arguments[0], realm.string(file_url_of(referrer))})));
    }
    std::string path = TRY(of(realm).resolve(realm, specifier, referrer));
    return realm.string(path[0] == '/' ? file_url_of(path) : path);
  }

  Module* remember(const std::string& key, Module* module) {
    modules_[key] = module;
    write_barrier();
    return module;
  }

  Completion<Module*> parse(Realm& realm, const std::string& path) {
    auto known = es_sources_.find(path);
    return Module::parse(realm, known != es_sources_.end() ? known->second : TRY(read(realm, path)));
  }

  Completion<Module*> create_module(Realm& realm, const std::string& path) {
    if (path.starts_with("data:")) {
      if (!names_json(path)) return parse(realm, path);
      return Module::create_with_default_export(realm, path, TRY(read_json(realm, *TRY(read(realm, path)))));
    }
    if (path[0] != '/') return wrap_builtin(realm, path);
    if (path.ends_with(".json"))
      return Module::create_with_default_export(realm, path, TRY(load_commonjs(realm, realm.string(path), false)));
    return TRY(compile(realm, path)) ? wrap_commonjs(realm, path) : parse(realm, path);
  }

  Module* main_module_ = nullptr;
  std::map<std::string, Module*> modules_;
  std::map<const Module*, std::string> url_suffixes_;
  std::map<std::string, Closure*> bodies_;
  std::map<std::string, SourcePointer> es_sources_;  // Of the files whose syntax made them modules.
};

// (specifier, directory) or (specifier, directory, extensions, package folders)
Completion<Value> resolve_require(Realm& realm, const Arguments& arguments) {
  std::string specifier = TRY(to_utf8_text(realm, arguments[0]));
  std::string directory = TRY(to_utf8_text(realm, arguments[1]));
  Loader& loader = Loader::of(realm);
  SearchRules rules{.conditions = loader.conditions};
  if (arguments.size() > 2) {
    rules.extensions = TRY(texts_of(realm, arguments[2]));
    rules.package_folders = TRY(texts_of(realm, arguments[3]));
  }
  return realm.string(TRY(or_throw(realm, loader.resolver.resolve(specifier, directory, Requester::Require, rules))));
}

// (path) or (path, text). Gives the function whose body it is, or undefined for an ES module.
Completion<Value> compile_commonjs(Realm& realm, const Arguments& arguments) {
  std::string path = TRY(to_utf8_text(realm, arguments[0]));
  if (path.ends_with(".node"))
    return throw_coded_error(realm, "ERR_DLOPEN_DISABLED", "Hunch cannot load the native add-on " + path);
  if (arguments.size() == 1) return Value::cell_or_undefined(TRY(Loader::of(realm).take_body(realm, path)));
  return create_function_from_body(
      realm, std::make_shared<Source>(path, TRY(to_string(realm, arguments[1]))->to_utf16()), commonjs_parameters);
}

Completion<Object*> evaluate_now(Realm& realm, Module* module) {
  TRY(module->link());
  if (module->is_async_graph()) {
    return throw_coded_error(realm, "ERR_REQUIRE_ASYNC_MODULE",
                             "Cannot require " + module->name() + ", which needs top-level await; use import()");
  }
  Promise* promise = TRY(module->evaluate());
  if (promise->state() == Promise::State::Rejected) return realm.vm.throw_value(promise->result());
  return module->namespace_object();
}

Completion<Value> require_es_module(Realm& realm, const Arguments& arguments) {
  std::string path = TRY(to_utf8_text(realm, arguments[0]));
  Object* exports = TRY(evaluate_now(realm, TRY(Loader::of(realm).es_module_at(realm, path))));
  if (TRY(has_property(realm, exports, realm.key("module.exports"))))
    return get(realm, exports, realm.key("module.exports"));
  if (!TRY(has_property(realm, exports, realm.names.default_)) ||
      TRY(has_property(realm, exports, realm.key("__esModule"))))
    return exports;
  // Code that was compiled from ES modules looks for this mark before it reads `default`.
  std::string from = " from \"" + file_url_of(path) + "\";";
  std::string marked = "export *" + from + "export {default}" + from + "export const __esModule = true;";
  return evaluate_now(realm, TRY(Module::parse(realm, std::make_shared<Source>(path, to_utf16(marked)))));
}

// (specifier), as if in a file of the working directory. Gives a promise.
Completion<Value> import_file(Realm& realm, const Arguments& arguments) {
  return import_dynamically(realm, real_path(".") + "/", arguments[0], Value::undefined());
}

Completion<Value> read_json_file(Realm& realm, const Arguments& arguments) {
  std::string path = TRY(to_utf8_text(realm, arguments[0]));
  return read_json(realm, *TRY(Loader::of(realm).read(realm, path)));
}

Completion<Value> list_supported_modules(Realm& realm, const Arguments&) {
  return make_texts(realm, public_module_names());
}

Completion<Value> is_supported(Realm& realm, const Arguments& arguments) {
  return Value::boolean(is_public_module(TRY(to_utf8_text(realm, arguments[0]))));
}

}  // namespace

void install_loader(Realm& realm, FileKinds kinds, std::vector<std::string> conditions) {
  Loader::of(realm).main_realm = &realm;
  Loader::of(realm).conditions = std::move(conditions);
  Loader::of(realm).takes_all_as_modules = kinds == FileKinds::AllModules;
  set_module_loader(realm.vm, &Loader::of(realm).hooks);
}

std::string find_entry(Realm& realm, const std::string& path) {
  if (!real_path(path).empty() && !is_directory(path)) return path;
  auto found = Loader::of(realm).resolver.resolve(path.starts_with('/') ? path : "./" + path, real_path("."),
                                                  Requester::Require);
  return std::holds_alternative<std::string>(found) ? std::get<std::string>(found) : path;
}

Completion<> run_entry(Realm& realm, const std::string& path, std::string text, std::optional<ModuleFormat> format) {
  Loader& loader = Loader::of(realm);
  loader.entry_source = std::make_shared<Source>(path, to_utf16(std::exchange(text, "")));
  if (format == ModuleFormat::EsModule || (!path.ends_with(".json") && !TRY(loader.compile(realm, path)))) {
    return loader.run_main_module(realm, TRY(loader.es_module_at(realm, path)));
  }
  TRY(load_commonjs(realm, realm.string(path), true));
  return {};
}

Completion<> preload(Realm& realm, const std::string& specifier, Requester requester) {
  std::string referrer = real_path(".") + "/";
  if (requester == Requester::Require) {
    Value create_require = TRY(builtin_export(realm, "module", "createRequire"));
    Value require = TRY(call(realm, create_require, Value::undefined(), {realm.string(referrer)}));
    TRY(call(realm, require, Value::undefined(), {realm.string(specifier)}));
    return {};
  }
  auto* promise = TRY(import_dynamically(realm, referrer, realm.string(specifier), Value::undefined())).as<Promise>();
  promise->mark_handled();
  TRY(run_event_loop(realm, promise));
  return promise->state() == Promise::State::Rejected ? realm.vm.throw_value(promise->result()) : Completion<>();
}

bool is_entry_unfinished(Realm& realm) {
  Promise* promise = Loader::of(realm).main_promise;
  return promise && promise->state() == Promise::State::Pending;
}

Completion<Value> evaluate_typed_code(Realm& realm, const std::string& name, const std::string& code) {
  auto source = std::make_shared<const Source>(name, to_utf16(code));
  Compilation compilation = compile_script(source, compiler_state_of(realm.vm));
  if (compilation.error && reads_better_as_module(realm, source, *compilation.error)) {
    TRY(Loader::of(realm).run_main_module(realm, TRY(Module::parse(realm, source))));
    return Value::undefined();
  }
  define_require_global(realm);
  return call(realm, TRY(instantiate(realm, source, std::move(compilation), realm.vm.empty_scope)), Value::undefined());
}

void define_loading_natives(Realm& realm, Object* native) {
  define_methods(realm, native,
                 {{"resolveRequire", 2, resolve_require},
                  {"compileCommonJs", 2, compile_commonjs},
                  {"requireEsModule", 1, require_es_module},
                  {"importFile", 1, import_file},
                  {"readJson", 1, read_json_file},
                  {"supportedModules", 0, list_supported_modules},
                  {"isSupportedModule", 1, is_supported}});
}

}  // namespace hunch
