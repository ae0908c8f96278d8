// host/builtin_modules.cpp: compiles and runs a host module once, and remembers its exports.
#include "host/builtin_modules.h"

#include "frontend/source.h"
#include "host/host.h"
#include "runtime/evaluate.h"
#include "runtime/operations/call.h"
#include "runtime/operations/errors.h"
#include "runtime/operations/properties.h"

namespace hunch {
namespace {

Completion<Value> native_require(Realm& realm, const Arguments& arguments) {
  return require_builtin(realm, TRY(to_utf8_text(realm, arguments[0])));
}

void prepare(Realm& realm, Host& host) {
  host.hooks.set(&host, realm.make_object(nullptr));
  host.modules.set(&host, realm.make_object(nullptr));
  host.native.set(&host, make_record(realm, {{"hooks", host.hooks.get()}}));
  host.native->become_watched();
  for (auto define : {define_console_natives, define_value_natives, define_file_natives, define_system_natives,
                      define_loading_natives}) {
    define(realm, host.native);
  }
}

Completion<Value> run_module(Realm& realm, Host& host, std::string_view name) {
  constexpr std::u16string_view parameters[] = {u"module", u"require", u"native"};
  std::u16string_view text = embedded_source(name);
  if (text.empty()) return throw_type_error(realm, "There is no host module " + std::string(name));
  auto source = std::make_shared<Source>("hunch:" + std::string(name), std::u16string(text), Source::Origin::Builtin);
  Value body = TRY(create_function_from_body(realm, source, parameters));
  Object* module = realm.make_object();
  Value require = NativeFunction::create(realm, realm.string("require"), 1, native_require);
  TRY(call(realm, body, Value::undefined(), {module, require, host.native.get()}));
  return get(realm, module, realm.key("exports"));
}

Completion<Value> load(Realm& realm, Host& host, std::string_view name) {
  if (name == "console") return console_object(realm);
  if (name == "perf_hooks") return make_record(realm, {{"performance", performance_object(realm)}});
  if (name.starts_with("internal/")) return run_module(realm, host, name.substr(name.find('/') + 1));
  size_t slash = name.find('/');
  if (slash == name.npos) return run_module(realm, host, name);
  return builtin_export(realm, name.substr(0, slash), std::string(name.substr(slash + 1)).c_str());
}

}  // namespace

Completion<Value> require_builtin(Realm& realm, std::string_view name) {
  if (name.starts_with("node:")) name.remove_prefix(5);
  Host& host = Host::of(realm);
  if (!host.modules) prepare(realm, host);
  PropertyKey key = realm.key(name);
  if (OwnProperty loaded = host.modules->find_own(key)) return loaded.value;
  Value exports = TRY(load(realm, host, name));
  host.modules->put_own(key, exports);
  return exports;
}

Completion<Value> builtin_export(Realm& realm, std::string_view module, const char* name) {
  return get_value(realm, TRY(require_builtin(realm, module)), realm.key(name));
}

}  // namespace hunch
