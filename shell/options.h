// shell/options.h: what the command line asks for.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/options.h"

namespace CLI {
class App;
}

namespace hunch {

// What a run writes about itself.
struct ObservingOptions {
  bool traces_optimizations = false;
  bool traces_deopts = false;
  bool traces_caches = false;
  std::vector<std::string> traced_functions;  // Empty for all.
  bool prints_statistics = false;
  std::string log;  // A path, or empty for none. So is `cpu_profile`.
  bool logs_listings = false;
  std::string cpu_profile;
  bool writes_perf_map = false;

  bool traces() const { return traces_optimizations || traces_deopts || traces_caches; }
};

// A program, and how to run it.
struct RunOptions {
  EngineOptions engine;
  ObservingOptions observing;
  std::vector<std::string> scripts;
  std::optional<std::string> module;
  std::optional<std::string> code;        // Of `-e` or `-p`.
  std::vector<std::string> node_options;  // Such as `--require=a.js`.
  bool runs_tests = false;                // Then `words` are test files or patterns.
  bool prints_result = false;
  bool is_interactive = false;
  std::vector<std::string> words;  // FILE, unless `module` or `code` is set, and then the program's arguments.
  double timeout_seconds = 0;      // 0 for none.
  bool defines_test262 = false;
  bool uses_source_maps = true;
  bool prints_to_standard_error = false;  // So that a report can have standard output to itself.

  bool names_a_program() const { return !scripts.empty() || module || code || runs_tests || !words.empty(); }
};

// For any command that runs a program.
void add_run_options(CLI::App& app, RunOptions& options);
// What CLI11 has left over: all from `--`, or from the first word that is no option. An unknown option is a mistake.
std::vector<std::string> program_words(const CLI::App& app);
// Says so on standard error if any of these options is among a program's words.
void note_late_options(const std::vector<std::string>& words, std::initializer_list<const char*> options);
// Returns an exit status if there is nothing more to do, as after `--help` or a mistake.
std::optional<int> parse_words(CLI::App& app, std::vector<std::string> words);
std::optional<int> parse_run_command(std::vector<std::string> words, RunOptions& options);

}  // namespace hunch
