// shell/options.cpp: declares the options to CLI11.
#include "shell/options.h"

#include <CLI/CLI.hpp>
#include <charconv>

#include "shell/commands/command_options.h"
#include "shell/engine_options.h"
#include "shell/exit_status.h"

namespace hunch {
namespace {

using Units = std::initializer_list<std::pair<std::string_view, double>>;

// A positive number and a unit, such as `2s` or `256M`.
double parse_quantity(const char* option, const std::string& text, Units units, const char* example) {
  constexpr double largest = 1e15;
  double number = 0;
  const char* end = std::from_chars(text.data(), text.data() + text.size(), number).ptr;
  std::string unit = CLI::detail::to_lower(end);
  for (auto [name, scale] : units) {
    if (unit == name && number > 0 && number * scale <= largest) return number * scale;
  }
  throw CLI::ValidationError(option,
                             "expected a positive amount such as " + std::string(example) + ", not '" + text + "'");
}

// Describes the program's words, which are not declared as an option.
class ProgramHelp final : public CLI::Formatter {
 public:
  std::string make_usage(const CLI::App*, std::string name) const override {
    return "Usage: " + name +
           " [OPTIONS] [FILE [ARG...]]\n\n"
           "FILE is an ES module or a CommonJS file, or - for standard input. The words after it belong to the "
           "program.\n";
  }
};

bool looks_like_an_option(const std::string& word) {
  bool has_dash = word.size() > 1 && word[0] == '-';
  return has_dash && !std::isdigit(static_cast<unsigned char>(word[1]));
}

void add_program_options(CLI::App& app, RunOptions& options) {
  // As the values of an option, words would be interpreted: `[1,2]` as a list of two.
  app.prefix_command();
  app.final_callback([&] { options.words = program_words(app); });
  app.formatter(std::make_shared<ProgramHelp>());
  app.add_option("--script", options.scripts, "Run a classic script first; may be repeated")
      ->allow_extra_args(false)
      ->type_name("FILE");
  auto* module =
      app.add_option("--module", options.module, "Run a file as an ES module, whatever its name")->type_name("FILE");
  auto* evaluate = app.add_option_function<std::string>(
                          "-e,--eval", [&](const std::string& code) { options.code = code; }, "Evaluate code")
                       ->type_name("CODE")
                       ->excludes(module);
  app.add_option_function<std::string>(
         "-p,--print",
         [&](const std::string& code) {
           options.code = code;
           options.prints_result = true;
         },
         "Evaluate code and print its value")
      ->type_name("CODE")
      ->excludes(module, evaluate);
  app.add_flag("-i,--interactive", options.is_interactive, "Start the REPL, even if standard input is no terminal");
}

// They are kept as text, which is how `process.execArgv` shows them and a child gets them.
void add_node_options(CLI::App& app, RunOptions& options) {
  const char* group = "As in Node";
  auto add = [&](const std::string& names, const char* value_name, const char* description) {
    std::string name = names.substr(names.find("--"));
    auto keep = [&options, name](const std::string& value) { options.node_options.push_back(name + "=" + value); };
    app.add_option_function<std::string>(names, keep, description)
        ->trigger_on_parse()
        ->type_name(value_name)
        ->group(group);
  };
  auto add_flag = [&](const char* name, const char* description) {
    app.add_flag_callback(
           name, [&options, name] { options.node_options.emplace_back(name); }, description)
        ->group(group);
  };
  add("-r,--require", "MODULE", "Load a module with require first; may be repeated");
  add("--import", "MODULE", "Import a module first; may be repeated");
  add("-C,--conditions", "NAME", "Match this condition in a package's exports; may be repeated");
  add_flag("--no-warnings", "Do not print the warnings of process.emitWarning");
  app.add_flag("--test", options.runs_tests, "Run the node:test files that are named, or all that are found")
      ->group(group);
  add("--test-reporter", "NAME", "spec, tap, dot, junit or a module; may be repeated");
  add("--test-reporter-destination", "FILE", "Where each reporter writes: stdout, stderr or a file");
  add("--test-name-pattern", "PATTERN", "Run only the tests whose names match");
  add("--test-skip-pattern", "PATTERN", "Leave out the tests whose names match");
  add_flag("--test-only", "Run only the tests that are marked `only`");
  add_flag("--test-update-snapshots", "Write snapshots instead of comparing with them");
}

void add_limit_options(CLI::App& app, RunOptions& options) {
  app.add_option_function<std::string>(
         "--timeout",
         [&](const std::string& text) {
           options.timeout_seconds = parse_quantity(
               "--timeout", text, {{"", 1}, {"ms", 0.001}, {"s", 1}, {"m", 60}, {"h", 3600}}, "500ms, 2s or 1m");
         },
         "Stop the program after this long, such as 2s")
      ->type_name("TIME");
  app.add_option_function<std::string>(
         "--max-heap",
         [&](const std::string& text) {
           Units units = {{"", 1},        {"k", 0x1p10}, {"kb", 0x1p10}, {"m", 0x1p20},
                          {"mb", 0x1p20}, {"g", 0x1p30}, {"gb", 0x1p30}};
           options.engine.max_heap_bytes = std::ceil(parse_quantity("--max-heap", text, units, "256M or 2G"));
         },
         "Stop the program if it needs more memory than this, such as 256M")
      ->type_name("SIZE");
}

void add_observing_options(CLI::App& app, RunOptions& options) {
  constexpr const char* group = "Looking inside";
  ObservingOptions& observing = options.observing;
  app.add_flag("--trace-opt", observing.traces_optimizations, "Print each compilation")->group(group);
  app.add_flag("--trace-deopt", observing.traces_deopts, "Print each failed guard and broken assumption")->group(group);
  app.add_flag("--trace-ic", observing.traces_caches, "Print each change of an inline cache")->group(group);
  app.add_flag("--stats", observing.prints_statistics, "Print times and counts at the end")->group(group);
  auto* log =
      app.add_option("--log", observing.log, "Write every event as JSON Lines")->type_name("FILE")->group(group);
  app.add_flag("--log-listings", observing.logs_listings, "Put bytecode, graphs, LLVM IR and assembly in the log")
      ->needs(log)
      ->group(group);
  app.add_option("--cpu-prof", observing.cpu_profile, "Write a profile for Chrome's developer tools")
      ->type_name("FILE")
      ->group(group);
  app.add_flag("--perf-map", observing.writes_perf_map, "Name optimized code for Linux perf, in /tmp/perf-PID.map")
      ->group(group);
  app.add_flag_callback(
         "--no-source-maps", [&] { options.uses_source_maps = false; },
         "Show generated positions in stacks and reports")
      ->group(group);
}

}  // namespace

std::vector<std::string> program_words(const CLI::App& app) {
  std::vector<std::string> words = app.remaining();
  if (words.empty()) return words;
  if (words[0] == "--") return {words.begin() + 1, words.end()};
  if (looks_like_an_option(words[0])) throw CLI::ExtrasError(app.get_name(), {words[0]});
  return words;
}

void note_late_options(const std::vector<std::string>& words, std::initializer_list<const char*> options) {
  for (const char* option : options) {
    if (std::ranges::count(words, option) == 0) continue;
    std::fprintf(stderr, "hunch: note: %s comes after the program's name, so it goes to the program\n", option);
  }
}

void add_run_options(CLI::App& app, RunOptions& options) {
  add_program_options(app, options);
  add_node_options(app, options);
  add_limit_options(app, options);
  add_observing_options(app, options);
  add_engine_options(app, options.engine);
  app.add_flag("--test262", options.defines_test262, "Define $262")->group("Testing");
}

std::optional<int> parse_words(CLI::App& app, std::vector<std::string> words) {
  std::ranges::reverse(words);  // CLI11 takes them from the back.
  try {
    app.parse(words);
    return std::nullopt;
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    std::fprintf(stderr, "hunch: %s\nTry '%s --help'.\n", error.what(), app.get_name().c_str());
    return exit_status::wrong_usage;
  }
}

std::optional<int> parse_run_command(std::vector<std::string> words, RunOptions& options) {
  CLI::App app("Runs JavaScript. Without a program, starts a REPL.", "hunch");
  app.set_version_flag("-v,--version", "hunch " HUNCH_VERSION);
  app.footer(describe_report_commands());
  add_run_options(app, options);
  app.add_option("--fn", options.observing.traced_functions, "Trace only this function; may be repeated")
      ->allow_extra_args(false)
      ->type_name("NAME|FILE:LINE")
      ->group("Looking inside");
  if (std::optional<int> status = parse_words(app, std::move(words))) return status;
  if (options.observing.traced_functions.empty() || options.observing.traces()) return {};
  std::fputs("hunch: --fn needs --trace-opt, --trace-deopt or --trace-ic, or a command such as explain\n", stderr);
  return exit_status::wrong_usage;
}

}  // namespace hunch
