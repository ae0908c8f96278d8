// host/loading/loader.h: loads files as ES modules, CommonJS or JSON, and lets each kind import the others.
// modules/module.js keeps the CommonJS cache. Invariant: a file is run at most once, whichever way it is reached.
#pragma once

#include <optional>
#include <string>

#include "host/loading/resolver.h"
#include "runtime/async/promise.h"

namespace hunch {

// The conformance suite has no package.json to say that its files are modules.
enum class FileKinds : bool { ByNodesRules, AllModules };
// `conditions` are matched in a package's `exports` besides the usual ones.
void install_loader(Realm& realm, FileKinds kinds, std::vector<std::string> conditions = {});

// The file that `hunch PATH` means: PATH itself, or what `require` would find there.
std::string find_entry(Realm& realm, const std::string& path);
// `text` is the file's. Without a `format`, Node's rules choose one. A module's failure is thrown by a later job.
Completion<> run_entry(Realm& realm, const std::string& path, std::string text, std::optional<ModuleFormat> format);
// Loads a module to its end, as if from a file in the working directory.
Completion<> preload(Realm& realm, const std::string& specifier, Requester requester);
// Whether the entry is a module that is still waiting at a top-level `await`.
bool is_entry_unfinished(Realm& realm);

// Code from the command line: a script that has `require`, or a module if only that could have its syntax.
Completion<Value> evaluate_typed_code(Realm& realm, const std::string& name, const std::string& code);

}  // namespace hunch
