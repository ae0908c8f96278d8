#include "shell/engine_options.h"

#include <CLI/CLI.hpp>

#include "optimizer/options.h"

namespace hunch {

void add_engine_options(CLI::App& app, EngineOptions& engine) {
  CLI::Range positive(1U, UINT32_MAX, "");
  positive.description("");
  app.add_flag_callback("--no-jit,--jitless", [&] { engine.has_jit = false; }, "Use the interpreter alone");
  app.add_flag("--deterministic", engine.is_deterministic,
               "Compile at fixed counts and seed Math.random, so that every run is the same");
  app.add_option_function<std::string>(
         "--effort",
         [&](const std::string& name) { engine.only_effort = name == "quick" ? Effort::Quick : Effort::Thorough; },
         "Compile with this effort alone")
      ->check(CLI::IsMember({"quick", "thorough"}))
      ->type_name("EFFORT")
      ->group("Testing");
  app.add_option("--no-pass", engine.skipped_passes, "Leave out this pass of the optimizer; may be repeated")
      ->check(CLI::IsMember(optional_pass_names()).description(""))
      ->allow_extra_args(false)
      ->type_name("NAME")
      ->group("Testing");
  app.add_flag("--verify", engine.verifies, "Check what the compiler claims, and the heap at each collection")
      ->group("Testing");
  app.add_flag("--stress-jit", engine.stresses_jit, "Compile whatever has run twice")->group("Testing");
  app.add_option("--stress-deopt", engine.stress_deopt, "Fail every Nth guard")
      ->check(positive)
      ->type_name("N")
      ->group("Testing");
  app.add_option("--stress-gc", engine.stress_gc, "Collect at every Nth allocation")
      ->check(positive)
      ->type_name("N")
      ->group("Testing");
  app.add_flag("--expose-internals", engine.exposes_internals, "Define $hunch")->group("Testing");
}

}  // namespace hunch
