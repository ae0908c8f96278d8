// runtime/modules/host.h: the state that the modules of one VM share.
#pragma once

#include "runtime/modules/module.h"

namespace hunch {

struct ModuleHost : CustomCell {
  Completion<Module*> load(Realm& realm, const ModuleRequest& request, const std::string& referrer) const;

  ModuleLoader* loader = nullptr;
  uint64_t async_evaluation_count = 0;
};

}  // namespace hunch
