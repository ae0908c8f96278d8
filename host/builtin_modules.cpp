// host/builtin_modules.cpp: compiles and runs a host module once, and remembers its exports.
#include "host/builtin_modules.h"

#include "frontend/source.h"
#include "frontend/support/text.h"
#include "host/io/handle.h"
#include "host/natives/natives.h"
#include "runtime/evaluate.h"
#include "runtime/operations/call.h"
#include "runtime/operations/errors.h"
#include "runtime/operations/properties.h"

namespace hunch {
namespace {

const EmbeddedModule* find_module(std::string_view name) {
  auto found = std::ranges::find(embedded_modules(), name, &EmbeddedModule::name);
  return found == embedded_modules().end() ? nullptr : &*found;
}

// A package may have such a name.
bool needs_prefix(std::string_view name) { return name.starts_with("test") || name == "sqlite"; }

Completion<Value> native_require(Realm& realm, const Arguments& arguments) {
  return require_builtin(realm, TRY(to_utf8_text(realm, arguments[0])));
}

void prepare(Realm& realm, Host& host) {
  host.hooks.set(&host, realm.make_object(nullptr));
  host.modules.set(&host, realm.make_object(nullptr));
  host.native.set(&host, make_record(realm, {{"hooks", host.hooks.get()}}));
  host.native->become_watched();
  for (auto define : {define_console_natives, define_value_natives, define_file_natives, define_system_natives,
                      define_loading_natives, define_text_natives, define_machine_natives, define_digest_natives,
                      define_cipher_natives, define_compression_natives, define_context_natives, define_handle_natives,
                      define_stream_natives, define_child_natives, define_watch_natives}) {
    define(realm, host.native);
  }
}

Completion<Value> run_module(Realm& realm, Host& host, std::string_view name) {
  constexpr std::u16string_view parameters[] = {u"module", u"require", u"native"};
  const EmbeddedModule* found = find_module(name);
  if (!found) return throw_type_error(realm, "There is no host module " + std::string(name));
  auto source = std::make_shared<Source>("hunch:" + std::string(name), to_utf16(found->text), Source::Origin::Builtin);
  Value body = TRY(create_function_from_body(realm, source, parameters));
  Object* module = realm.make_object();
  Value require = NativeFunction::create(realm, realm.string("require"), 1, native_require);
  TRY(call(realm, body, Value::undefined(), {module, require, host.native.get()}));
  return get(realm, module, realm.key("exports"));
}

}  // namespace

Completion<Value> require_builtin(Realm& realm, std::string_view name) {
  if (name.starts_with("node:")) name.remove_prefix(5);
  Host& host = Host::of(realm);
  if (!host.modules) prepare(realm, host);
  PropertyKey key = realm.key(name);
  if (OwnProperty loaded = host.modules->find_own(key)) return loaded.value;
  Value exports = TRY(run_module(realm, host, name));
  host.modules->put_own(key, exports);
  return exports;
}

std::vector<std::string> public_module_names() {
  std::vector<std::string> names;
  for (const EmbeddedModule& module : embedded_modules()) {
    if (module.name.starts_with("internal/")) continue;
    names.push_back((needs_prefix(module.name) ? "node:" : "") + std::string(module.name));
  }
  return names;
}

bool is_public_module(std::string_view specifier) {
  bool has_prefix = specifier.starts_with("node:");
  std::string_view name = specifier.substr(has_prefix ? 5 : 0);
  return !name.starts_with("internal/") && (has_prefix || !needs_prefix(name)) && find_module(name);
}

Completion<Value> builtin_export(Realm& realm, std::string_view module, const char* name) {
  return get_value(realm, TRY(require_builtin(realm, module)), realm.key(name));
}

}  // namespace hunch
