// engine/internals.h: the `$hunch` global, with which tests and experiments look into the engine.
#pragma once

#include "runtime/realm.h"

namespace hunch {

void define_internals(Realm& realm);

}  // namespace hunch
