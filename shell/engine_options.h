// shell/engine_options.h: the options that choose how the engine compiles and checks a program.
#pragma once

#include "engine/options.h"

namespace CLI {
class App;
}

namespace hunch {

void add_engine_options(CLI::App& app, EngineOptions& engine);

}  // namespace hunch
