// host/loading/typescript.h: which files are TypeScript, and Node's errors for those that cannot run.
// https://nodejs.org/api/typescript.html#type-stripping
#pragma once

#include <memory>

#include "frontend/source.h"
#include "runtime/realm.h"

namespace hunch {

// The source itself, unless its name ends in `.ts`, `.mts` or `.cts`.
Completion<std::shared_ptr<const Source>> erase_if_typescript(Realm& realm, std::shared_ptr<const Source> source);

}  // namespace hunch
