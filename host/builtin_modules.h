// host/builtin_modules.h: loads the JavaScript files of host/modules, each when it is first needed.
// Each is the body of a strict function of `module`, `require` and `native`.
#pragma once

#include <string_view>

#include "runtime/realm.h"

namespace hunch {

// `name` is such as `fs`, `node:fs`, `assert/strict` or `internal/inspect`.
Completion<Value> require_builtin(Realm& realm, std::string_view name);
Completion<Value> builtin_export(Realm& realm, std::string_view module, const char* name);

// Written by cmake/embed_modules.cmake. Empty if there is no such file.
std::u16string_view embedded_source(std::string_view name);

}  // namespace hunch
