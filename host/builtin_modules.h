// host/builtin_modules.h: loads the JavaScript files of host/modules, each when it is first needed.
// Each is the body of a strict function of `module`, `require` and `native`. Programs see all outside `internal/`.
#pragma once

#include <string_view>

#include "runtime/realm.h"

namespace hunch {

// `name` is such as `fs`, `node:fs`, `assert/strict` or `internal/errors`.
Completion<Value> require_builtin(Realm& realm, std::string_view name);
Completion<Value> builtin_export(Realm& realm, std::string_view module, const char* name);

// As a program may write them. Some, such as `node:test`, have no short form.
std::vector<std::string> public_module_names();
bool is_public_module(std::string_view specifier);

struct EmbeddedModule {
  std::string_view name;
  std::string_view text;
};
// Written by cmake/embed_modules.cmake.
std::span<const EmbeddedModule> embedded_modules();

}  // namespace hunch
